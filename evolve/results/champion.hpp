// The chart that a run gives as its result.
#pragma once

#include <string>

#include "evolve/store/run_file.hpp"

namespace evochart::evolve {

/// The chart that every command gives as the run's result: the pruned champion of a run that has
/// stopped normally, and otherwise the champion so far, simplified exactly.
hsm::Chart champion_chart(const RunFile& run);

/// That chart in the notation, with its designer's comments if the run is a tuning.
std::string champion_text(const RunFile& run);

/// The validation score of that chart.
double champion_validation(const RunFile& run);

}  // namespace evochart::evolve
