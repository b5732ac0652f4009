#include "sim/replay/recorder.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace evochart::sim {
namespace {

void require_on_grid(const Recording& recording, Point at, Offset offset) {
  if (const hsm::Interval cell{-0.5, 0.5}; !cell.contains(offset.x) || !cell.contains(offset.y)) {
    throw std::logic_error(fmt::format("the world draws at the offset ({}, {}), outside -0.5..0.5",
                                       offset.x, offset.y));
  }
  if (at.x >= 0 && at.x < recording.width && at.y >= 0 && at.y < recording.height) return;
  throw std::logic_error(fmt::format("the world draws at ({}, {}), outside its {}x{} scenery", at.x,
                                     at.y, recording.width, recording.height));
}

}  // namespace

Recorder::Recorder(const Palette& palette, const hsm::Program& program)
    : tracks{
          {std::make_shared<Actor::State>(std::make_shared<BoundChart>(palette, program), this)}} {}

void Recorder::play(const EpisodeWorld& world, Split split, std::uint64_t seed) {
  // A world that draws nothing still has a replay: one frame of one empty cell.
  set_scenery({{"nothing", '.', "#f1f5f9"}}, 1, 1, {0});
  Actor actor = first_actor();
  Ending ending = world.checked_episode(actor, split, seed);
  if (recording.frames.empty()) draw({}, {});
  recording.outcome = std::move(ending.outcome);
  recording.score = ending.score;
  recording.metrics = std::move(ending.metrics);
}

RecordedAgent& Recorder::agent(std::uint32_t number) {
  recording.agents.resize(tracks.size());
  return recording.agents[number];
}

void Recorder::add_actor(const std::shared_ptr<Actor::State>& actor, std::uint32_t like) {
  actor->number = static_cast<std::uint32_t>(tracks.size());
  tracks.push_back({actor});
  RecordedAgent& added = agent(actor->number);
  added.role = recording.agents[like].role;
  added.rival = actor->chart->rival;
}

void Recorder::note_fired(const Actor::State& actor, hsm::TransitionId id) {
  Frame& frame = frame_of(actor);
  frame.fired.push_back((actor.chart->rival ? 0 : transition_offset) + id);
  if (!actor.senses.empty()) frame.senses_when_fired.push_back(actor.senses);
}

void Recorder::set_scenery(std::vector<Look> looks, int width, int height,
                           std::vector<std::uint32_t> grid) {
  if (!recording.frames.empty()) {
    throw std::logic_error("the world must call Actor::set_scenery() before it draws");
  }
  if (width < 1 || height < 1 || std::ssize(grid) != std::int64_t{width} * height) {
    throw std::logic_error(
        fmt::format("the world's {}x{} scenery has {} cells", width, height, grid.size()));
  }
  require_position("look", std::ranges::max(grid), looks.size());
  recording.looks = std::move(looks);
  recording.width = width;
  recording.height = height;
  recording.grid = std::move(grid);
}

void Recorder::draw(std::vector<Entity> entities, std::vector<Line> lines) {
  tracks.front().actor->require_any_start();
  for (const Entity& entity : entities) {
    require_position("look", entity.look, recording.looks.size());
    require_on_grid(recording, entity.at, entity.offset);
    if (entity.agent) require_position("agent", *entity.agent, tracks.size());
  }
  for (const Line& line : lines) {
    require_position("look", line.look, recording.looks.size());
    require_on_grid(recording, line.from, line.from_offset);
    require_on_grid(recording, line.to, line.to_offset);
  }
  next_frame().entities = std::move(entities);
  next_frame().lines = std::move(lines);
  end_frame();
}

bool Recorder::note_states(Track& track) const {
  Actor::State& actor = *track.actor;
  Frame& frame = track.frame;
  if (!std::exchange(actor.has_run_in_frame, actor.running)) return false;
  frame.senses = actor.senses;
  frame.active = actor.machine.active_leaves();
  for (hsm::StateId& id : frame.active) id += actor.chart->rival ? 0 : state_offset;
  const std::vector<Channel>& channels = actor.chart->palette.channels;
  for (std::size_t at = 0; at < channels.size(); ++at) {
    frame.activities.push_back(channels[at].activities[actor.activities[at]].name);
  }
  return true;
}

void Recorder::end_frame() {
  intervene();
  const std::size_t tick = recording.frames.size();
  note_states(tracks.front());
  recording.frames.push_back(std::exchange(next_frame(), {}));
  for (Track& track : std::span(tracks).subspan(1)) {
    if (!note_states(track)) continue;
    RecordedAgent& his = agent(track.actor->number);
    if (his.frames.empty()) his.first_frame = tick;
    his.frames.resize(tick - his.first_frame);
    his.frames.push_back(std::exchange(track.frame, {}));
  }
}

void Recorder::begin_first_tick(Actor& actor) {
  ++actor.ticks_;
  Actor::State& state = *actor.state_;
  std::ranges::copy(state.held_actions, std::back_inserter(state.actions));
  state.held_actions.clear();
  state.listed_actions = state.actions;
}

}  // namespace evochart::sim
