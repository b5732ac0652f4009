// Reads and writes a chart as a versioned JSON document of nested states, without loss.
#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "hsm/formats/formats.hpp"

namespace evochart::hsm {

/// Rises when a document changes in a way that an older reader would get wrong.
inline constexpr int json_version = 1;

/// Takes decoded text. `file` is the name that errors and origins give.
Chart read_json(std::string_view text, const std::string& file = {});

/// Notes a name that is not UTF-8, the one thing that JSON cannot hold.
std::string write_json(const Chart& chart, Notes& notes);

/// Indented text, for any format that is JSON. Notes as write_json() does.
std::string dump_json(const nlohmann::ordered_json& json, Notes& notes);

}  // namespace evochart::hsm
