#include "evolve/results/prune.hpp"

#include <gtest/gtest.h>

#include "evolve/run/stepper.hpp"
#include "hsm/formats/notation.hpp"
#include "tests/evolve/echo_world.hpp"
#include "tests/hsm/random_charts.hpp"
#include "tests/hsm/seen_by_host.hpp"

namespace evochart::evolve::testing {
namespace {

Pruned pruned_echo(const EchoWorld& world, double tolerance, double target = 2) {
  Options options = small_search(world);
  options.validation_episodes = 64;
  options.tolerance = tolerance;
  options.stop.target_score = target;
  return prune(hsm::read_notation(perfect_echo), world, options, {.threads = 1});
}

// Two states earn 1, and always doing "right" earns about 0.75.
TEST(Pruning, GivesUpNoMoreThanTheToleranceAndOnlyOnValidationEpisodes) {
  const EchoWorld world;
  const Pruned strict = pruned_echo(world, 0);
  EXPECT_EQ(strict.after, 1);
  EXPECT_EQ(strict.chart.states().size(), 3U);
  const Pruned loose = pruned_echo(world, 0.35);
  EXPECT_EQ(loose.before, 1);
  EXPECT_NEAR(loose.after, 0.75, 0.05);
  EXPECT_EQ(loose.chart.states().size(), 1U);
  EXPECT_TRUE(world.episodes_seen(sim::Split::test).empty());
  EXPECT_TRUE(world.episodes_seen(sim::Split::training).empty());
}

TEST(Pruning, FindsTheFewUsefulPartsOfALargeChartAndSparesItsLockedState) {
  // Every tick brings an event, so only the timers of one tick ever fire, and those do no good.
  std::string text =
      "Root:\n  - left >> Left\n  - right >> Right\n  Left:\n    - do left\n    - after 1 >> S1\n"
      "  Right:\n    - do right\n  Kept:\n    - after 3 >> Left\n";
  for (int state = 1; state <= 120; ++state) {
    text += "  S" + std::to_string(state) + ":\n    - after " + std::to_string(state + 1) +
            " >> S" + std::to_string(state % 120 + 1) + "\n";
  }
  const EchoWorld world;
  Options options = small_search(world);
  options.tolerance = 0;
  options.locked = {"Kept"};
  const Pruned pruned = prune(hsm::read_notation(text), world, options, {.threads = 1});
  EXPECT_EQ(pruned.before, 1);
  EXPECT_EQ(pruned.after, 1);
  EXPECT_EQ(pruned.chart.states().size(), 4U);
  EXPECT_EQ(pruned.chart.transitions_of(pruned.chart.find_state("Kept")).size(), 1U);
}

TEST(Pruning, KeepsATargetThatWasReached) { EXPECT_EQ(pruned_echo(EchoWorld(), 0.35, 1).after, 1); }

TEST(Pruning, AStoredChampionHoldsOnlyUntilTheRunGoesOn) {
  const EchoWorld world;
  const ScratchFolder scratch;
  RunFile run = RunFile::create(scratch.path / "run", {});
  evolve(run, world, small_search(world, 2), {});
  EXPECT_FALSE(run.final_champion());
  run.store_final_champion({hsm::read_notation(perfect_echo), 1});
  EXPECT_TRUE(run.final_champion());
  evolve(run, world, small_search(world, 3), {});
  EXPECT_FALSE(run.final_champion());
}

TEST(Pruning, EvolvedChartsBehaveTheSameWhenSimplified) {
  const EchoWorld world;
  const ScratchFolder scratch;
  RunFile run = RunFile::create(scratch.path / "run", {});
  Options options = small_search(world, 40);
  options.size_penalty = 0;
  evolve(run, world, options, {});
  for (std::uint32_t generation = 0; generation < run.generations(); ++generation) {
    const hsm::Chart chart = run.best_chart(generation);
    const hsm::Chart smaller = hsm::simplify(chart);
    const std::vector<hsm::TraceStep> steps = hsm::random_steps(generation, chart, 200);
    EXPECT_EQ(hsm::support::seen_by_host(smaller, steps, 0),
              hsm::support::seen_by_host(chart, steps, 0));
    EXPECT_TRUE(hsm::simplify(smaller) == smaller);
  }
}

}  // namespace
}  // namespace evochart::evolve::testing
