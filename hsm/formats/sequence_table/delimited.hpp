// Splits a table, as a spreadsheet saves it or a person types it, into rows of cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace evochart::hsm {

struct TableRow {
  int line = 0;
  /// Unquoted and trimmed. The last is not empty.
  std::vector<std::string> cells;
};

/// Takes decoded text. The delimiter is that of a leading "sep=" line, or else whichever of tab,
/// semicolon, comma and bar divides the most rows. Blank rows, and lines that start with '#' and a
/// blank, are left out. Throws InputError for an open quote, and for over `max_rows` rows.
std::vector<TableRow> read_delimited(std::string_view text, const std::string& file,
                                     std::size_t max_rows);

}  // namespace evochart::hsm
