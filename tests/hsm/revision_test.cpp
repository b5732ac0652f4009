// A designer's edits, judged by the text that they leave.
#include "hsm/edit/revision.hpp"

#include <filesystem>

#include "hsm/formats/notation/rewriter.hpp"
#include "tests/hsm/chart_support.hpp"

namespace evochart::hsm {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Revising : public testing::Test {
 protected:
  void start(std::string text) {
    text_ = std::move(text);
    chart_ = read_notation(text_);
  }
  void start_with_bob() { start(read_file("configs/charts/bob.chart")); }
  const Chart& chart() const { return *chart_; }
  StateId id(const std::string& name) const { return require_state(chart(), name); }
  std::vector<StateId> ids(const std::vector<std::string>& names) const {
    std::vector<StateId> found;
    found.reserve(names.size());
    for (const std::string& name : names) found.push_back(id(name));
    return found;
  }
  const std::string& text() const { return text_; }
  const std::string& take(const Revision& revision, const NewNames& new_names = {}) {
    start(rewrite_notation(text_, revision.chart, new_names));
    EXPECT_EQ(chart(), revision.chart);
    return text_;
  }
  /// The text as it is now, with one passage replaced.
  std::string with(const std::string& was, const std::string& is) const {
    std::string changed = text_;
    return changed.replace(changed.find(was), was.size(), is);
  }
  static auto refused(const std::string& part) {
    return testing::ThrowsMessage<InputError>(HasSubstr(part));
  }

