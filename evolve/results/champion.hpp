// The chart that a run gives as its result.
#pragma once

#include "evolve/store/run_file.hpp"

namespace evochart::evolve {

/// Read straight from the config, as this program may not know the run's world.
std::vector<std::string> locked_states(const RunFile& run);

/// Simplifies exactly, sparing the states that the run locks. It needs no world.
hsm::Chart simplified_for(const RunFile& run, const hsm::Chart& chart);

/// The chart that every command gives as the run's result: the pruned champion of a run that has
/// stopped normally, and otherwise the champion so far, simplified exactly.
hsm::Chart champion_chart(const RunFile& run);

/// The validation score of that chart.
double champion_validation(const RunFile& run);

}  // namespace evochart::evolve
