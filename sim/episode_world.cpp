#include "sim/episode_world.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "sim/live/live_script.hpp"

namespace evochart::sim {
namespace {

void require_position(std::string_view kind, std::size_t position, std::size_t count) {
  if (position < count) return;
  throw std::logic_error(
      fmt::format("the world uses {} number {}, but declares only {}", kind, position, count));
}

void require_on_grid(const Recording& recording, Point at) {
  if (at.x >= 0 && at.x < recording.width && at.y >= 0 && at.y < recording.height) return;
  throw std::logic_error(fmt::format("the world draws at ({}, {}), outside its {}x{} scenery", at.x,
                                     at.y, recording.width, recording.height));
}

template <typename Host>
struct WatchedHost : Witness {
  bool guard(hsm::GuardId id) const { return host.guard(id); }
  void action(hsm::ActionId id) { host.action(id); }

  Host& host;
};

}  // namespace

Actor::Actor(const Palette& palette, const hsm::Program& program, Recording* recording,
             Director* director)
    : palette_(palette),
      host_{.binding = Binding(palette, program.chart())},
      machine_(program),
      recording_(recording),
      director_(director) {}

void Actor::reset() {
  host_.guards.assign(palette_.guards.size(), 0);
  host_.actions.clear();
  started_ = false;
}

void Actor::require_start() const {
  if (!started_) throw std::logic_error("the world must call Actor::start() first in each episode");
}

// A host that observes makes the machine slower, so only replays have one.
template <typename Step>
void Actor::drive(Step step) {
  require_start();
  if (!watched()) return step(host_);
  WatchedHost<Host> watcher{{&frame_, director_}, host_};
  step(watcher);
}

void Actor::set_guard(std::size_t guard, bool holds) {
  require_position("guard", guard, host_.guards.size());
  host_.guards[guard] = holds ? 1 : 0;
}

void Actor::start() {
  started_ = true;
  drive([this](auto& host) { machine_.start(host); });
}

void Actor::advance() {
  host_.actions.clear();
  if (director_ != nullptr) host_.actions = director_->take_actions();
  drive([this](auto& host) { machine_.advance(host); });
}

void Actor::send(std::size_t event) {
  require_position("event", event, palette_.events.size());
  if (watched()) frame_.events.push_back(palette_.events[event].name);
  drive([&](auto& host) { machine_.send(host, host_.binding.event(event)); });
}

std::uint32_t Actor::activity(std::size_t channel) const {
  require_start();
  require_position("channel", channel, palette_.channels.size());
  return host_.binding.activity(machine_, channel);
}

void Actor::set_scenery(std::vector<Look> looks, int width, int height,
                        std::vector<std::uint32_t> grid) {
  if (!watched()) return;
  if (!recording_->frames.empty()) {
    throw std::logic_error("the world must call Actor::set_scenery() before it draws");
  }
  if (width < 1 || height < 1 || std::ssize(grid) != std::int64_t{width} * height) {
    throw std::logic_error(
        fmt::format("the world's {}x{} scenery has {} cells", width, height, grid.size()));
  }
  require_position("look", std::ranges::max(grid), looks.size());
  *recording_ = {
      .looks = std::move(looks), .width = width, .height = height, .grid = std::move(grid)};
}

void Actor::draw(std::vector<Entity> entities, std::vector<Line> lines) {
  require_start();
  if (!watched()) return;
  for (const Entity& entity : entities) {
    require_position("look", entity.look, recording_->looks.size());
    require_on_grid(*recording_, entity.at);
  }
  for (const Line& line : lines) {
    require_position("look", line.look, recording_->looks.size());
    require_on_grid(*recording_, line.from);
    require_on_grid(*recording_, line.to);
  }
  frame_.entities = std::move(entities);
  frame_.lines = std::move(lines);
  note_states(frame_, palette_, machine_, host_.binding);
  if (director_ != nullptr) {
    director_->end_frame(frame_, machine_, host_.binding,
                         [this](std::uint32_t guard) { return host_.guards[guard] != 0; });
  }
  recording_->frames.push_back(std::exchange(frame_, {}));
}

Ending EpisodeWorld::checked_episode(Actor& actor, Split split, std::uint64_t seed) const {
  actor.reset();
  Ending ending = play_episode(actor, split, seed);
  actor.require_start();
  if (ending.metrics.size() != palette().metrics.size()) {
    throw std::logic_error(fmt::format("the world returns {} metrics, but its palette has {}",
                                       ending.metrics.size(), palette().metrics.size()));
  }
  return ending;
}

void EpisodeWorld::play(const Batch& batch, const Results& results) const {
  std::size_t at = 0;
  for (const hsm::Program& program : batch.programs) {
    Actor actor(palette(), program, nullptr);
    for (const std::uint64_t seed : batch.episodes) {
      if (batch.abandoned != nullptr && *batch.abandoned) return;
      const Ending ending = checked_episode(actor, batch.split, seed);
      results.scores[at] = ending.score;
      std::ranges::copy(ending.metrics,
                        results.metrics.subspan(at * ending.metrics.size()).begin());
      ++at;
    }
  }
}

Recording EpisodeWorld::record(const hsm::Program& program, Split split, std::uint64_t seed) const {
  Recording recording;
  record_into(recording, program, nullptr, split, seed);
  return recording;
}

void EpisodeWorld::record_into(Recording& recording, const hsm::Program& program,
                               Director* director, Split split, std::uint64_t seed) const {
  // A world that draws nothing still has a replay: one frame of one empty cell.
  recording = {.looks = {{"nothing", '.', "#f1f5f9"}}, .width = 1, .height = 1, .grid = {0}};
  Actor actor(palette(), program, &recording, director);
  Ending ending = checked_episode(actor, split, seed);
  if (recording.frames.empty()) actor.draw({});
  recording.outcome = std::move(ending.outcome);
  recording.score = ending.score;
  recording.metrics = std::move(ending.metrics);
}

}  // namespace evochart::sim
