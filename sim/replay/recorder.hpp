// Makes the recording of one episode, in any world, from what the world draws and what its first
// actor's chart does.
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

  /// The actor whose states the frames show. Call it once.
  Actor first_actor() const { return Actor(first); }
  /// Has the world play the episode with that actor. If it throws, the frames so far remain.
  void play(const EpisodeWorld& world, Split split, std::uint64_t seed);

  /// Actors call these.
  virtual void note_spawned(const std::shared_ptr<Actor::State>& /*actor*/) {}
  void note_fired(hsm::TransitionId id);
  virtual void note_entered(hsm::StateId /*id*/) {}
  void set_scenery(std::vector<Look> looks, int width, int height, std::vector<std::uint32_t> grid);
  void draw(std::vector<Entity> entities, std::vector<Line> lines);

  /// Adds `frame` to the recording, with the chart's states if it has started. It is draw() for a
  /// world that checks its own drawing, and writes it straight into the two members below.
  void end_frame();
  /// For a world whose first tick begins with start() and has no advance(): counts that tick, and
  /// adds the actor's held actions to its own.
  static void begin_first_tick(Actor& actor);

  Recording recording;
  /// What has happened since the last frame ended.
  Frame frame;

 protected:
  /// Comes before a frame's states are noted, so that it may change them.
  virtual void intervene() {}

  std::shared_ptr<Actor::State> first;
  /// Added to the ids that frames hold, so that they tell apart the charts of one episode.
  hsm::StateId state_offset = 0;
  hsm::TransitionId transition_offset = 0;
};

}  // namespace evochart::sim
