// Where control may flow in a chart, judged from its structure with every guard taken as possible.
#pragma once

#include "hsm/analysis/reach.hpp"

namespace evochart::evolve::variation {

using hsm::Flags;

/// The transitions that the chart can set off by itself with no time passing: those with no event,
/// and those on an event that it raises, or sends without delay.
Flags spontaneous_transitions(const hsm::Chart& chart);

/// Whether spontaneous transitions may set each other off in a ring in `child`, and do not run just
/// as in `parent`. A ring that the parent has is trusted, as its author's guards may well end it.
bool may_add_loop(const hsm::Chart& parent, const hsm::Chart& child);

}  // namespace evochart::evolve::variation
