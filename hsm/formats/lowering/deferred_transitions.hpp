// Lowers the local transitions that copies cannot stand in for. Such a transition only records
// itself in a variable, and an eventless one then does what it did.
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
  /// Relays the transition with all that may fire along with it, or notes that they are too many.
  void add(TransitionId first);
  /// Gives the draft the variable and the eventless transitions, once it has all its others.
  void finish();

 private:
  // Transitions in the order they were selected. `none` marks where a leaf is still unanswered.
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
