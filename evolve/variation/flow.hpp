// Detects mutations that could make a chart loop, firing transitions for ever with no time passing.
// It goes by the chart's structure alone, and assumes that any guard may hold.
#pragma once

#include "hsm/analysis/reach.hpp"

namespace evochart::evolve::variation {

using hsm::Flags;

/// Whether the chart has no eventless transition, and raises no event for itself.
bool only_reacts(const hsm::Chart& chart);

/// Flags the spontaneous transitions, which the chart can set off by itself with no time passing:
/// those that are eventless, and those on an event that it raises, or sends without delay.
Flags spontaneous_transitions(const hsm::Chart& chart);

/// Whether spontaneous transitions of `child` may set each other off in a cycle, and differ from
/// those of `parent`. A cycle that is unchanged is trusted, as its author's guards may well end it.
bool may_add_loop(const hsm::Chart& parent, const hsm::Chart& child);

}  // namespace evochart::evolve::variation
