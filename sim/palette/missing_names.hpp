// Checks a chart's names against a palette.
#pragma once

#include <vector>

#include "sim/palette.hpp"

namespace evochart::sim {

/// One located error for each event, guard, action and activity of the chart that the palette
/// lacks. Events that the chart itself raises, sends or declares as sequences need not be in it.
std::vector<InputError> missing_names(const Palette& palette, const hsm::Chart& chart);

}  // namespace evochart::sim
