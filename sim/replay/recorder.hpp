// Makes the recording of one episode, in any world, from what the world draws and what its actors'
// charts do.
#pragma once

#include <memory>
#include <vector>

#include "sim/actor_state.hpp"
#include "sim/episode_world.hpp"

namespace evochart::sim {

class Recorder {
 public:
  Recorder(const Palette& palette, const hsm::Program& program);
  Recorder(const Recorder&) = delete;
  virtual ~Recorder() = default;

  /// Null unless the actor is watched.
  static Recorder* of(const Actor& actor) { return actor.state_->recorder; }

  /// Call it once.
  Actor first_actor() const { return Actor(tracks.front().actor); }
  /// Has the world play the episode with that actor. If it throws, the frames so far remain.
  void play(const EpisodeWorld& world, Split split, std::uint64_t seed);

  /// Actors call these. A new actor has the role of the one whose number is `like`.
  void add_actor(const std::shared_ptr<Actor::State>& actor, std::uint32_t like);
  void note_fired(const Actor::State& actor, hsm::TransitionId id);
  virtual void note_entered(const Actor::State& /*actor*/, hsm::StateId /*id*/) {}
  /// What has happened to an actor since the last frame ended.
  Frame& frame_of(const Actor::State& actor) { return tracks[actor.number].frame; }
  void set_scenery(std::vector<Look> looks, int width, int height, std::vector<std::uint32_t> grid);
  void draw(std::vector<Entity> entities, std::vector<Line> lines);

  /// Adds next_frame() to the recording, with the states of the charts that have started. It is
  /// draw() for a world that checks its own drawing, and writes it straight into that frame.
  void end_frame();
  Frame& next_frame() { return tracks.front().frame; }
  /// For setting his role or his name.
  RecordedAgent& agent(std::uint32_t number);
  /// For a world whose first tick begins with start() and has no advance(): counts that tick, and
  /// adds the actor's held actions to its own.
  static void begin_first_tick(Actor& actor);

  Recording recording;

 protected:
  struct Track {
    std::shared_ptr<Actor::State> actor;
    Frame frame = {};
  };

  /// Comes before a frame's states are noted, so that it may change them.
  virtual void intervene() {}

  /// By Actor::number().
  std::vector<Track> tracks;
  /// Added to the ids that frames hold, but for a rival's, so that they tell apart the charts that
  /// replace each other in one episode.
  hsm::StateId state_offset = 0;
  hsm::TransitionId transition_offset = 0;

 private:
  /// Returns whether the actor has any part in this frame.
  bool note_states(Track& track) const;
};

}  // namespace evochart::sim
