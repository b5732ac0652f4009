// Checks what a world declares of numbers: its senses, its activities' arguments and its tick.
#pragma once

#include <optional>
#include <string>

#include "sim/palette.hpp"

namespace evochart::sim {

/// The first thing that is wrong, in words that name the sense or the argument.
std::optional<std::string> palette_fault(const Palette& palette);

/// Whether the value is within the argument's range, and whole if it must be.
bool accepts(const Argument& argument, double value);

}  // namespace evochart::sim
