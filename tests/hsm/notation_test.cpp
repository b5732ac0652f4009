#include "hsm/evaluate.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "tests/hsm/chart_support.hpp"

namespace evochart::hsm::support {
namespace {

std::string notation_error(const std::string& text) {
  return error_of([&] { read_notation(text, "f"); });
}

TEST(Notation, WritesEveryPartAsItIsRead) {
  const std::string text = R"(Top:
  - var n = -1
  - var "two words"
  - init / hello >> X, Yé
  - entry / raise a.b, send c after 5 as bell, cancel bell, log "a \"b\"\n" as note
  - exit / if [n > 0] { n = n - 1, "if" } else if [g] {} else { x, y }
  - do stand
  - do crouch on posture
  - door.*, "exit", * [!(g || In(X))] / x >> "No. 1" (external)
  - after 3 [g] (internal)
  - [g] >> H
  - always / x
  - e / n = n (external)
  "No. 1": final
  H: deep history
    - init >> P
  P: parallel
    X:
    Yé:
)";
  EXPECT_EQ(write_notation(read_notation(text)), text);
}

TEST(Notation, LeavesOutAnInitThatNamesTheFirstChild) {
  EXPECT_EQ(write_notation(read_notation("T:\n- init >> A\n A:\n B:")), "T:\n  A:\n  B:\n");
}

TEST(Notation, ReadsChartsAsPeopleTypeThem) {
  const Chart clean = read_notation("T:\n  A:\n    - e [g] / x >> B\n  B:\n");
  for (const char* typed : {
           "T:\n\tA:\n\t\t- e [g] / x >> B\n\tB:",
           "  T:  # root\n\n     A :\n-e[g]/x>>B#c\n # note\n     B:  ",
           "T:\n A:\n  - e [is g] / x() >> B.\n B:",
           "T:\n A:\n  - e is [g()] / x >> B (local);\n B:",
           "T:\n A:\n  - e is g >> B / x\n B:",
           "T:\n\u00A0A:\n  \u2013 e\u00A0[g] / 'x' >> \u201CB\u201D\n B:",
       }) {
    EXPECT_EQ(read_notation(typed), clean) << typed;
  }
}

TEST(Notation, GivesADashLineToTheNearestNameAbove) {
  const Chart chart = read_notation("T:\n  A:\n    B:\n  - e >> A");
  EXPECT_EQ(chart.transition(0).source, chart.find_state("B"));
}

TEST(Notation, TakesABuiltInVerbWithNoNameAfterItAsTheHosts) {
  EXPECT_EQ(joined(play(read_notation("T:\n- entry / log, send(), cancel"), {})[0].actions),
            "log send cancel");
}

TEST(Notation, ErrorsGiveLineColumnAndMend) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"# nothing", "f:1: the chart is empty"},
      {"- e >> A", "f:1:3: a '-' line needs a state above it"},
      {"T:\n Hunt:\n - é >> Hnut", "f:3:9: unknown state 'Hnut'; did you mean 'Hunt'?"},
      {"T:\n A:\n A:", "f:3:2: there is already a state named 'A', on line 2"},
      {"T:\nU:", "f:2:1: 'U' lies outside the root 'T'"},
      {"T:\n    A:\n  B:", "f:3:3: 'B' lines up with no state above it"},
      {"T:\n    A:\n\tB:", "f:3:2: 'B' nests differently with different tab widths"},
      {"T:\n A", "f:2:3: expected ':' after a state's name"},
      {"T: paralel", "f:1:4: unknown kind of state 'paralel'; did you mean 'parallel'?"},
      {"T:\n- e -> T", "f:2:5: the arrow to a target is written '>>'"},
      {"T:\n- ann seen >> T", "f:2:7: expected the form"},
      {"T:\n- ann-seen >> T", "f:2:6: unexpected '-'"},
      {"T:\n- e >>", "f:2:7: expected a target state"},
      {"T:\n- e [g >> T", "f:2:8: expected an operator or ']'"},
      {"T:\n- e [else] >> T", "f:2:6: 'else' is no guard"},
      {"T:\n- e >> T (outer)", "f:2:11: expected local, external or internal"},
      {"T:\n- exit >> T", "f:2:8: expected '/' and actions"},
      {"T:\n- after 0 >> T", "f:2:9: a timer needs at least 1 tick"},
      {"T:\n- after 1.5 >> T",
       "f:2:9: expected a whole number of ticks, or seconds as in 1.5s, but"},
      {"T:\n- after 2000000001", "f:2:9: a delay may be at most"},
      {"T:\n- \"e >> T", "f:2:3: this quote is never closed"},
      {"T:\n- \"\\q\"", "f:2:3: unknown escape"},
      {"T:\n- init >> A\n- init >> A\n A:", "f:3:3: 'T' already has an 'init'"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(notation_error(text), ::testing::StartsWith(message));
  }
}

