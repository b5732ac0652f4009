// Rewrites what only our charts have in terms that every statechart engine knows.
#pragma once

#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// A chart with the same states and traces, and no local transition.
///
/// Most only change their kind. One that leads deep into its own source gets an internal copy on
/// each state on the way. Where copies cannot do (a timer, or other regions that hear the same
/// event), the transition only records itself in a new last variable, and an eventless one acts.
/// A host's guard may be asked more often, and must give one answer throughout a step.
///
/// Adds a sentence to `notes` for each transition that could not be lowered exactly.
Chart lower_local_transitions(const Chart& chart, std::vector<std::string>& notes);

/// A chart with the same states and traces, and no sequence: new last variables follow them, and
/// eventless transitions of the root raise their events. Lower local transitions after this.
Chart lower_sequences(const Chart& chart);

}  // namespace evochart::hsm
