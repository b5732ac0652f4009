// The numbers of a chart that the editor has a slider for: first the named ones, and then each
// literal argument, delay and threshold, in document order.
#pragma once

#include <cstddef>
#include <string>

#include "hsm/edit/revision.hpp"
#include "hsm/formats/json/json_writer.hpp"
#include "sim/palette.hpp"

namespace evochart::app {

/// As `Slider[]` of web/src/editor/api.ts.
void write_sliders(hsm::JsonWriter& json, const hsm::Chart& chart, const sim::Palette& palette);

/// Sets the number at that place in the list. Throws InputError unless its label is `label`, since
/// the text may have changed after the list was made.
hsm::Revision move_slider(const hsm::Chart& chart, const sim::Palette& palette, std::size_t place,
                          const std::string& label, double value);

}  // namespace evochart::app
