// Fits the work that follows a search to what the search spent.
#pragma once

#include "evolve/options/options.hpp"
#include "evolve/store/run_file.hpp"

namespace evochart::evolve {

/// The options for pruning and testing the run's champion: with its own number of validation
/// episodes, the ticks that allowances are reckoned from, and a tolerance in the run's units.
Options options_to_finish(const RunFile& run, Options options);

/// Whether no chart ever did better than another on the same episodes.
bool never_scored(const RunFile& run);

}  // namespace evochart::evolve
