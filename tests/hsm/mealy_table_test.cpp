#include "hsm/simplify/mealy_table.hpp"

#include "hsm/simplify/behaviour_classes.hpp"
#include "hsm/simplify/cuts.hpp"
#include "hsm/simplify/equivalence.hpp"
#include "tests/hsm/chart_support.hpp"
#include "tests/hsm/random_charts.hpp"

namespace evochart::hsm::support {
namespace {

Chart random_mealy_chart(std::uint64_t seed) {
  Draft draft = random_chart(seed, {.parallel = false,
                                    .history = false,
                                    .final = false,
                                    .wildcards = false,
                                    .timers = false,
                                    .guards = false,
                                    .variables = false,
                                    .actions = seed % 4 != 0,
                                    .branches = false,
                                    .logs = false,
                                    .activities = false,
                                    .eventless = false,
                                    .raises = false,
                                    .sends = false})
                    .draft();
  for (State& state : draft.states) state.entry = state.exit = state.initial_actions = {};
  if (seed % 3 == 0 && !draft.transitions.empty()) draft.transitions.back().events = {"*"};
  return Chart(std::move(draft));
}

TEST(MealyTable, AnswersAsTheEngineDoes) {
  using enum Cut::Kind;
  std::size_t proofs = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Chart chart = random_mealy_chart(seed);
    SCOPED_TRACE(write_notation(chart));
    OutsideEvents outside;
    if (seed % 5 == 0) outside = {"e0", "e1", "e2.x"};
    const std::set<std::string> names = events_to_try(chart, chart, outside);
    const std::vector<std::string> events(names.begin(), names.end());
    const MealyTable table = MealyTable::of(chart, events).value();

    const Analysis expected = analyse(chart, {outside});
    EXPECT_EQ(table.dead_parts().unreachable, expected.unreachable);
    EXPECT_TRUE(std::ranges::equal(table.dead_parts().dead, expected.dead, {}, &DeadTransition::id,
                                   &DeadTransition::id));

    std::int64_t budget = 1'000'000'000;
    const auto alike = [](const auto& classes) {
      std::vector<bool> pairs;
      for (const auto& one : classes) {
        for (const auto& other : classes) {
          pairs.push_back(std::ranges::find_first_of(one, other) != one.end());
        }
      }
      return pairs;
    };
    if (!outside) {
      EXPECT_EQ(alike(table.behaviour_classes()), alike(behaviour_classes(chart, outside, budget)));
    }

    for (const Cut::Kind kind : {state, transition, into_parent, into_children, lift_transition}) {
      for (const Cut& cut : list_cuts(chart, kind)) {
        const std::optional<Chart> smaller = make_cut(chart, cut, {});
        if (!smaller) continue;
        const bool proven = prove_equivalent(chart, *smaller, outside, budget);
        EXPECT_EQ(table.behaves_as(MealyTable::of(*smaller, events).value()), proven);
        proofs += proven ? 1 : 0;
      }
    }
  }
  EXPECT_GT(proofs, 500U);
}

TEST(MealyTable, IsNotMadeForAChartThatDoesMore) {
  for (const char* more : {"- do a", "- entry / a", "- after 2 >> R", "- e [g]", "- e / raise f",
                           "- e.x", "- var n", " F: final", " P: parallel"}) {
    EXPECT_FALSE(MealyTable::of(read_notation(std::string("R:\n") + more), {})) << more;
  }
}

}  // namespace
}  // namespace evochart::hsm::support
