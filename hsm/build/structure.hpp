// The first half of making a Chart: checking a draft's tree and putting it in document order.
#pragma once

#include <span>

#include "hsm/model.hpp"

namespace evochart::hsm {

/// Orders states and transitions, sets depths and ranges, and fills in defaults.
/// Throws InputError if the states, defaults and targets do not make a statechart.
void arrange(Draft& draft);

/// Moves each state to the id that `place` holds for it. Parents, defaults and transitions follow.
void renumber_states(Draft& draft, std::span<const StateId> place);

/// The deepest state that is, or contains, both. The states' depths must be set.
StateId lowest_common_ancestor(std::span<const State> states, StateId a, StateId b);

/// Throws an InputError at a place in the draft's file.
[[noreturn]] void refuse(const Draft& draft, Origin origin, std::string message);

}  // namespace evochart::hsm
