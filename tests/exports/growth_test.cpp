// An export grows about as its chart does, or stops at a bound and says so.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "hsm/formats/notation.hpp"
#include "hsm/formats/xstate/xstate.hpp"
#include "tests/exports/code_trial.hpp"
#include "tests/exports/shapes.hpp"

namespace evochart::exports {
namespace {

TEST(GeneratedCode, FourTimesTheChartTakesUnderSixTimesTheCode) {
  const auto size_of = [](const std::string& notation) {
    const std::string text = exported("cpp", hsm::read_notation(notation));
    return std::ranges::count(text, ';') + std::ranges::count(text, ':');
  };
  const auto small = shapes(24);
  for (const auto& [name, notation] : shapes(96)) {
    EXPECT_LT(size_of(notation), 6 * size_of(small.at(name))) << name;
  }
}

TEST(XState, RegionsRepeatOnlySoManyTransitionsAndThenANoteTellsOfTheDifference) {
  const auto notes_with = [](int regions) {
    std::string above = "R: parallel\n";
    std::string inside;
    for (int i = 0; i < regions; ++i) {
      above += fmt::format(" - e{} / a\n", i);
      inside += fmt::format(" G{0}:\n  - e{0} / b\n", i);
    }
    hsm::Notes notes;
    EXPECT_LT(hsm::write_xstate(hsm::read_notation(above + inside), notes).size(), 200'000U);
    return notes;
  };
  const auto tells = testing::Contains(testing::HasSubstr("does not offer an event"));
  EXPECT_THAT(notes_with(10), testing::Not(tells));
  EXPECT_THAT(notes_with(300), tells);
}

TEST(XState, TooManyCopiesOfLocalTransitionsAreRefusedByTheirCause) {
  const auto chart_with = [](std::string_view kind) {
    std::string notation = "R:\n";
    for (int i = 0; i < 1100; ++i) notation += fmt::format(" - e{} >> S99 {}\n", i, kind);
    for (std::size_t i = 1; i < 100; ++i)
      notation += fmt::format("{}S{}:\n", std::string(i, ' '), i);
    return hsm::read_notation(notation);
  };
  EXPECT_THAT([&] { exported("xstate", chart_with("")); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("mark some (internal)")));
  EXPECT_THAT(exported("xstate", chart_with("(internal)")), testing::HasSubstr("e1099"));
}

}  // namespace
}  // namespace evochart::exports
