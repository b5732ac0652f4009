#include <random>

#include "hsm/builder.hpp"
#include "hsm/formats/json/json.hpp"
#include "tests/hsm/chart_support.hpp"

namespace evochart::hsm::support {
namespace {

using testing::HasSubstr;

std::string actions_on(const std::string& notation, const std::vector<std::string>& inputs) {
  return each(play(read_chart(notation, "a.chart"), inputs), &TraceEntry::actions);
}

// Whether the last input completes the sequence, by reading back through all the inputs.
bool naively_completed(const Sequence& sequence, std::vector<std::string> inputs) {
  const auto foreign = [&](const std::string& event) {
    return std::ranges::count(sequence.events, event) == 0;
  };
  if (foreign(inputs.back())) return false;
  std::erase_if(inputs, foreign);
  return inputs.size() >= sequence.events.size() &&
         std::equal(sequence.events.rbegin(), sequence.events.rend(), inputs.rbegin());
}

TEST(DeclaredSequences, AreRaisedExactlyWhenANaiveMatcherFindsThem) {
  std::mt19937_64 random(1);
  const auto letter = [&](std::uint64_t count) { return std::string(1, "abcd"[random() % count]); };
  std::size_t completions = 0;
  for (int round = 0; round < 100; ++round) {
    Builder builder("Top");
    for (const char* name : {"p", "q", "r"}) {
      std::vector<std::string> events(1 + random() % 6);
      for (std::string& event : events) event = letter(3);
      builder.sequence(name, events).on(name).run(name);
    }
    const Chart chart = builder.build();
    std::vector<std::string> inputs(60);
    for (std::string& input : inputs) input = letter(4);
    const std::vector<TraceEntry> entries = play(chart, inputs);
    for (; !inputs.empty(); inputs.pop_back()) {
      std::vector<std::string> expected;
      for (const Sequence& sequence : chart.sequences()) {
        if (naively_completed(sequence, inputs)) expected.push_back(sequence.name);
      }
      ASSERT_EQ(entries[inputs.size()].actions, expected) << write_notation(chart);
      completions += expected.size();
    }
  }
  EXPECT_GT(completions, 1000);
}

TEST(DeclaredSequences, OverlapAndSkipOtherEventsAndTime) {
  EXPECT_EQ(actions_on("A:\n- sequence s = f, f\n- s / hit", {"f", "x", "+9", "f", "f"}),
            " |  |  |  | hit | hit");
}

TEST(DeclaredSequences, ComeAfterTheLastEventsOwnStepAndWhatItRaised) {
  EXPECT_EQ(actions_on("A:\n- sequence s = e\n- s / third\n- e / first, raise r, send x\n"
                       "- r / second\n- x / fourth",
                       {"e"}),
            " | first second third fourth");
}

TEST(DeclaredSequences, HearRaisedDelayedAndDottedEvents) {
  EXPECT_EQ(actions_on("A:\n- sequence s = door, r, late\n- s / hit\n"
                       "- go / raise r, send late after 2",
                       {"door.open", "go", "+2"}),
            " |  |  | hit");
}

TEST(DeclaredSequences, ReadTheSameFromNotationJsonAndCode) {
  const std::string notation = "A:\n  - sequence under_fire = noise, \"sequence\", shot\n";
  Builder builder("A");
  const Chart chart = builder.sequence("under_fire", {"noise", "sequence", "shot"}).build();
  EXPECT_EQ(write_notation(chart), notation);
  EXPECT_EQ(read_chart(notation, "a.chart"), chart);
  EXPECT_EQ(read_chart(R"({"format": "evochart", "version": 1, "root": {"name": "A"}, "sequences":
                           [{"name": "under_fire", "events": ["noise", "sequence", "shot"]}]})",
                       "a.json"),
            chart);
}

TEST(DeclaredSequences, ThatAreEmptyDoubledOrNestedAreRefusedWithTheirLine) {
  for (const char* lines : {"\n- sequence s =", "\n- sequence s a, b", "\n- sequence s = a b",
                            "- sequence s = a\n- sequence s = b", "\n- sequence s = a, s",
                            "- sequence s = a\n- sequence t = s", "\n- sequence s = \"*\""}) {
    EXPECT_THAT(error_of([&] { read_chart(std::string("A:\n") + lines, "a.chart"); }),
                HasSubstr("a.chart:3:"))
        << lines;
  }
}

}  // namespace
}  // namespace evochart::hsm::support
