// Writes an edited chart in the notation, keeping its earlier text's comments and layout.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// The names that states have now, by those that they had.
using NewNames = std::map<std::string, std::string>;

/// Writes `chart` by changing as little as it can of `text`, which holds an earlier chart. Other
/// lines stay byte for byte, comments follow what they stand on or above, and new lines are
/// indented like the old. States are known by name, and transitions by origin, if they have one, or
/// likeness. Reading the result gives an equal chart.
///
/// A line keeps its comments when it is changed or handed to another state. The first piece of a
/// split line has them, and those of a line that merges with another go above that. Only a line
/// that goes altogether takes its comments along.
std::string rewrite_notation(std::string_view text, const Chart& chart,
                             const NewNames& new_names = {});

/// The comments that one chart's text has and another's lacks, in order.
std::vector<std::string> dropped_comments(std::string_view before, std::string_view after);

}  // namespace evochart::hsm
