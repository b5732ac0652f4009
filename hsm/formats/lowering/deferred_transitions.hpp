// Rewrites a local transition as two steps, for engines that have no local transitions.
//
// Lowering (lower.hpp) usually copies one onto the states between its source and its target.
// Sometimes a copy would behave differently: its timer would start later, say, or it would compete
// with another region's transition. The transition is then deferred. It only sets a variable, and
// eventless transitions see the value and do the rest. With states nested Outer > Inner > {A, B},
//
//   - after 5 >> B                                  on Outer, becomes
//   - after 5 / chosen = 1                          on Outer, and
//   - [chosen == 1] / chosen = 0 >> B (internal)    on both Inner and Outer.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

class DeferredTransitions {
 public:
  /// All three must outlive it. The draft's first transitions are the chart's, under the same ids.
  DeferredTransitions(const Chart& chart, Draft& draft, std::vector<std::string>& notes);

  bool has(TransitionId id) const { return deferred_[id]; }
  /// Defers the transition and all that may fire in the same step, or notes that they are too many.
  void add(TransitionId first);
  /// Adds the variable and the eventless transitions. Call it once the draft has all its others.
  void finish();

 private:
  // The transitions that one trigger selects, in order. `none` marks a leaf that has none yet.
  using Selection = std::vector<TransitionId>;
  struct Move {
    TransitionId id = none;
    StateId domain = none;
  };

  const Transition& at(TransitionId id) const { return chart_.transition(id); }
  bool selected_together(const Transition& a, const Transition& b) const;
  std::vector<TransitionId> companions(TransitionId id) const;
  bool fits(const Selection& selection, TransitionId id) const;
  std::set<Selection> side_by_side(const std::set<Selection>& left,
                                   const std::set<Selection>& right) const;
  std::set<Selection> selections(StateId id, const std::vector<TransitionId>& group);
  void record(TransitionId id, std::int64_t digit, std::int64_t base);
  void act_on(const Selection& selection, std::vector<Move>& moves, const Expression& guard,
              std::size_t before);
  bool conflict(const Move& a, const Move& b);
  std::vector<Move> survivors(const std::vector<Move>& moves);
  void act(const std::vector<Move>& moves, const Expression& guard);
  void report(TransitionId id, std::string_view reason);

  const Chart& chart_;
  Draft& draft_;
  std::vector<std::string>& notes_;
  std::vector<bool> deferred_;
  std::string selection_variable_;  // the variable that holds what was selected
  std::vector<Transition> acting_;  // the eventless transitions that act on it
  std::int64_t next_code_ = 0;      // no earlier group uses a value above this
  bool overflow_ = false;
  std::set<TransitionId> reported_;
};

}  // namespace evochart::hsm
