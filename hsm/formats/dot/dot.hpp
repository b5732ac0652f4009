// Writes a chart for Graphviz to draw.
#pragma once

#include <string>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// Shows every state, transition, action and declaration.
std::string write_dot(const Chart& chart);

}  // namespace evochart::hsm
