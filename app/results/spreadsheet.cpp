#include "app/results/spreadsheet.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "platform/files.hpp"

namespace evochart::app {
namespace {

// A spreadsheet takes text that starts with one of these signs for a formula.
std::string spreadsheet_cell(const Json& value) {
  if (!value.is_string()) return value.dump() == "null" ? "" : value.dump();
  std::string text = value.get<std::string>();
  if (text.find_first_of("=+-@\t\r") == 0 && !Json::parse(text, nullptr, false).is_number()) {
    text.insert(0, "'");
  }
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string spreadsheet_line(const Row& texts, const std::vector<Json>& rest) {
  Row cells;
  for (const std::string& cell : texts) cells.push_back(spreadsheet_cell(cell));
  for (const Json& cell : rest) cells.push_back(spreadsheet_cell(cell));
  return fmt::format("{}\n", fmt::join(cells, ","));
}

// Without a byte-order mark Excel garbles accents. Some other readers trip over one, so a table
// that needs none gets none.
void write_table(const std::filesystem::path& file, const std::string& text) {
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  platform::replace_file(file, is_ascii ? text : "\uFEFF" + text);
}

}  // namespace evochart::app
