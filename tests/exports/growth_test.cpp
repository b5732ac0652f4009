// An export grows about as its chart does, or stops at a bound and says so.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/formats.hpp"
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

TEST(GeneratedCode, HoldsOnlyTheMachineryThatItsChartUses) {
  const hsm::Chart chart = hsm::read_notation("A:\n  B:\n    - go >> C\n  C:\n");
  for (const std::string format : {"cpp", "csharp", "gdscript", "python"}) {
    const std::string text = hsm::lower_case(exported(format, chart));
    for (const char* word :
         {"timer", "history", "choice", "chosen", "raise_", "raiseevent", "raised_", "delayed",
          "activity", "region_of", "regionof", "sense", "seconds", "enter_b", "exit_", "offer"}) {
      // In Python every chart's `step` gives an activity.
      if (format == "python" && word == std::string_view("activity")) continue;
      EXPECT_EQ(text.find(word), std::string::npos) << format << " has " << word;
    }
  }
}

TEST(GeneratedCode, NeedsTheDeclarationsThatAWorldWouldGive) {
  for (const char* format : {"cpp", "csharp", "gdscript", "python"}) {
    const auto refuses = [&](const char* notation, const char* words) {
      EXPECT_THAT([&] { exported(format, hsm::read_notation(notation)); },
                  testing::ThrowsMessage<InputError>(testing::HasSubstr(words)));
    };
    refuses("A:\n  - after 1s >> A\n", "tick");
    refuses("A:\n  - when far < 2.5 >> A\n", "unknown sense 'far'");
  }
}

TEST(GeneratedCode, AnActivitysArgumentsAreBoundedOverAllItsStates) {
  const auto chart_with = [](std::size_t count) {
    std::string notation = "R:\n";
    for (std::size_t i = 0; i < count; ++i)
      notation += fmt::format(" S{0}:\n  - do go(p{0} = 1)\n", i);
    return hsm::read_notation(notation);
  };
  EXPECT_THAT(exported("csharp", chart_with(hsm::max_arguments)),
              testing::HasSubstr("double? p99"));
  EXPECT_THAT([&] { exported("csharp", chart_with(hsm::max_arguments + 1)); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("at most 100 arguments")));
}

TEST(GeneratedCode, NotesADelayThatWouldNotFollowItsNumber) {
  hsm::Notes notes;
  hsm::format_named("cpp").write(hsm::read_notation(R"(A:
  - number shared = 3
  - number alone = 4
  - number zero = 0
  - after shared [g] / a
  - after 3 / send e after zero
  - after alone / b
)"),
                                 notes);
  EXPECT_THAT(notes,
              testing::ElementsAre(testing::HasSubstr("'shared'"), testing::HasSubstr("'zero'")));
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