TEST(Notation, RefusesInputPastItsLimits) {
  for (const std::string& item :
       {"[" + repeated("(", 50'000), "[" + repeated("!", 50'000), "[" + repeated("not ", 50'000),
        "[" + repeated("1+", 50'000), "e / " + repeated("if [g] {", 50'000),
        "e / " + repeated("if [g] {} else ", 50'000)}) {
    EXPECT_THAT(notation_error("T:\n- " + item), ::testing::HasSubstr("nest at most 100 deep"));
  }
  EXPECT_EQ(notation_error("T:\n- e / " + repeated("a,", max_words / 2)),
            "f:2: a chart may hold at most 2000000 words and signs");
  std::string events = "T:\n- e";
  for (std::size_t i = 0; i < max_names; ++i) events += ", e" + std::to_string(max_names + i);
  EXPECT_EQ(notation_error(events), "f:2:3: a chart may have at most 100000 names of one kind");
  std::string deep;
  for (std::size_t i = 0; i < 200; ++i) deep += repeated(" ", i) + std::to_string(i) + ":\n";
  EXPECT_EQ(notation_error(deep), "f:102:102: states may nest at most 100 deep");
  EXPECT_THAT(notation_error("T:\n" + repeated("- e\n", max_transitions + 1)),
              ::testing::StartsWith("f:100002:3: a chart may have at most"));
}

TEST(Expression, HasThePrecedenceOfC) {
  const std::vector<std::pair<std::string, std::int64_t>> cases = {
      {"1 + 2 * 3", 7},
      {"(1 + 2) * 3", 9},
      {"7 - 2 - 1", 4},
      {"2-1", 1},
      {"- -2", 2},
      {"1 || 0 && 0", 1},
      {"true or false and false", 1},
      {"!2 == 1", 0},
      {"not 2 == 1", 1},
      {"0 == 1 < 0", 1},
      {"2 === 2 && 2 !== 3", 1},
      {"9223372036854775807 + 1 < 0", 1}};
  for (const auto& [text, value] : cases) {
    EXPECT_EQ(evaluate(read_expression(text), [](const Expression&) { return 0; }), value) << text;
  }
}

TEST(Expression, IsWrittenWithOnlyTheBracketsItNeeds) {
  EXPECT_EQ(write_expression(read_expression("((a) and (not b)) or (n-(m-1) >= -(2))")),
            "a && !b || n - (m - 1) >= -(2)");
  const std::string deepest = repeated("-(", max_depth) + "1" + repeated(")", max_depth);
  EXPECT_EQ(write_expression(read_expression(deepest)), deepest);
}

TEST(Expression, RefusesAScriptsStringsAndNumbersPast64Bits) {
  EXPECT_EQ(read_expression("In('A')", {}, Quotes::refused).name, "A");
  EXPECT_THROW(read_expression("x == 'a'", {}, Quotes::refused), InputError);
  EXPECT_THROW(read_expression("9223372036854775808"), InputError);
}

}  // namespace
}  // namespace evochart::hsm::support
