// A quick test that rejects cuts (cuts.hpp) which plainly change a chart's behaviour.
//
// Most cuts do, and building the cut chart for a proof takes time in proportion to its size. In a
// chart with no parallel or history state, the active leaf determines the whole configuration. So
// the chart can be stepped with and without the cut, from the first leaf where that matters, with
// nothing built. In other charts no cut is rejected.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hsm/analysis/analysis.hpp"
#include "hsm/simplify/cuts.hpp"

namespace evochart::hsm {

/// Takes a chart that is_provable(). Its work, as hsm/analysis/work.hpp counts it, is taken from
/// `budget`.
class CutScreen {
 public:
  CutScreen(Chart chart, const OutsideEvents& events, std::int64_t& budget);

  /// True only if prove_equivalent() would fail on the chart and the result of the cut.
  bool rules_out(const Cut& cut);

 private:
  /// An event, and the one value that all of the host's guards have.
  struct Input {
    EventId event = any_event;
    bool guards = false;
  };

  bool has_work() const { return budget_ > stop_at_; }
  void visit_leaves();
  StateId first_leaf_touched(const Cut& cut) const;
  bool differs_from(StateId leaf, const Cut& cut);

  const std::vector<TransitionId>& winners_in(StateId leaf);
  TransitionId winner(StateId leaf, Input input, const Cut* cut);
  bool may_change(const Cut& cut, Input input, TransitionId usual) const;
  bool is_enabled(TransitionId id, StateId leaf, Input input, const Cut* cut) const;
  StateId leaf_after(TransitionId id, StateId leaf) const;
  bool call_the_same(TransitionId a, TransitionId b) const;
  std::uint64_t doing(StateId leaf, const Cut* cut);

  Chart chart_;
  std::int64_t& budget_;
  std::int64_t stop_at_ = 0;
  std::vector<Input> inputs_;
  /// Whether only transitions have actions, so that a step's are those of its transition.
  bool states_are_silent_ = true;
  // By state.
  std::vector<std::int64_t> work_to_offer_;
  std::vector<StateId> default_leaf_;
  std::vector<std::vector<TransitionId>> winners_;  // and input; filled when first asked for
  std::vector<StateId> first_leaf_;   // in which the state was found active, or `none`
  std::vector<StateId> leaf_before_;  // from which that one was reached, or `none`
};

}  // namespace evochart::hsm