 private:
  std::string text_;
  std::optional<Chart> chart_;
};

TEST_F(Revising, NewStatesAreNamedAfterTheirActivityOrKind) {
  start("R:\n");
  for (int i = 0; i < 2; ++i) take(revise::add_state(chart(), root, {.activities = {{"go_on"}}}));
  take(revise::add_state(chart(), id("GoOn"), {}));
  take(revise::add_state(chart(), root, {.kind = StateKind::final}));
  EXPECT_EQ(take(revise::add_state(chart(), root, {.kind = StateKind::deep_history})),
            "R:\n  GoOn:\n    - do go_on\n    State:\n  GoOn2:\n    - do go_on\n  Done: final\n"
            "  History: deep history\n    - init >> GoOn\n");
}

TEST_F(Revising, AStateAddedToAParallelOneGetsARegionOfItsOwn) {
  start("R:\n  - init / go >> B\n  A:\n  B:\n");
  EXPECT_THAT(revise::add_region(chart(), root).states, ElementsAre("Region2"));
  take(revise::add_region(chart(), root));
  EXPECT_EQ(take(revise::add_state(chart(), root, {.name = "C"})),
            "R: parallel\n  Region:\n    - init / go >> B\n    A:\n    B:\n  Region2:\n"
            "  Region3:\n    C:\n");
}

TEST_F(Revising, DissolvingTheLastRegionUndoesAddingOne) {
  const std::string flat = "R:\n  - init >> B\n  A:  # a\n  B:\n";
  start(flat);
  take(revise::add_region(chart(), root));
  EXPECT_THAT([&] { revise::dissolve(chart(), id("Region")); }, refused("active at once"));
  take(revise::remove_states(chart(), ids({"Region2"})));
  EXPECT_EQ(take(revise::dissolve(chart(), id("Region"))), flat);
}

TEST_F(Revising, EnclosingTheDefaultMakesTheGroupTheDefault) {
  start(
      "R:\n\t- init >> C # start\n\tA:\n\n\t# About B.\n\tB:\n\t\t- x>>C\n\t\t# - y >> A\n\tC:\n");
  EXPECT_EQ(take(revise::enclose(chart(), ids({"C", "B"}))),
            "R:\n\t- init >> Group # start\n\tA:\n\n\tGroup:\n\t\t- init >> C\n\t\t# About B.\n"
            "\t\tB:\n\t\t\t- x>>C\n\t\t\t# - y >> A\n\t\tC:\n");
}

TEST_F(Revising, EnclosedRegionsStayActiveTogether) {
  start("R: parallel\n    A:\n    B:\n    C:");
  EXPECT_EQ(take(revise::enclose(chart(), ids({"A", "C"}))),
            "R: parallel\n    Group: parallel\n        A:\n        C:\n    B:");
}

TEST_F(Revising, DissolvingHandsDownWhatTheParentDid) {
  start(R"(R:
  - x [In(P)] >> P
  P:
    - init >> B
    - do walk
    - y >> R  # out
    A:
      - y >> B
      - do run
    B:
)");
  EXPECT_EQ(take(revise::dissolve(chart(), id("P"))), R"(R:
  - init >> B
  - x [In(A) || In(B)] >> B
  A:
    - y >> B
    - do run
  B:
    - do walk
    - y >> R  # out
)");
}

TEST_F(Revising, AMovedStateTakesItsCommentsAlong) {
  start_with_bob();
  const std::string search =
      "  Search:                       # where she was last seen\n    - do search\n"
      "    - ann_seen >> Hunt\n    - arrived >> Alert\n";
  const std::string expected =
      with(search,
           "    Search:                     # where she was last seen\n      - do search\n"
           "      - ann_seen >> Hunt\n      - arrived >> Alert\n");
  EXPECT_EQ(take(revise::move(chart(), ids({"Search"}), id("Hunt"))), expected);
}

TEST_F(Revising, MovingTheDefaultDeeperKeepsTheStart) {
  start("R:\n  A:\n  B:\n  C:\n");
  EXPECT_EQ(take(revise::move(chart(), ids({"A"}), id("C"))),
            "R:\n  - init >> C\n  B:\n  C:\n    A:\n");
  EXPECT_EQ(take(revise::move(chart(), ids({"A"}), root)), "R:\n  - init >> C\n  B:\n  C:\n  A:\n");
}

TEST_F(Revising, ANewDefaultOverrulesADeepOneAbove) {
  start("R:\n  - init >> A\n  P:\n    A:\n    B:\n");
  EXPECT_EQ(take(revise::set_default(chart(), id("B"))),
            "R:\n  - init >> P\n  P:\n    - init >> B\n    A:\n    B:\n");
}

TEST_F(Revising, ARenameFollowsIntoAllThatNamesTheState) {
  start(R"(R:
  - sequence s = a, done.state.B
  - init >> B
  - entry / hello()
  - entry / raise done.state.B
  - done.state.B [In(B)] >> B  # "B"
  - other>>A;
  A:
  B:  # mine
)");
  EXPECT_EQ(take(revise::rename(chart(), id("B"), "Bé"), {{"B", "Bé"}}), R"(R:
  - sequence s = a, done.state.Bé
  - init >> Bé
  - entry / hello()
  - entry / raise done.state.Bé
  - done.state.Bé [In(Bé)] >> Bé  # "B"
  - other>>A;
  A:
  Bé:  # mine
)");
}

TEST_F(Revising, DeletingAStateKeepsDeclarationsAndHeadingsButNotItsOwnComments) {
  start("R:\n  - done.state.B >> A\n  A:\n\n  # Combat\n\n  # About B.\n  B:\n    - var n\n  C:\n");
  EXPECT_EQ(take(revise::remove_states(chart(), ids({"B"}))),
            "R:\n  - var n\n  A:\n\n  # Combat\n\n  C:\n");
}

TEST_F(Revising, AChangedTransitionKeepsItsCommentInItsColumn) {
  start_with_bob();
  const std::string expected = with("shot >> Flee               ", "after 5 [!a] / b >> Hunt   ");
  EXPECT_EQ(take(revise::change_transition(
                chart(), 0, {.targets = ids({"Hunt"}), .after = 5, .guard = "!a", .actions = "b"})),
            expected);
}

TEST_F(Revising, TransitionsCarryTheirCommentsToAnotherPlaceOrState) {
  start("R:\n  A:\n    # first\n    - a >> B\n    - do x\n    - b >> B # second\n  B:\n");
  EXPECT_EQ(take(revise::reorder(chart(), 1, true)),
            "R:\n  A:\n    - b >> B # second\n    - do x\n    # first\n    - a >> B\n  B:\n");
  const Revision moved = revise::change_transition(chart(), 0, {.source = id("B")});
  EXPECT_EQ(moved.transition, 1);
  EXPECT_EQ(take(moved),
            "R:\n  A:\n    - do x\n    # first\n    - a >> B\n  B:\n    - b >> B # second\n");
}

TEST_F(Revising, AGuardedTransitionGoesWhereItGetsItsTurn) {
  start("R:\n- a / x\n- b / y\n");
  const Revision added =
      revise::connect(chart(), {.source = root, .events = {{std::string("b")}}, .guard = "g"});
  EXPECT_EQ(added.transition, 1);
  EXPECT_EQ(take(added), "R:\n- a / x\n- b [g]\n- b / y\n");
}

TEST_F(Revising, AnArrowFromAHistoryStateSetsItsDefault) {
  start("R:\n  H: history\n  A:\n  B:\n");
  EXPECT_EQ(take(revise::connect(chart(), {.source = id("H"), .targets = ids({"B"})})),
            "R:\n  H: history\n    - init >> B\n  A:\n  B:\n");
}

TEST_F(Revising, OnlyTheActionLinesThatDifferChange) {
  start("R:\n  - entry / a() # 1\n  - entry / b # 2\n  - entry / c;\n  - exit / d # 3\n");
  EXPECT_EQ(take(revise::set_actions(chart(), root, "a, x, y, c", " ")),
            "R:\n  - entry / a() # 1\n  - entry / x, y # 2\n  - entry / c;\n");
}

TEST_F(Revising, WhatCannotBeDoneIsRefusedWithItsCause) {
  start("R:\n  P:\n    H: history\n    A:\n      - x >> F\n  F: final\n  Q: parallel\n    B:\n");
  const Chart& it = chart();
  EXPECT_THAT([&] { revise::remove_states(it, ids({"A", "R"})); }, refused("it is the root"));
  EXPECT_THAT([&] { revise::remove_states(it, {}); }, refused("choose the states"));
  EXPECT_THAT([&] { revise::move(it, ids({"P"}), id("A")); }, refused("inside itself"));
  EXPECT_THAT([&] { revise::move(it, ids({"A"}), id("P")); }, refused("A is already in P"));
  EXPECT_THAT([&] { revise::move(it, ids({"A"}), root); }, refused("history state 'H'"));
  EXPECT_THAT([&] { revise::add_state(it, id("F"), {}); }, refused("cannot hold others"));
  EXPECT_THAT([&] { revise::add_state(it, root, {.name = "A"}); }, refused("already a state"));
  EXPECT_THAT([&] { revise::enclose(it, ids({"A", "F"})); }, refused("only siblings"));
  EXPECT_THAT([&] { revise::dissolve(it, id("A")); }, refused("no states to lift"));
  EXPECT_THAT([&] { revise::set_default(it, id("B")); }, refused("has no default"));
  EXPECT_THAT([&] { revise::rename(it, id("A"), "B"); }, refused("already a state"));
  EXPECT_THAT([&] { revise::rename(it, id("A"), " "); }, refused("needs a name"));
  EXPECT_THAT([&] { revise::connect(it, {.source = id("F")}); },
              refused("cannot have transitions"));
  EXPECT_THAT([&] { revise::change_transition(it, 0, {.guard = "a &&"}); }, refused("the guard"));
  EXPECT_THAT([&] { revise::reorder(it, 0, false); }, refused("already tried last"));
  EXPECT_THAT([&] { revise::remove_transition(it, 1); }, refused("no such transition"));
  EXPECT_THAT([&] { id("Z"); }, refused("no state named 'Z'"));
}

TEST_F(Revising, EnclosingAndDissolvingGivesEveryShippedTextBack) {
  // A line that grows may push its comment out of its column.
  const auto unaligned = [](std::string text) {
    for (std::size_t at = 0; (at = text.find("  #")) != std::string::npos;) text.erase(at, 1);
    return text;
  };
  for (const auto& file : std::filesystem::directory_iterator("configs/charts")) {
    const std::string original = read_file(file.path());
    start(original);
    for (StateId each = 1; each < chart().states().size(); ++each) {
      if (chart().state(each).is_history()) continue;
      EXPECT_THAT(take(revise::enclose(chart(), {&each, 1})), Not(original));
      ASSERT_EQ(unaligned(take(revise::dissolve(chart(), id("Group")))), unaligned(original));
    }
  }
}

}  // namespace
}  // namespace evochart::hsm
