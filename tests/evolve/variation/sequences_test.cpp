#include "sim/palette/sequences.hpp"

#include <gtest/gtest.h>

#include "evolve/variation/flow.hpp"
#include "evolve/variation/variation.hpp"
#include "hsm/formats/notation.hpp"

namespace evochart::evolve {
namespace {

TEST(SequencesInVariation, AChartDeclaresExactlyThoseThatItUses) {
  const std::vector<hsm::Sequence> offered = {{"p", {"a", "a"}}, {"q", {"a", "b"}}};
  const sim::Palette palette =
      sim::with_sequences({.events = {{"a"}, {"b"}}, .actions = {{"act"}}}, offered);
  const Space space{palette, {.states = 5, .transitions = 5}};
  std::vector<int> times_with(offered.size() + 1);
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    sim::Random random(seed, sim::Purpose::breeding, 0, 0);
    hsm::Chart chart = random_chart(space, random);
    for (int step = 0; step < 50; ++step) {
      std::vector<hsm::Sequence> used = offered;
      std::erase_if(used, [&](const hsm::Sequence& sequence) {
        return std::ranges::count(chart.transitions(), std::vector{sequence.name},
                                  &hsm::Transition::events) == 0;
      });
      ASSERT_TRUE(std::ranges::equal(chart.sequences(), used)) << hsm::write_notation(chart);
      ++times_with[used.size()];
      const Operator& mutation = operators()[random.below(operators().size())];
      if (const auto mutant = mutation.apply(chart, space, random)) chart = mutant->chart;
    }
  }
  EXPECT_GT(std::ranges::min(times_with), 50);
}

TEST(SequencesInVariation, StayDeclaredUnderEveryFormOfTheWildcard) {
  for (const char* wildcard : {"*", ".*"}) {
    hsm::Draft draft = hsm::read_notation("A:\n- sequence s = r\n- e >> A").draft();
    draft.transitions.front().events = {wildcard};
    sim::declare_sequences({}, draft);
    EXPECT_EQ(draft.sequences.size(), 1U) << wildcard;
  }
}

TEST(SequencesInVariation, ARingThroughASequenceIsSeenAsALoop) {
  EXPECT_TRUE(variation::may_add_loop(hsm::read_notation("A:\n- a / raise r"),
                                      hsm::read_notation("A:\n- sequence s = r\n- s / raise r")));
}

}  // namespace
}  // namespace evochart::evolve
