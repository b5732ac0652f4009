// Draws a chart as one SVG image, which needs no script, style sheet or layout program.
#pragma once

#include <string>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// States are nested boxes, one below another. A transition is a row of text in its source, with an
/// arrow through the left margin to each target. It has no ids, so a page may hold several.
std::string write_svg(const Chart& chart);

}  // namespace evochart::hsm
