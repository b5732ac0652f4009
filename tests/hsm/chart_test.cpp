#include "hsm/analysis/hash.hpp"
#include "tests/hsm/chart_support.hpp"

namespace evochart::hsm::support {
namespace {

TEST(Chart, RefusesWhatIsNoStatechart) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"T: final", "f:1:1: 'T' is the root"},
      {"T:\n F: final\n  A:", "f:2:2: 'F' is a final state, and cannot have children"},
      {"T:\n F: final\n - e >> T", "cannot have transitions"},
      {"T: parallel\n F: final", "cannot be a region"},
      {"T:\n H: history", "holds only history states"},
      {"T:\n A:\n H: history\n - do x", "never active"},
      {"T:\n A:\n H: history\n - init >> H", "cycle of defaults"},
      {"T: parallel\n- init >> A\n A:", "has no default child"},
      {"T:\n A:\n - init >> B\n  X:\n B:", "must lie inside 'A'"},
      {"T:\n- e >> A, B\n A:\n B:", "f:2:3: 'A' and 'B' cannot be entered together"},
      {"T:\n- e / n = 1", "f:2:7: unknown variable 'n'"},
      {"T:\n- var n\n- var n", "f:3:3: there is already a variable named 'n'"},
      {"Top:\n- e [In(Tpo)]", "f:2:3: unknown state 'Tpo'; did you mean 'Top'?"},
      {"T:\n- do x\n- do x on y", "f:3:6: the activity 'x' is on two channels"},
      {"\"\":", "a state needs a name"},
  };
  for (const auto& each_case : cases) {
    EXPECT_THAT(error_of([&] { read_notation(each_case.first, "f"); }),
                ::testing::HasSubstr(each_case.second));
  }
}

TEST(Chart, RefusesADraftWhoseIdsMakeNoTree) {
  Draft draft = read_notation("T:\n A:\n  B:").draft();
  draft.states[1].parent = 2;
  EXPECT_THAT(error_of([&] { Chart{draft}; }), ::testing::HasSubstr("form a cycle"));
  draft.states[1].parent = 7;
  EXPECT_THAT(error_of([&] { Chart{draft}; }), ::testing::HasSubstr("no state has id 7"));
}

TEST(Chart, TakesAnActionInsideAsManyBranchesAsMayNest) {
  const std::string action = repeated("if [g] { ", max_depth) + "act" + repeated(" }", max_depth);
  const Chart deepest = read_notation("T:\n- entry / " + action);
  EXPECT_EQ(deepest.index().actions.size(), 1U);

  Draft draft = deepest.draft();
  std::vector<Action>& entry = draft.states[root].entry;
  entry = {{.kind = Action::Kind::branch, .value = Expression{}, .then_actions = entry}};
  EXPECT_THAT(error_of([&] { Chart{draft}; }), ::testing::HasSubstr("nest at most 100 deep"));
}

TEST(Chart, ClearsMembersThatAKindDoesNotUse) {
  const Chart chart = read_notation("T:\n- e [true && g] / act");
  Draft draft = chart.draft();
  Transition& transition = draft.transitions[0];
  transition.actions[0].text = "left over";
  transition.actions[0].delay = 3;
  transition.guard->name = "left over";
  transition.guard->operands[0].value = 5;
  EXPECT_EQ(Chart(draft), chart);
}

TEST(BehaviourHash, IgnoresStateNamesAndNothingElse) {
  const auto hash = [](const char* text) { return behaviour_hash(read_notation(text)); };
  const std::uint64_t base = hash("T:\n A:\n - e [In(B)] >> B\n B:");
  EXPECT_EQ(base, hash("X:\n Y:\n - e [In(Z)] >> Z\n Z:"));
  for (const char* other :
       {"T:\n A:\n - f [In(B)] >> B\n B:", "T:\n A:\n - e [In(A)] >> B\n B:",
        "T:\n A:\n - e [In(B)] >> A\n B:", "T:\n A:\n - e [In(B)] >> B (external)\n B:",
        "T:\n A:\n - e [In(B)] / x >> B\n B:", "T:\n A:\n - e [In(B)] >> B\n  B:",
        "T:\n A:\n - e [In(B)] >> B\n B: final", "T:\n A:\n - e [In(B)] >> B\n B:\n - do x",
        "T:\n- init >> B\n A:\n - e [In(B)] >> B\n B:"}) {
    EXPECT_NE(base, hash(other)) << other;
  }
}

}  // namespace
}  // namespace evochart::hsm::support
