// Declares in a chart the senses and the tick length that it takes from its world.
#pragma once

#include "hsm/chart.hpp"
#include "sim/palette.hpp"

namespace evochart::sim {

/// Adds a declaration for each of the palette's senses that the draft names and has not declared
/// in any way, and gives the draft the palette's tick length, if that has one.
void declare_senses(const Palette& palette, hsm::Draft& draft);

/// The chart after declare_senses(). Unlike adopt(), it lets names that the palette lacks pass.
hsm::Chart with_senses(const Palette& palette, const hsm::Chart& chart);

}  // namespace evochart::sim
