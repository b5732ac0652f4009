// Crossover on parents small enough to list their children by hand, and on random ones.
#include "evolve/variation/crossover.hpp"

#include <gtest/gtest.h>

#include "sim/palette/missing_names.hpp"
#include "tests/evolve/variation/support.hpp"

namespace evochart::evolve::variation_test {
namespace {

std::optional<Mutant> child_of(const hsm::Chart& chart, const hsm::Chart& donor, const Space& space,
                               sim::Random& random) {
  Offspring offspring(chart, space);
  const Outcome outcome = crossover(offspring, donor, random);
  if (!outcome) return std::nullopt;
  return Mutant{offspring.chart(), outcome->text()};
}

const Offer for_crossing{.events = {"a", "b"}, .channels = {{"stand", "hunt", "flee"}}};

Charts children_of(const std::string& first, const std::string& second, SizeLimits limits = {}) {
  const sim::Palette palette = palette_of(for_crossing);
  const hsm::Chart chart = chart_of(first);
  const hsm::Chart donor = chart_of(second);
  Charts found;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    sim::Random random(seed, sim::Purpose::breeding);
    if (const auto child = child_of(chart, donor, {palette, limits}, random)) {
      found.insert(hsm::write_notation(child->chart));
    }
  }
  return found;
}

TEST(Crossover, ReplacesAStateAndTakesOverWhatLedToIt) {
  // B, the donor's only new state, stands in for A or for C. Its target is A, or else B itself.
  EXPECT_EQ(
      children_of("R:| A:| - do stand| - a >> C| C:| - do flee",
                  "R:|- b >> B| A:| - do stand| - a >> B| B:| - do hunt| - b >> A", {.states = 3})
          .count(*charts({"R:| A:| - do stand| - a >> B| B:| - do hunt| - b >> A"}).begin()),
      1U);
}

TEST(Crossover, SendsADanglingTargetToTheStateThatDoesTheSame) {
  // X and Y are the donor's states. X leads to one that flees, as C does and Y's namesake does not.
  EXPECT_EQ(children_of("R:| Y:| - do stand| C:| - do flee",
                        "R:| X:| - do hunt| - a >> Y| Y:| - do flee", {.states = 3}),
            charts({"R:|- init >> X| C:| - do flee| X:| - do hunt| - a >> C",
                    "R:|- init >> Y| C:| - do flee| Y:| - do flee"}));
}

TEST(Crossover, GivesAFreshNameToAStateThatJoinsItsNamesake) {
  EXPECT_EQ(children_of("R:| A:| - do stand", "R:|- b >> A| A:| - do hunt"),
            charts({"R:| A:| - do hunt", "R:| A:| - do stand| - b >> S1| S1:| - do hunt"}));
}

TEST(Crossover, DeclinesBetweenTwins) {
  const std::string twin = "R:| A:| - a >> B| B:| - do hunt";
  EXPECT_EQ(children_of(twin, twin), Charts{});
}

TEST(Crossover, KeepsChartsValidAndWithinTheLimits) {
  const sim::Palette palette = palette_of({.events = {"a", "b", "c"},
                                           .guards = {"g"},
                                           .actions = {"x"},
                                           .channels = {{"stand", "hunt"}, {"upright", "crouch"}},
                                           .longest_timer = 9});
  const Space space{palette, {.states = 12, .transitions = 16, .depth = 3}};
  sim::Random random(1, sim::Purpose::breeding);
  const hsm::Chart designed = chart_of(
      "R:| P:| - done.state.P >> Q|  A:|  - a [In(A)] >> F|  F: final|  H: history"
      "| Q: parallel| - b >> H|  L:|  M:");
  std::vector<hsm::Chart> pool(8, designed);
  int crossed = 0;
  for (int round = 0; round < 4000; ++round) {
    hsm::Chart& chart = random.pick(pool);
    if (round % 100 == 0) chart = round % 200 == 0 ? designed : random_chart(space, random);
    if (auto mutant = operators()[random.below(operators().size())].apply(chart, space, random)) {
      chart = mutant->chart;
    }
    const auto child = child_of(chart, random.pick(pool), space, random);
    if (!child) continue;
    ++crossed;
    ASSERT_TRUE(fits(child->chart, space.limits));
    ASSERT_TRUE(sim::missing_names(palette, child->chart).empty());
    ASSERT_FALSE(child->chart == chart);
    ASSERT_TRUE(hsm::read_notation(hsm::write_notation(child->chart)) == child->chart);
    chart = child->chart;
  }
  EXPECT_GT(crossed, 500);
}

}  // namespace
}  // namespace evochart::evolve::variation_test
