#include "hsm/simplify/cut_screen.hpp"

#include <fmt/format.h>

#include "hsm/simplify/equivalence.hpp"
#include "hsm/simplify/simplify.hpp"
#include "tests/hsm/chart_support.hpp"
#include "tests/hsm/random_charts.hpp"

namespace evochart::hsm::support {
namespace {

TEST(CutScreen, NeverRulesOutACutThatCanBeProven) {
  using enum Cut::Kind;
  RandomChartOptions options{.parallel = false,
                             .history = false,
                             .variables = false,
                             .branches = false,
                             .logs = false,
                             .eventless = false,
                             .raises = false,
                             .sends = false};
  std::size_t ruled_out = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    options.actions = seed % 3 == 0;
    options.guards = seed % 4 != 0;
    const Chart chart = random_chart(seed, options);
    if (!is_provable(chart)) continue;
    const std::span<const std::string> all = chart.index().events.all();
    OutsideEvents events;
    if (seed % 5 == 0) events.emplace(all.begin() + std::ssize(all) / 2, all.end());
    std::int64_t budget = 1'000'000'000;
    CutScreen screen(chart, events, budget);
    for (const Cut::Kind kind : {state, transition, guard, activity, lift_transition}) {
      for (const Cut& cut : list_cuts(chart, kind)) {
        if (!screen.rules_out(cut)) continue;
        ++ruled_out;
        const std::optional<Chart> smaller = make_cut(chart, cut, {});
        ASSERT_FALSE(smaller && prove_equivalent(chart, *smaller, events, budget))
            << write_notation(chart) << write_notation(*smaller);
      }
    }
  }
  EXPECT_GT(ruled_out, 500U);
}

// Each state of the ring needs both its transitions, and only the last has one to spare.
TEST(Simplify, FindsTheOneIdlePartAtTheEndOfALargeChart) {
  constexpr int count = 600;
  std::string ring = "R:\n";
  for (int at = 0; at < count; ++at) {
    ring += fmt::format(" A{0}:\n - do a{0}\n - next >> A{1}\n - back >> A{2}\n", at,
                        (at + 1) % count, (at + count - 1) % count);
  }
  EXPECT_EQ(simplify(read_notation(ring + " - stay >> A599\n")), read_notation(ring));
}

TEST(Simplify, DropsThousandsOfUnreachableStatesAtOnce) {
  std::string text = "R:\n A:\n - do a\n - e [!In(B7)] >> C\n C:\n";
  for (int at = 0; at < 9000; ++at) text += fmt::format(" B{}:\n - e >> A\n", at);
  EXPECT_EQ(simplify(read_notation(text)), read_notation("R:\n A:\n - do a\n - e >> C\n C:\n"));
}

TEST(Equivalence, PaysForEveryGuardThatAStepLooksAt) {
  const auto work_with = [](int guards) {
    const Chart chart = read_notation("R:\n" + repeated("- e [g && !g] / x\n", guards));
    std::int64_t budget = 1'000'000;
    EXPECT_TRUE(prove_equivalent(chart, chart, {}, budget));
    return 1'000'000 - budget;
  };
  EXPECT_GT(work_with(200), 5 * work_with(20));
}

}  // namespace
}  // namespace evochart::hsm::support
