// Builds the statements of generated code that enter states: from a transition's domain (see
// moves.hpp) down to its targets, and on through their defaults.
#pragma once

#include <span>

#include "hsm/formats/code/state_code.hpp"

namespace evochart::hsm::code {

class Entries {
 public:
  /// All three must outlive it.
  Entries(const Chart& chart, const StateCode& state_code, SharedCode& shared)
      : chart_(chart), state_code_(state_code), shared_(shared) {}

  /// The body of the function that enters a state with its defaults.
  Block begin(StateId id) const;
  Statement call_begin(StateId id) const;
  /// The statements that enter the targets of a transition, which must have some.
  Block of(const Transition& transition, const Domain& domain) const;

 private:
  using Targets = std::span<const StateId>;

  // Each adds to `block`. `kept` is the deepest state that may still be active, or `none`.
  void enter_towards(Block& block, StateId id, Targets targets, StateId kept) const;
  void enter_below(Block& block, StateId id, Targets targets, StateId kept,
                   bool just_entered) const;
  StateId descend(Block& block, StateId id, Targets targets, StateId kept) const;

  // Places among a parallel state's regions.
  struct Run {
    std::size_t first = 0;
    std::size_t end = 0;
  };
  void begin_regions(Block& block, StateId id, Run wanted, Run within, bool just_entered) const;

  Statement resume(StateId history, StateId kept, bool just_entered) const;
  Block recall(StateId owner) const;
  StateId own_history(StateId id, Targets targets) const;

  const Chart& chart_;
  const StateCode& state_code_;
  SharedCode& shared_;
};

}  // namespace evochart::hsm::code
