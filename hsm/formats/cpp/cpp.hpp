// Writes a chart as one C++17 header that needs only the standard library.
#pragma once

#include <string>

#include "hsm/formats/formats.hpp"

namespace evochart::hsm {

/// The header holds all that a chart can, so it adds no note.
std::string write_cpp(const Chart& chart, Notes& notes);

}  // namespace evochart::hsm
