#include "hsm/analysis/difference.hpp"

#include "tests/hsm/chart_support.hpp"

namespace evochart::hsm {
namespace {

using ::testing::ElementsAre;

TEST(Difference, MarksEachKindOfChangeAndSaysIt) {
  const Difference found = difference(read_notation(R"(
R:
  - same >> A
  A:
    - do walk
    - seen >> B
    - shot >> B
    - after 5 >> A
  B:
    Gone:
      - lost >> A
  C:
)"),
                                      read_notation(R"(
R:
  - same >> A
  - shot >> B
  A:
    - do run
    - seen >> C
    - after 9 >> A
  B:
    C:
  New:
    - noise >> R
)"));
  EXPECT_THAT(found.states,
              ElementsAre(Mark::same, Mark::changed, Mark::changed, Mark::moved, Mark::added));
  EXPECT_THAT(found.transitions,
              ElementsAre(Mark::same, Mark::moved, Mark::redirected, Mark::changed, Mark::added));
  EXPECT_EQ(found.removed_states.at(0).parent, "B");
  EXPECT_THAT(found.summary,
              ElementsAre("changed A from `do / walk` to `do / run`",
                          "changed B from `default Gone` to `default C`",
                          "moved C, which now stands in B", "added New in R", "removed Gone",
                          "redirected `seen` in A from B to C", "moved `shot` from A to R",
                          "changed `after 5` in A to `after 9`", "added `noise` from New to R"));
  EXPECT_EQ(found.removed_transitions.at(0).source, "Gone");
}

TEST(Difference, TellsOnlyThePartsOfAStateThatDiffer) {
  const auto told = [](const std::string& was, const std::string& is) {
    const std::string both = "R:\n - do crouch on posture\n";
    return difference(read_notation(both + was), read_notation(both + is)).summary;
  };
  EXPECT_THAT(told(" - do walk", " - do run"),
              ElementsAre("changed R from `do / walk` to `do / run`"));
  EXPECT_THAT(told("", " - do run"), ElementsAre("added `do / run` to R"));
  EXPECT_THAT(told(" - do run\n - a >> R", ""),
              ElementsAre("removed `do / run` from R", "removed `a` from R to R"));
}

TEST(Difference, IsEmptyOnlyForEqualCharts) {
  const Chart chart = read_notation("R:\n - a >> R\n - b >> R");
  EXPECT_TRUE(difference(chart, chart).summary.empty());
  EXPECT_EQ(difference(chart, read_notation("R:\n - b >> R\n - a >> R")).summary.size(), 1U);
}

}  // namespace
}  // namespace evochart::hsm
