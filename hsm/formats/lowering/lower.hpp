// Lowering: rewrites local transitions and sequences, which SCXML and XState lack, in terms of
// features that they have. The writers of those formats do this first.
#pragma once

#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// A chart with the same states and traces, and no local transition.
///
/// Most just become internal or external. That is not enough for one that leads deep into its own
/// source, since what it exits depends on which states are active. In Outer > Inner > {A, B}, a
/// local transition from Outer to B keeps Inner if that is active, so Inner gets an internal copy
/// of it. Where copies would behave differently, deferred_transitions.hpp adds a last variable
/// instead. A host's guard may be asked more often, and must give one answer throughout a step.
///
/// Adds a sentence to `notes` for each transition that could not be lowered exactly.
Chart lower_local_transitions(const Chart& chart, std::vector<std::string>& notes);

/// A chart with the same states and traces, and no sequence. New last variables track each one's
/// progress, and eventless transitions of the root raise their events. Lower local transitions
/// after this.
Chart lower_sequences(const Chart& chart);

}  // namespace evochart::hsm
