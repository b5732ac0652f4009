#include "app/text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "evolve/variation/numbers/dials.hpp"
#include "hsm/ascii.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::app {
namespace {

std::size_t columns_of(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, hsm::is_continuation));
}

}  // namespace

std::string shell_path(const std::string& path) {
  return shell_quoted(path.starts_with('-') ? "./" + path : path);
}

bool is_plain_word(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](char c) {
    return hsm::is_alphanumeric(c) || c == '_' || c == '-' || c == '.';
  });
}

std::string rough_count(double count) {
  if (count >= 999.5e6) return fmt::format("{:.3g} billion", count / 1e9);
  if (count >= 999.5e3) return fmt::format("{:.3g} million", count / 1e6);
  const auto whole = static_cast<std::int64_t>(std::llround(evolve::rounded(count, 3)));
  return whole < 1000 ? std::to_string(whole) : fmt::format("{},{:03}", whole / 1000, whole % 1000);
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<std::uint64_t>(std::ceil(seconds));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string wrapped(std::string_view lead, std::string_view text, std::size_t indent) {
  constexpr std::size_t width = 79;
  std::string lines(lead);
  std::size_t column = columns_of(lead);
  for (bool is_first = true; !text.empty(); is_first = false) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    if (!is_first) {
      const bool fits = column + 1 + columns_of(word) <= width;
      lines += fits ? " " : "\n" + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    lines += word;
    column += columns_of(word);
  }
  return lines + '\n';
}

std::string tabulate(const std::vector<Row>& rows, std::size_t left_columns) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], columns_of(row[column]));
    }
  }
  std::string table;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - columns_of(row[column]), ' ');
      line += column < left_columns ? row[column] + padding : padding + row[column];
      line += "  ";
    }
    table.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
  }
  return table;
}

}  // namespace evochart::app
