// Charts with as many senses and numbers as are allowed. Work that grew with the square of their
// count would take minutes here.
#include <set>

#include <fmt/format.h>

#include "hsm/analysis/unknowns.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/formats/notation/rewriter.hpp"
#include "tests/hsm/chart_support.hpp"

namespace evochart::hsm::support {
namespace {

Unknowns::Question whether_below(Unknowns& unknowns, const std::string& sense, std::int64_t limit) {
  return unknowns.question_for(
      compose::binary(Expression::Kind::less, compose::sense(sense), compose::integer(limit)));
}

TEST(ManyNumbers, EachCaseOfASensesThresholdsIsOneIntervalInWhateverOrderTheyAreAsked) {
  Unknowns unknowns;
  for (int round = 0; round < 2; ++round) {
    std::multiset<std::string> cases;
    do {
      std::string answers = "????";
      for (const std::size_t limit : {2U, 0U, 3U, 1U}) {
        const auto question = whether_below(unknowns, "x", static_cast<std::int64_t>(limit));
        answers[limit] = unknowns.ask(question) ? 'y' : 'n';
      }
      cases.insert(answers);
    } while (unknowns.next_case());
    EXPECT_THAT(cases, testing::ElementsAre("nnnn", "nnny", "nnyy", "nyyy", "yyyy"));
    unknowns.ask(whether_below(unknowns, "x", 3));
    unknowns.forget();
  }
}

TEST(ManyNumbers, OneSensesAnswerSaysNothingOfAnothers) {
  Unknowns unknowns;
  for (std::size_t i = 0; i < max_names; ++i) {
    ASSERT_FALSE(unknowns.ask(whether_below(unknowns, std::to_string(i), 1)));
  }
  EXPECT_TRUE(unknowns.next_case());
}

TEST(ManyNumbers, AreRewrittenInPlace) {
  std::string text = "R:\n";
  for (std::size_t i = 0; i < max_names; ++i) {
    text += fmt::format(" - sense s{0} # kept\n - number n{0} = 1\n", i);
  }
  Draft draft = read_notation(text).draft();
  draft.numbers.back().value = 2;
  std::string expected = text;
  expected[expected.size() - 2] = '2';
  EXPECT_TRUE(rewrite_notation(text, Chart(std::move(draft))) == expected);
}

}  // namespace
}  // namespace evochart::hsm::support
