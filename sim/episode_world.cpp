#include "sim/episode_world.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "sim/replay/recorder.hpp"

namespace evochart::sim {

Ending EpisodeWorld::checked_episode(Actor& actor, Split split, std::uint64_t seed) const {
  Ending ending = play_episode(actor, split, seed);
  if (ending.metrics.size() != palette().metrics.size()) {
    throw std::logic_error(fmt::format("the world returns {} metrics, but its palette has {}",
                                       ending.metrics.size(), palette().metrics.size()));
  }
  return ending;
}

void EpisodeWorld::play(const Batch& batch, const Results& results) const {
  // Threads share one count, so quick episodes are told of a few at a time.
  constexpr std::uint64_t fewest_ticks_told = 256;
  std::uint64_t untold = 0;
  std::size_t at = 0;
  for (const hsm::Program& program : batch.programs) {
    const std::shared_ptr<Actor::State> state = Actor(palette(), program).state_;
    for (const std::uint64_t seed : batch.episodes) {
      if (batch.abandoned != nullptr && *batch.abandoned) return;
      Actor actor(state);
      const Ending ending = checked_episode(actor, batch.split, seed);
      state->require_any_start();
      // The world may have moved it elsewhere, and then its ticks are with the squad's.
      if (!actor.state_) {
        actor.state_ = state;
        actor.ticks_ = 0;
      }
      results.scores[at] = ending.score;
      std::ranges::copy(ending.metrics,
                        results.metrics.subspan(at * ending.metrics.size()).begin());
      actor.report(results, at++);
      state->running = false;  // so that it has nothing to hand on
      untold += std::max(actor.ticks_ + (state->squad ? state->squad->trace.ticks : 0), 1U);
      if (untold >= fewest_ticks_told && results.on_ticks)
        results.on_ticks(std::exchange(untold, 0));
    }
  }
}

Recording EpisodeWorld::record(const hsm::Program& program, Split split, std::uint64_t seed) const {
  Recorder recorder(palette(), program);
  recorder.play(*this, split, seed);
  return std::move(recorder.recording);
}

}  // namespace evochart::sim
