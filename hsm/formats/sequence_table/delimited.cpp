#include "hsm/formats/sequence_table/delimited.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hsm/formats/syntax/scanner.hpp"

namespace evochart::hsm {
namespace {

constexpr std::size_t max_table_bytes = std::size_t{4} << 20;

// Each run of blanks and line breaks becomes one space, and those at the ends go.
std::string with_plain_blanks(std::string_view text) {
  std::string plain;
  bool gap = false;
  while (!text.empty()) {
    const std::size_t blank = text.front() == '\n' ? 1 : blank_length(text);
    if (blank == 0) plain.append(gap && !plain.empty() ? " " : "").push_back(text.front());
    gap = blank > 0;
    text.remove_prefix(std::max<std::size_t>(blank, 1));
  }
  return plain;
}

class RowSplitter {
 public:
  RowSplitter(std::string_view text, char delimiter, std::size_t max_rows) : rest_(text) {
    while (!rest_.empty() && rows.size() <= max_rows) {
      const bool comment = rest_.starts_with("# ") || rest_.starts_with("#\n");
      if (comment) rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
      TableRow row{.line = line_};
      do {
        row.cells.push_back(cell(delimiter));
      } while (take(delimiter));
      take('\n');
      ++line_;
      while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
      if (row.cells.size() > 1) ++divided;
      if (!row.cells.empty()) rows.push_back(std::move(row));
    }
  }

  std::vector<TableRow> rows;
  std::size_t divided = 0;  // rows of several cells
  int open_quote = 0;       // its line

 private:
  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string cell(char delimiter) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    std::string text = take('"') ? quoted_part() : "";
    for (; !rest_.empty() && rest_[0] != delimiter && rest_[0] != '\n'; rest_.remove_prefix(1)) {
      text += rest_.front();
    }
    return with_plain_blanks(text);
  }

  std::string quoted_part() {
    const int opened = line_;
    std::string text;
    while (!rest_.empty()) {
      const char c = rest_.front();
      rest_.remove_prefix(1);
      if (c == '"' && !take('"')) return text;
      if (c == '\n') ++line_;
      text += c;
    }
    open_quote = opened;
    return text;
  }

  std::string_view rest_;
  int line_ = 1;
};

}  // namespace

std::vector<TableRow> read_delimited(std::string_view text, const std::string& file,
                                     std::size_t max_rows) {
  if (text.size() > max_table_bytes) {
    throw InputError({file}, "a table holds at most 4 MiB; is this the right file?");
  }
  std::string_view delimiters = "\t;,|";
  if (text.starts_with("sep=") && text.find('\n') == 5) {
    delimiters = text.substr(4, 1);
    text.remove_prefix(5);
  }
  RowSplitter best(text, delimiters.front(), max_rows);
  for (const char delimiter : delimiters.substr(1)) {
    RowSplitter other(text, delimiter, max_rows);
    if (other.divided > best.divided) best = std::move(other);
  }
  if (best.open_quote > 0) {
    throw InputError({file, best.open_quote}, "a quote opens here and never closes; add a \"");
  }
  if (best.rows.size() > max_rows) {
    throw InputError({file, best.rows.back().line},
                     fmt::format("a table may have at most {} rows; split it", max_rows));
  }
  return std::move(best.rows);
}

}  // namespace evochart::hsm
