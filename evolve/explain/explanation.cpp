#include "evolve/explain/explanation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evolve/explain/parts.hpp"
#include "evolve/explain/rules.hpp"
#include "evolve/explain/sentences.hpp"
#include "evolve/options/vary.hpp"
#include "evolve/results/replays.hpp"
#include "sim/wrappers/conduct.hpp"
#include "sim/wrappers/costly.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::evolve {
namespace {

constexpr std::uint32_t most_recordings = 100;
// These bound a brief explanation. Drawing an episode costs about as much as scoring 50.
constexpr std::uint64_t cost_of_recording = 50;
constexpr std::uint32_t fewest_recordings = 2;
constexpr std::uint32_t fewest_brief_episodes = 20;
constexpr std::uint32_t most_brief_episodes = 1000;
constexpr std::uint32_t brief_episodes_a_level = 250;
constexpr std::size_t largest_brief_size = 128;

// Adds the sentences, from the first `count(ticks an episode)` test episodes, or at least one.
// Returns those ticks an episode.
std::uint64_t narrate(const hsm::Chart& chart, const Stage& stage, const auto& count,
                      const Resources& resources, Explanation& into) {
  const hsm::Program program(chart, hsm::Engine::reference);
  const bool exact = stage.world.deterministic();
  Habits habits(chart);
  std::uint32_t& done = into.recorded_episodes;
  std::uint64_t length = 1;
  do {
    heed_interrupt(resources.interrupt);
    habits.add(record_test_episode(stage.world, program, stage.options.test_seed, done++));
    length = std::max<std::uint64_t>(habits.ticks() / done, 1);
  } while (done < (exact ? sim::scenario_count(stage.world) : count(length)));
  into.states = accounts_of(chart, stage.world.palette(), habits);
  into.ticks += habits.ticks();
  return length;
}

void measure_parts(const hsm::Chart& chart, const PartChanges& changes, const Stage& stage,
                   std::uint32_t episodes, const Resources& resources, Explanation& into) {
  const Objective& objective = stage.options.objective;
  into.episodes = objective.evenly(stage.world.deterministic() ? 1 : episodes);
  Scorer scorer(stage.world, stage.options, resources);
  const Trials trials(
      chart, scorer,
      episode_seeds(stage.world, stage.options.test_seed, sim::Split::test, into.episodes),
      /*by_level=*/true);
  into.score = trials.score();
  changes.measure(trials, into);
}

// Tries the rules if `ticks` pay for them, and then the parts if they pay for those too.
void measure_within(std::uint64_t ticks, std::uint64_t length, const hsm::Chart& chart,
                    const Stage& stage, const Resources& resources, Explanation& into) {
  const std::uint32_t fewest = stage.world.deterministic()
                                   ? sim::scenario_count(stage.world)
                                   : stage.options.objective.evenly(fewest_brief_episodes);
  std::uint64_t plays = 0;
  // Each set of trials also plays the chart itself, and one that does nothing.
  const auto take_on = [&](std::size_t changes, std::uint64_t ticks_to_begin) {
    if (changes == 0 || ticks_to_begin + (plays + 2 + changes) * fewest * length > ticks)
      return false;
    plays += 2 + changes;
    ticks -= ticks_to_begin;
    return true;
  };
  std::size_t worlds = 0;
  for (const Nudge& nudge : nudges_of(nominal_settings(stage.settings)))
    worlds += nudge.others.size();
  const auto* costly = dynamic_cast<const sim::CostlyToMake*>(
      &sim::without_conduct(sim::scenario_at(stage.world, 0)));
  const bool has_rules = take_on(worlds, costly != nullptr ? worlds * costly->ticks_to_make() : 0);
  std::optional<PartChanges> changes;
  if (size_of(chart) <= largest_brief_size) changes.emplace(chart, stage.world.palette(), false);
  if (changes && !take_on(changes->count(), 0)) changes.reset();
  if (plays == 0) return;
  const auto episodes = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(ticks / length / plays, most_brief_episodes));
  if (has_rules) {
    measure_rules(chart, stage, episodes, std::max(episodes / brief_episodes_a_level, 1U),
                  resources, into);
  }
  if (changes) measure_parts(chart, *changes, stage, episodes, resources, into);
  if (worlds > 0 && !has_rules)
    into.notes.emplace_back("the world's rules were not nudged, for want of ticks");
}

}  // namespace

Explanation explain(const hsm::Chart& chart, const Stage& stage, std::uint32_t episodes,
                    const Resources& resources) {
  if (size_of(chart) > max_explained_size) {
    throw InputError({chart.locate({}).file},
                     fmt::format("this chart has {} states and transitions, and at most {} can be "
                                 "explained; simplify it first",
                                 size_of(chart), max_explained_size));
  }
  Explanation found;
  std::atomic<std::uint64_t> ticks = 0;
  const Resources counted = counting_ticks(resources, ticks);
  const auto recordings = [&](std::uint64_t /*length*/) {
    return std::min(episodes, most_recordings);
  };
  narrate(chart, stage, recordings, resources, found);
  measure_rules(chart, stage, episodes, 0, counted, found);
  const PartChanges changes(chart, stage.world.palette(), /*widely=*/true);
  measure_parts(chart, changes, stage, episodes, counted, found);
  found.ticks += ticks;
  return found;
}

Explanation explain_within(std::uint64_t ticks, const hsm::Chart& chart, const Stage& stage,
                           const Resources& resources) {
  Explanation found;
  std::atomic<std::uint64_t> played = 0;
  const Resources counted = counting_ticks(resources, played);
  const auto recordings = [&](std::uint64_t length) {
    return std::clamp<std::uint64_t>(ticks / length / cost_of_recording, fewest_recordings,
                                     most_recordings);
  };
  try {
    const std::uint64_t length = narrate(chart, stage, recordings, resources, found);
    measure_within(ticks - std::min(ticks, found.ticks), length, chart, stage, counted, found);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    // The run is worth more than its explanation.
    heed_interrupt(resources.interrupt);
    found.notes.push_back(fmt::format("this explanation was cut short: {}", error.what()));
  }
  found.ticks += played;
  return found;
}

}  // namespace evochart::evolve
