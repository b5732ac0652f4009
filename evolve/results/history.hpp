// A run's history as JSON and as CSV, which share their columns.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "evolve/records.hpp"

namespace evochart::evolve {

/// Sixteen hexadecimal digits.
std::string fingerprint_text(std::uint64_t fingerprint);

nlohmann::ordered_json history_json(std::span<const Generation> history);

/// The columns' names, then a row for each generation. Scores are in full, or to four places.
std::vector<std::vector<std::string>> history_cells(std::span<const Generation> history,
                                                    bool rounded);

std::string history_csv(std::span<const Generation> history);

}  // namespace evochart::evolve
