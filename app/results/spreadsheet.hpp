// CSV files that a spreadsheet reads as they were meant.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "app/console.hpp"
#include "app/text.hpp"

namespace evochart::app {

/// One row: some texts, and then any values. Null is an empty cell.
std::string spreadsheet_line(const Row& texts, const std::vector<Json>& rest);

void write_table(const std::filesystem::path& file, const std::string& text);

}  // namespace evochart::app
