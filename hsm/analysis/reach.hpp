// Which states may be entered, judged from a chart's structure with every guard taken as possible.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// One flag a state or a transition, by id.
using Flags = std::vector<std::uint8_t>;

/// Marks what entering `targets` from inside `domain` may enter. With `recall`, a history state
/// stands for anything in its parent; without, for its default.
void mark_entered(const Chart& chart, std::span<const StateId> targets, StateId domain, bool recall,
                  Flags& entered);

/// The states that some run may enter, if the transitions flagged in `dead` never fire.
/// It is cheap enough for every mutation; analyse() is sharper.
Flags reachable_states(const Chart& chart, const Flags& dead = {});

}  // namespace evochart::hsm
