// Tells which format a chart's text is in.
#pragma once

#include <string>
#include <string_view>

#include "hsm/formats/formats.hpp"

namespace evochart::hsm {

/// The one that read_chart() takes: by the file's extension, else by the text, else the notation.
const Format& format_to_read(std::string_view text, const std::string& file);

}  // namespace evochart::hsm
