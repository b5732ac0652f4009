// Writes a chart as one C++17 header that needs only the standard library.
#pragma once

#include <string>

#include "hsm/formats/formats.hpp"

namespace evochart::hsm {

/// Notes a delay that does not follow its named number.
std::string write_cpp(const Chart& chart, Notes& notes);

}  // namespace evochart::hsm
