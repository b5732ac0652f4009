#include "hsm/edit/edit.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "hsm/formats/notation.hpp"

namespace evochart::hsm::edit_test {
namespace {

// Reads notation in which "|" also ends a line.
Chart chart_of(std::string text) {
  std::ranges::replace(text, '|', '\n');
  return read_notation(text);
}

void expect_chart(const Draft& draft, const std::string& expected) {
  EXPECT_EQ(write_notation(Chart(draft)), write_notation(chart_of(expected)));
}

TEST(FreshName, IsOneAboveTheHighestNumber) {
  EXPECT_EQ(fresh_name(chart_of("Root:| S:| Search:| S2b:").draft()), "S1");
  EXPECT_EQ(fresh_name(chart_of("Root:| S9:| S10:| S007:").draft()), "S11");
  EXPECT_EQ(fresh_name(chart_of("S99999999999999999999:").draft()), "S100000000000000000000");
}

TEST(RemoveSubtree, MendsDefaultsTargetsAndQuestions) {
  const Chart chart = chart_of("R:| P:|  A:|  - a >> B| B:| - a >> A| - b [In(A)] >> C| C:");
  Draft draft = chart.draft();
  EXPECT_EQ(remove_subtree(draft, chart.find_state("P")),
            (std::vector<StateId>{0, none, none, 1, 2}));
  expect_chart(draft, "R:| B:| - b [false] >> C| C:");
}

TEST(RemoveSubtree, KeepsATransitionsOtherTargets) {
  const Chart chart = chart_of("R: parallel|- a >> A, B|- b / shout| P:|  A:| Q:|  B:");
  Draft draft = chart.draft();
  remove_subtree(draft, chart.find_state("A"));
  expect_chart(draft, "R: parallel|- a >> B|- b / shout| P:| Q:|  B:");
}

TEST(RemoveSubtree, TakesAHistoryStateWithNothingToRemember) {
  const Chart chart = chart_of("R:|- a >> H| P:| - init / shout >> A|  H: history|  A:");
  Draft draft = chart.draft();
  remove_subtree(draft, chart.find_state("A"));
  expect_chart(draft, "R:| P:");
}

TEST(MoveState, DropsADefaultAndATargetThatNoLongerFit) {
  const Chart chart = chart_of("R: parallel|- a >> A, B| P:|  A:| Q:|  B:|  C:");
  Draft draft = chart.draft();
  move_state(draft, chart.find_state("B"), chart.find_state("P"));
  expect_chart(draft, "R: parallel|- a >> A| P:|  A:|  B:| Q:|  C:");
}

TEST(CopySubtree, MakesInnerReferencesFollowTheCopy) {
  const std::string text = "R:| P:| - done.state.P >> B|  A:|  - a [In(A)] >> F|  F: final| B:";
  const Chart chart = chart_of(text);
  Draft draft = chart.draft();
  EXPECT_EQ(copy_subtree(draft, root, chart, chart.find_state("P")), 5U);
  expect_chart(draft, text + "| S1:| - done.state.S1 >> B|  S2:|  - a [In(S2)] >> S3|  S3: final");
}

TEST(CopySubtree, JoinsAnotherChartByNames) {
  const Chart donor = chart_of("D:|- var n = 2| A:| - a [In(C)] / n = 0 >> B| - b >> C| B:| C:");
  Draft draft = chart_of("R:| B:").draft();
  copy_subtree(draft, root, donor, donor.find_state("A"));
  expect_chart(draft, "R:|- var n = 2| B:| S1:| - a [false] / n = 0 >> B");
}

TEST(MergeState, LetsASiblingStandIn) {
  const Chart chart =
      chart_of("R:|- b [In(A)] >> A| A:| - do hunt| - a >> R|  C:| B:| - do flee| - a >> B");
  Draft draft = chart.draft();
  merge_state(draft, chart.find_state("A"), chart.find_state("B"));
  expect_chart(draft, "R:|- b [In(B)] >> B| B:| - do flee| - a >> B| - a >> R|  C:");
}

TEST(MergeState, LetsAChildOverruleTheParentThatTakesItsPlace) {
  const Chart chart =
      chart_of("R:|- do flee|- a >> A| P:| - init >> B| - do hunt| - a >> B|  A:|  B:");
  Draft draft = chart.draft();
  merge_state(draft, chart.find_state("P"), root);
  expect_chart(draft, "R:|- init >> B|- do hunt|- a >> B|- a >> A| A:| B:");
}

TEST(IsAskedAbout, CoversDescendantsAndActions) {
  const Chart chart = chart_of("R:|- var n|- entry / n = In(A)| P:|  A:| B:");
  EXPECT_TRUE(is_asked_about(chart, chart.find_state("P")));
  EXPECT_FALSE(is_asked_about(chart, chart.find_state("B")));
}

}  // namespace
}  // namespace evochart::hsm::edit_test
