// Builds the statements of generated code that enter or exit one state, run actions, and exit the
// states that a transition leaves.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "hsm/formats/code/shared_code.hpp"

namespace evochart::hsm::code {

/// The state below which a transition exits and enters. It can depend on which states are active
/// or remembered, and then lies between `innermost` and `outermost`.
struct Domain {
  Term state;
  StateId innermost = none;
  StateId outermost = none;
};

/// Marks a state as entered or exited, by the `verb` "enter" or "exit".
Statement mark(std::string_view verb, Term state);

class StateCode {
 public:
  /// All three must outlive it.
  StateCode(const Chart& chart, const Identifiers& names, SharedCode& shared);

  /// The name of one of a state's own functions, such as "enter_Idle".
  std::string function_name(std::string_view verb, StateId id) const;
  /// Whether to "enter" or "exit" the state is only to mark it so, which needs no function.
  bool is_bare(std::string_view verb, StateId id) const;
  /// Calls such a function with the host, or marks a bare state.
  Statement step(std::string_view verb, StateId id) const;

  /// The bodies of a state's functions.
  Block enter(StateId id) const;
  Block exit(StateId id) const;

  Block actions(std::span<const Action> list) const;
  /// These two are for a transition with targets; `exits` is for a chart without regions.
  Domain domain(const Transition& transition) const;
  Block exits(const Transition& transition, const Domain& domain) const;
  /// Whether a `when` rule's targets are all active, given that its source is.
  Term has_arrived(const Transition& rule) const;

  bool has_history(StateId id) const { return has_history_[id]; }
  /// The children that can be active, in order.
  const std::vector<StateId>& substates_of(StateId id) const { return substates_[id]; }

 private:
  using Targets = std::span<const StateId>;

  Term holds(StateId outer, Targets targets) const;
  Term holds_history(StateId outer, const State& history) const;
  Term is_active_with(StateId id, StateId source) const;
  Term nearest_active(StateId id) const;
  Term is_complete(StateId id) const;

  const Chart& chart_;
  const Identifiers& names_;
  SharedCode& shared_;
  std::vector<std::optional<Constant>> delays_;  // by timer
  // By state.
  std::vector<std::vector<StateId>> substates_;
  std::vector<bool> has_history_;
  std::vector<bool> can_complete_;
};

}  // namespace evochart::hsm::code
