// Finds the states that a chart may enter, from its structure alone, as if any guard could hold.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// One flag a state or a transition, by id.
using Flags = std::vector<std::uint8_t>;

/// Flags in `entered` each state below `domain` that a transition to `targets` may enter, defaults
/// and other regions included. With `recall`, a history state may restore anything in its parent;
/// without, it leads only to its default.
void mark_entered(const Chart& chart, std::span<const StateId> targets, StateId domain, bool recall,
                  Flags& entered);

/// The states that some run may enter, if the transitions flagged in `dead` never fire. It is cheap
/// enough for every mutation; analyse() is slower, and rules out more.
Flags reachable_states(const Chart& chart, const Flags& dead = {});

}  // namespace evochart::hsm
