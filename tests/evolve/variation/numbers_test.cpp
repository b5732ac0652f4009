// The dials of a chart, and the operators on numbers, comparisons and `when` rules.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "evolve/variation/numbers/dials.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "tests/evolve/variation/support.hpp"

namespace evochart::evolve::variation_test {
namespace {

// The senses are `steps`, whole from 0 to 20, and `heat`. `run` has a `speed` from 0 to 1.
const Offer sensing_offer{.events = {"a"}, .channels = {{"stand", "run"}}, .has_numbers = true};

std::vector<std::string> tuned_ranges(const std::string& text) {
  const sim::Palette palette = palette_of(sensing_offer);
  const hsm::Chart chart = sim::adopt(palette, chart_of(text));
  std::vector<std::string> ranges;
  for (const Dial& dial : dials_to_tune(chart, palette)) {
    ranges.push_back(
        fmt::format("{}..{}{}", dial.range.low, dial.range.high, dial.whole ? " whole" : ""));
  }
  return ranges;
}

TEST(Dials, WithoutNamedNumbersEachLiteralMayHalveOrDouble) {
  EXPECT_THAT(
      tuned_ranges("R:|- tick 0.5s|- var n|- do run(speed = 0.8)|- after 5|- after 2s"
                   "|- when steps < 7|- when heat + 2 * steps > -3|- a [n == 2] / n = 4"),
      ::testing::ElementsAre("0.4..1", "3..10 whole", "1..4", "4..14 whole", "1..4", "-6..-1.5"));
}

TEST(Dials, ANamedNumberKeepsToItsRangeAndToWhatItsUsesAllow) {
  EXPECT_THAT(
      tuned_ranges("R:|- number near = 4 in 1..12|- number hot = 1 in 0..3"
                   "|- number pace = 0.5 in 0..9|- number wait = 2 in 0..9.5"
                   "|- number bare = 6|- do run(speed = pace)|- after wait"
                   "|- when steps < near && heat > hot && heat < bare && steps > 1"),
      ::testing::ElementsAre("1..12 whole", "0..3", "0..1", "1..9 whole", "3..12", "1..1 whole"));
}

TEST(Dials, RoundToSignificantDigits) {
  EXPECT_EQ(rounded(0.012345, 3), 0.0123);
  EXPECT_EQ(rounded(-1278, 2), -1300);
}

TEST(NudgeNumber, ReachesAllOfARangeAndNothingOutside) {
  EXPECT_EQ(outcomes("nudge_number", "R:|- number n = 2 in 1..4|- number m = 5|- after n|- after m",
                     sensing_offer),
            charts({"R:|- number n = 1 in 1..4|- number m = 5|- after n|- after m",
                    "R:|- number n = 3 in 1..4|- number m = 5|- after n|- after m",
                    "R:|- number n = 4 in 1..4|- number m = 5|- after n|- after m"}));
}

TEST(NudgeNumber, TakesMoreDigitsWhereARangeNeedsThem) {
  EXPECT_EQ(outcomes("nudge_number", "R:|- number n = 1008 in 1001..1009|- after n", sensing_offer)
                .count("R:\n  - number n = 1006 in 1001..1009\n  - after n\n"),
            1U);
  EXPECT_THAT(tuned_ranges("R:|- number n = 4 in 3.5..4.5|- when steps <= n"),
              ::testing::ElementsAre("3.5..4.5"));
}

TEST(NudgeNumber, TakesSmallAndLargeStepsOfThreeDigits) {
  std::vector<double> steps;
  for (const std::string& text :
       outcomes("nudge_number", "R:|- do run(speed = 0.5)", sensing_offer)) {
    const double speed = chart_of(text).state(0).activities[0].arguments[0].constant.value;
    EXPECT_EQ(speed, rounded(speed, 3));
    steps.push_back(std::abs(speed - 0.5));
  }
  EXPECT_LT(std::ranges::min(steps), 0.005);
  EXPECT_GT(std::ranges::max(steps), 0.3);
  EXPECT_LE(std::ranges::max(steps), 0.5);
}

TEST(DropComparison, KeepsOneSideAndTheSensesThatItReads) {
  EXPECT_EQ(outcomes("drop_comparison", "R:|- sense steps, heat|- when steps < 3 && heat > 0.5",
                     sensing_offer),
            charts({"R:|- sense steps|- when steps < 3", "R:|- sense heat|- when heat > 0.5"}));
}

TEST(ChangeComparison, TurnsItRoundOrWeighsInASecondSense) {
  const Charts made =
      outcomes("change_comparison", "R:|- sense steps|- when steps < 3", sensing_offer);
  EXPECT_THAT(made, ::testing::IsSupersetOf(
                        charts({"R:|- sense steps|- when steps > 3",
                                "R:|- sense steps, heat|- when steps + 10 * heat < 3"})));
}

// With no events, its worlds are steered.
const Offer steered_offer{.channels = {{"stand", "run", "hide"}}, .has_numbers = true};
constexpr const char* two_rules =
    "R:|- sense heat|- when heat > 0.5 >> A|- when true >> B| A:|  - do stand| B:|  - do hide";

std::string condition_of(const hsm::Chart& chart, hsm::TransitionId id) {
  return hsm::write_expression(*chart.transition(id).guard);
}

TEST(SplitWhen, PutsANarrowerRuleWithAnotherActivityJustBeforeOne) {
  std::set<hsm::TransitionId> places;
  for (const std::string& text : outcomes("split_when", two_rules, steered_offer)) {
    const hsm::Chart chart = hsm::read_notation(text);
    ASSERT_EQ(chart.transitions().size(), 3U) << text;
    const hsm::TransitionId added = condition_of(chart, 0) == "heat > 0.5" ? 1 : 0;
    places.insert(added);
    EXPECT_EQ(condition_of(chart, added).starts_with("heat > 0.5 && "), added == 0) << text;
    EXPECT_EQ(condition_of(chart, 2), "true");
    EXPECT_NE(chart.state(chart.transition(added).targets[0]).activities,
              chart.state(chart.transition(added + 1).targets[0]).activities);
  }
  EXPECT_EQ(places.size(), 2U);
}

TEST(AddWhenPair, ChoosesBetweenTwoStatesWhileOneConditionHolds) {
  const Charts made = outcomes("add_when_pair", two_rules, steered_offer);
  EXPECT_GT(made.size(), 200U);
  for (const std::string& text : made) {
    const hsm::Chart chart = hsm::read_notation(text);
    ASSERT_EQ(chart.transitions().size(), 4U) << text;
    EXPECT_THAT(condition_of(chart, 0), ::testing::StartsWith(condition_of(chart, 1) + " && "));
    EXPECT_NE(chart.transition(0).targets, chart.transition(1).targets) << text;
  }
}

TEST(NudgeNumber, MostlyMovesTheTwinsOfAThresholdTogetherInASteeredWorld) {
  const auto together = [](const Offer& offer) {
    const char* twins = "R:|- sense heat|- when heat > 0.5 >> A|- when heat < 0.5 >> B| A:| B:";
    return std::ranges::count_if(outcomes("nudge_number", twins, offer), [](const auto& text) {
      const hsm::Chart chart = hsm::read_notation(text);
      return condition_of(chart, 0).substr(6) == condition_of(chart, 1).substr(6);
    });
  };
  EXPECT_GT(together(steered_offer), 100);
  EXPECT_EQ(together(sensing_offer), 0);
}

TEST(AddWhenState, GivesTheNewStateAWayInAndAWayOut) {
  const Charts made = outcomes("add_when_state", "R:|- do stand", sensing_offer);
  EXPECT_GT(made.size(), 200U);
  for (const std::string& text : made) {
    const hsm::Chart chart = hsm::read_notation(text);
    ASSERT_EQ(chart.transitions().size(), 2U) << text;
    EXPECT_TRUE(chart.transition(0).when && chart.transition(0).targets[0] == 2) << text;
    EXPECT_TRUE(chart.transition(1).source == 2 && chart.transition(1).targets[0] == 1) << text;
    EXPECT_EQ(chart.state(1).activities.at(0).name, "stand");
  }
}

}  // namespace
}  // namespace evochart::evolve::variation_test
