// Reads and writes W3C SCXML with an ECMAScript data model of numbers and booleans.
#pragma once

#include <string>
#include <string_view>

#include "hsm/formats/formats.hpp"

namespace evochart::hsm {

/// Takes decoded text, and opens nothing that the document names.
Chart read_scxml(std::string_view text, const std::string& file, Reading& reading);

/// Reading the result gives an equal chart. Throws InputError as require_declarations() does.
std::string write_scxml(const Chart& chart, Notes& notes);

}  // namespace evochart::hsm
