#include "hsm/formats/dot/dot.hpp"

#include "tests/hsm/chart_support.hpp"

namespace evochart::hsm {
namespace {

TEST(Dot, RegionsAreDashedClustersWithDefaultDots) {
  EXPECT_THAT(write_dot(support::shipped("regions")),
              testing::AllOf(testing::HasSubstr("compound=true, newrank=true"),
                             testing::HasSubstr(R"([label="Flip", style="rounded,dashed"])"),
                             testing::HasSubstr(R"([label="Both", style="rounded,solid"])"),
                             testing::HasSubstr(R"(s1 -> s2 [label="a", lhead=cluster_2];)"),
                             testing::HasSubstr("d3 -> s4")));
}

TEST(Dot, AnArrowBetweenAStateAndItsChildEndsOnABoxAndNotOnTheBorder) {
  EXPECT_THAT(write_dot(read_notation("R:\n - down >> A\n - again >> R\n A:\n  - up >> R")),
              testing::AllOf(testing::HasSubstr("s0 [label=\"(R)\""),
                             testing::HasSubstr(R"(s0 -> s1 [label="down"];)"),
                             testing::HasSubstr(R"(s0 -> s0 [label="again"];)"),
                             testing::HasSubstr(R"(s1 -> s0 [label="up"];)")));
}

TEST(Dot, QuotesBackslashesAndEntitiesStayText) {
  EXPECT_THAT(write_dot(read_notation(R"("a\"\\N&lt;":)")),
              testing::HasSubstr(R"([label="a\"\\N&amp;lt;"])"));
}

TEST(Dot, NumbersAreShownAsTheyAreWritten) {
  const std::string text = write_dot(read_notation(support::chart_with_numbers));
  for (const char* part :
       {"sense distance, health", "number pause = 1.5s in 0.5s..3s", "tick 1/60s", "after pause",
        "when health < 0.3", "do / charge(speed = 0.8, range = reach)", "send roar after 0.25s"}) {
    EXPECT_THAT(text, testing::HasSubstr(part));
  }
}

}  // namespace
}  // namespace evochart::hsm
