#include "hsm/simplify/simplify.hpp"

#include "hsm/edit/naming.hpp"
#include "hsm/simplify/equivalence.hpp"
#include "tests/hsm/chart_support.hpp"
#include "tests/hsm/random_charts.hpp"
#include "tests/hsm/seen_by_host.hpp"

namespace evochart::hsm::support {
namespace {

// "|" ends a line here, and so "or" stands for "||".
Chart chart_on_a_line(std::string text) {
  std::ranges::replace(text, '|', '\n');
  if (const auto at = text.find(" or "); at != std::string::npos) text.replace(at, 4, " || ");
  return read_notation(text);
}

void expect_simplified(const std::string& before, const std::string& after,
                       const SimplifyOptions& options = {}) {
  EXPECT_EQ(simplify(chart_on_a_line(before), options), chart_on_a_line(after));
}

bool provably_alike(const std::string& a, const std::string& b) {
  std::int64_t budget = 1'000'000;
  return prove_equivalent(chart_on_a_line(a), chart_on_a_line(b), {}, budget);
}

TEST(Equivalence, TellsDelaysRestartsGuardsAndTheOrderOfActionsApart) {
  const std::string waits = "R:| A:| - after 3 >> B| B:| - do x";
  EXPECT_TRUE(provably_alike(waits, "R:| G:| - after 3 >> B|  A:| B:| - do x"));
  EXPECT_TRUE(provably_alike(waits, "R:| A:| - after 3 >> B| B:| - do x| - after 9 >> B"));
  EXPECT_FALSE(provably_alike(waits, "R:| A:| - after 4 >> B| B:| - do x"));
  EXPECT_FALSE(provably_alike(waits, "R:| A:| - after 3 >> B| - e >> A| B:| - do x"));
  EXPECT_TRUE(provably_alike("R:| - e [a && b] / x", "R:| - e [!(!b or !a)] / x"));
  EXPECT_FALSE(provably_alike("R:| - e [a && b] / x", "R:| - e [a] / x"));
  EXPECT_FALSE(provably_alike("R:| - e / x, y", "R:| - e / y, x"));
  EXPECT_FALSE(provably_alike("R: parallel| A:| - after 2 / x| B:| - after 2 / y",
                              "R: parallel| B:| - after 2 / y| A:| - after 2 / x"));
}

TEST(Simplify, DropsUnreachableStatesAndEventsThatTheWorldNeverSends) {
  const std::string chart = "R:| A:| - do a| - e >> B| B:| - do b| C:| - do c| - e >> A";
  expect_simplified(chart, "R:| A:| - do a| - e >> B| B:| - do b");
  expect_simplified(chart, "R:| - do a", {.events = std::vector<std::string>{"f"}});
}

TEST(Simplify, DropsVoidGuardsHiddenActivitiesIdleGroupsAndIdleRegions) {
  expect_simplified("R:| - e [g or !g] / x", "R:| - e / x");
  expect_simplified("R:| - do hidden| G:|  A:| - do a| - e >> B|  B:| - do b",
                    "R:| A:| - do a| - e >> B| B:| - do b");
  expect_simplified("R: parallel| M:|  A:| - do a| - e >> B|  B:| - do b| N:|  C:| - f >> D|  D:",
                    "R:| A:| - do a| - e >> B| B:| - do b");
}

TEST(Simplify, MergesARepeatedCycleAndKeepsTheDesignersNames) {
  expect_simplified(
      "R:| S1:| - e / x >> S2| S2:| - e / y >> Tick| Tick:| - e / x >> Tock| Tock:| - e / y >> S1",
      "R:| Tick:| - e / x >> Tock| Tock:| - e / y >> Tick");
}

TEST(Simplify, LiftsWhatSiblingsShare) {
  expect_simplified(
      "R:| A:| - do a| - do low on posture| - e >> B| - hit >> C| B:| - do b| - do low on posture|"
      " - hit >> C| C:| - do c| - do low on posture",
      "R:| - do low on posture| - hit >> C| A:| - do a| - e >> B| B:| - do b| C:| - do c");
}

TEST(Simplify, LeavesLockedStatesAndTheirTargetsAlone) {
  expect_simplified("R:| A:| - do a| S1:| - e [g or !g] >> B| B:| C:",
                    "R:| A:| - do a| S1:| - e [g or !g] >> B| B:", {.locked = {"S1"}});
}

TEST(Naming, NamesStatesAfterWhatTheyDo) {
  const Chart named = name_states(chart_on_a_line(
      "Root: parallel| S1:|  Hunt:| - e [In(S3)] >> S2|  S2:| - do hunt|  S3:| - do search|"
      " - do crouch on posture| S4:|  S5:| - do crouch on posture|  S6:| - e / turn_left"));
  EXPECT_THAT(std::vector(named.index().states.all().begin(), named.index().states.all().end()),
              testing::ElementsAre("Root", "HuntOrSearch", "Hunt", "Hunt2", "CrouchAndSearch",
                                   "Posture", "Crouch", "TurnLeft"));
  EXPECT_THAT(write_notation(named), testing::HasSubstr("In(CrouchAndSearch)"));
}

TEST(Naming, ShowsTheDefaultActivityWhereverItRuns) {
  const Naming naming{.locked = {"Kept"},
                      .defaults = {Activity{"drive"}, Activity{"upright", "posture"}}};
  const auto expect_named = [&](const std::string& before, const std::string& after) {
    EXPECT_EQ(name_states(chart_on_a_line(before), naming), chart_on_a_line(after));
  };
  expect_named(
      "R:| S1:| - after 3 >> S2| S2:| - do crouch on posture| Kept:| S3:| - do brake|  S4:",
      "R:| Drive:| - do drive| - after 3 >> CrouchAndDrive| CrouchAndDrive:| - do drive|"
      " - do crouch on posture| Kept:| BrakeGroup:| - do brake|  Brake:");
  expect_named("R: parallel| A:|  S1:|  S2:| - do brake| B:|  S3:|  S4:| - do crouch on posture",
               "R: parallel| A:|  Drive:| - do drive|  Brake:| - do brake| B:|  Upright:|"
               " - do upright on posture|  Crouch:| - do crouch on posture");
  // On a leaf, the default would overrule the other region.
  expect_named("R: parallel| A:|  S1:|  S2:| - do brake| B:|  S3:|  S4:| - do turn",
               "R: parallel| - do drive| A:|  Off:|  Brake:| - do brake| B:|  Off2:|  Turn:|"
               " - do turn");
}

TEST(Naming, RenamesADesignersStateThatHasAnotherJob) {
  const Naming naming{.defaults = {Activity{"stand"}},
                      .originals = {chart_on_a_line("Bob:| Idle:|  Rest:|  Roam:| - do wander|"
                                                    " Search:| - do search| Alert:| - do wander")}};
  EXPECT_EQ(name_states(chart_on_a_line("Bob:| Idle:|  Rest:| - do stand|  Roam:| - do hunt|"
                                        " Search:| - do flee| - e [In(Search)] >> S1| Alert:|"
                                        " - do wander| - do crouch on posture| S1:| - do search"),
                        naming),
            chart_on_a_line("Bob:| StandOrHunt:|  Rest:| - do stand|  Hunt:| - do hunt| Flee:|"
                            " - do flee| - e [In(Flee)] >> Search| Alert:| - do wander|"
                            " - do crouch on posture| Search:| - do search"));
}

TEST(Naming, DropsALostJobFromANameAndSeesWhatARegionDoes) {
  const Naming naming{
      .originals = {chart_on_a_line("R:| CrouchAndSearch:| - do search| - do crouch on posture")}};
  EXPECT_EQ(name_states(chart_on_a_line("R:| CrouchAndSearch:| - do search"), naming).state(1).name,
            "Search");
  const Chart regions = chart_on_a_line("R: parallel| A:| - do hunt|  S1:| B:|  Run:| - do flee");
  EXPECT_EQ(name_states(regions).state(2).name, "Hunt");
}

TEST(Naming, GivesAStateItsNameInARelativeUnlessThatIsTaken) {
  const Chart named =
      name_states_alike(
          chart_on_a_line("Root:| S2:| - do hunt| S3:| - do wander"),
          chart_on_a_line("Root:| S1:| - do hunt| S2:| - do flee| S3:| - do search| Wander:"))
          .second;
  EXPECT_THAT(std::vector(named.index().states.all().begin(), named.index().states.all().end()),
              testing::ElementsAre("Root", "Hunt2", "Hunt", "Search", "Wander"));
}

TEST(Simplify, ASeriesComesOutAsEachChartAloneDoesWithAnyBudget) {
  const std::string live = "R:| A:| - e / x >> B| - f >> C| B:| - e / x >> A| - f >> C| C:";
  const std::vector<Chart> charts = {
      chart_on_a_line(live + "| D:| - e >> A"), chart_on_a_line(live + "| D:| - f >> B| E:"),
      chart_on_a_line(live), chart_on_a_line(live + "| - e >> A"), chart_on_a_line(live)};
  for (std::int64_t budget = 0; budget < 30'000; budget += 250) {
    const std::vector<Chart> results = simplify_all(charts, {.budget = budget});
    for (std::size_t at = 0; at < charts.size(); ++at) {
      EXPECT_EQ(results[at], simplify(charts[at], {.budget = budget})) << budget;
    }
  }
}

TEST(Simplify, RandomChartsBehaveTheSameAndSettleAtOnce) {
  const RandomChartOptions provable = {.final = false,
                                       .variables = false,
                                       .branches = false,
                                       .logs = false,
                                       .eventless = false,
                                       .raises = false,
                                       .sends = false};
  RandomChartOptions quiet = provable;
  quiet.actions = false;
  RandomChartOptions with_sequences = provable;
  with_sequences.sequences = true;
  const std::array kinds = {RandomChartOptions{.eventless = false, .raises = false}, provable,
                            quiet, with_sequences};
  std::size_t removed = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Chart chart = random_chart(seed, kinds[seed % kinds.size()]);
    const Chart smaller = simplify(chart);
    removed += chart.states().size() - smaller.states().size();
    ASSERT_EQ(simplify(smaller), smaller) << seed;
    for (std::uint64_t play = 0; play < 2; ++play) {
      const std::vector<TraceStep> steps = random_steps(4 * seed + play, chart, 60);
      ASSERT_EQ(seen_by_host(smaller, steps, play), seen_by_host(chart, steps, play))
          << write_notation(chart) << write_notation(smaller);
    }
  }
  EXPECT_GT(removed, 100U);
}

}  // namespace
}  // namespace evochart::hsm::support
