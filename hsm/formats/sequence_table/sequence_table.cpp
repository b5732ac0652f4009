#include "hsm/formats/sequence_table/sequence_table.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/build/link.hpp"
#include "hsm/formats/sequence_table/delimited.hpp"

namespace evochart::hsm {
namespace {

// In lower case and the singular, the likeliest first.
constexpr auto name_headings =
    std::to_array<std::string_view>({"name", "spellname", "comboname", "movename", "sequencename",
                                     "spell", "combo", "move", "title", "action", "sequence"});
constexpr auto event_headings = std::to_array<std::string_view>(
    {"event", "gesture", "sequence", "input", "key", "symbol", "step", "pattern", "button"});
constexpr std::string_view header_hint = "add the header row: name, events";
constexpr std::size_t no_column = std::string::npos;

// "Event 1" and "EVENTS" are both "event".
std::string plain_heading(std::string_view cell) {
  std::string word;
  for (const char c : cell) {
    if (is_small(c) || is_capital(c)) word += to_small(c);
  }
  if (word.ends_with('s')) word.pop_back();
  return word;
}

std::vector<std::size_t> headed_columns(const TableRow& row,
                                        std::span<const std::string_view> headings,
                                        std::size_t except = no_column) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < headings.size() && columns.empty(); ++i) {
    for (std::size_t at = 0; at < row.cells.size(); ++at) {
      if (at != except && plain_heading(row.cells[at]) == headings[i]) columns.push_back(at);
    }
  }
  return columns;
}

std::string cell_at(const TableRow& row, std::size_t column) {
  return column < row.cells.size() ? row.cells[column] : "";
}

void replace_each(std::string& text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  text = result.append(text, done);
}

// Leaves three separators: the comma, the hyphen and the space.
std::string with_plain_separators(std::string cell) {
  for (const char* dash : {"\u2010", "\u2011", "\u2013", "\u2014", "\u2212"}) {
    replace_each(cell, dash, "-");
  }
  for (const char* arrow : {"->", "\u2192", ">", ";", " - "}) replace_each(cell, arrow, ",");
  for (const char* loose : {" -", "- "}) replace_each(cell, loose, "-");
  return cell;
}

bool holds_any(std::string_view cell, std::string_view signs) {
  return cell.find_first_of(signs) != std::string_view::npos;
}

class SequenceTableReader {
 public:
  SequenceTableReader(std::string_view text, const std::string& file, Notes& notes)
      : file_(file), notes_(notes), rows_(read_delimited(text, file, max_states)) {}

  std::vector<Sequence> run() && {
    if (!take_header()) guess_columns();
    if (rows_.empty()) fail(1, "the table has no sequences; write one a row, as in: Jab, A-A-B");
    for (TableRow& row : rows_) {
      for (std::size_t at = 0; at < row.cells.size(); ++at) {
        if (at != name_column_) row.cells[at] = with_plain_separators(row.cells[at]);
      }
    }
    take_in_spilled_events();
    choose_separators();
    std::vector<Sequence> sequences;
    sequences.reserve(rows_.size());
    for (const TableRow& row : rows_) sequences.push_back(sequence_of(row));
    if (header_width_ == 0) question_first_row(sequences);
    check_events(sequences);
    return sequences;
  }

 private:
  [[noreturn]] void fail(int line, std::string message) const {
    throw InputError({file_, line}, std::move(message));
  }
  void note(int line, std::string_view message) {
    notes_.push_back(located({file_, line}, message));
  }

  // Only titles, of fewer cells than the header, may stand above it.
  bool take_header() {
    std::size_t widest_above = 0;
    for (auto row = rows_.begin(); row != rows_.end(); ++row) {
      const std::vector<std::size_t> names = headed_columns(*row, name_headings);
      if (!names.empty()) event_columns_ = headed_columns(*row, event_headings, names.front());
      if (!event_columns_.empty()) {
        if (widest_above >= row->cells.size()) {
          note(row->line, "rows above this header are skipped");
        }
        const std::vector<std::string> header = row->cells;
        name_column_ = names.front();
        header_width_ = header.size();
        rows_.erase(rows_.begin(), row);
        std::erase_if(rows_, [&](const TableRow& other) { return other.cells == header; });
        return true;
      }
      widest_above = std::max(widest_above, row->cells.size());
    }
    return false;
  }

  // The name is in the first column that is not a numbering, and the events are in the one after
  // it that most often looks like a list.
  void guess_columns() {
    const auto divided = [](const TableRow& row) { return row.cells.size() > 1; };
    const auto first = std::ranges::find_if(rows_, divided);
    if (first == rows_.end() && !rows_.empty()) {
      fail(rows_[0].line, "expected a name and its events, with a tab, comma or semicolon between");
    }
    for (auto row = rows_.begin(); row != first; ++row) note(row->line, "skipped as a title");
    rows_.erase(rows_.begin(), first);
    std::map<std::size_t, std::size_t> lists;  // by column, of those that are not empty
    std::map<std::size_t, std::size_t> words;
    for (const TableRow& row : rows_) {
      for (std::size_t at = 0; at < row.cells.size(); ++at) {
        const std::string cell = with_plain_separators(row.cells[at]);
        if (cell.empty()) continue;
        const bool is_prose = holds_any(cell, " ") && !holds_any(cell, ",");
        lists[at] += holds_any(cell, "-,") && !is_prose ? 1 : 0;
        if (cell.find_first_not_of("0123456789") != std::string::npos) ++words[at];
      }
    }
    if (lists.empty()) return;
    name_column_ = (words.size() > 1 ? words : lists).begin()->first;
    lists.erase(lists.begin(), lists.upper_bound(name_column_));
    const auto best = std::ranges::max_element(lists, {}, [](const auto& in) { return in.second; });
    const bool stands_out = best != lists.end() && best->second * 2 > rows_.size();
    event_columns_ = {stands_out      ? best->first
                      : lists.empty() ? name_column_ + 1
                                      : lists.begin()->first};
  }

  // Unquoted commas, or one event a cell, put events in columns that have no heading.
  void take_in_spilled_events() {
    const std::size_t last = event_columns_.back();
    if (last + 1 < header_width_) return;
    std::size_t width = 0;
    for (const TableRow& row : rows_) {
      if (holds_any(cell_at(row, last), ",- ")) return;
      width = std::max(width, row.cells.size());
    }
    if (width > last + 1 && header_width_ == 0) {
      note(rows_[0].line,
           fmt::format("each cell after a name is read as an event; if some are not, "
                       "{}, notes",
                       header_hint));
    }
    for (std::size_t at = last + 1; at < width; ++at) event_columns_.push_back(at);
  }

  std::string events_text(const TableRow& row) const {
    std::string text;
    for (const std::size_t column : event_columns_) {
      if (column >= row.cells.size()) break;
      text.append(text.empty() ? "" : ",").append(row.cells[column]);
    }
    return text;
  }

  // A hyphen divides events, unless the table shows that its events have hyphens in them.
  void choose_separators() {
    int unclear = 0;
    for (const TableRow& row : rows_) {
      const std::string text = events_text(row);
      if (!holds_any(text, "-")) continue;
      if (holds_any(text, ",")) {
        note(row.line,
             "hyphens stand beside other separators here, so they are read as parts of "
             "events' names in the whole table");
        separators_ = ", ";
        return;
      }
      if (holds_any(text, " ") && unclear == 0) unclear = row.line;
    }
    if (unclear > 0) fail(unclear, "both hyphens and spaces could divide these events; use commas");
  }

  Sequence sequence_of(const TableRow& row) const {
    Sequence sequence{.name = cell_at(row, name_column_), .origin = {row.line}};
    const std::string text = events_text(row);
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t end = std::min(text.find_first_of(separators_, at), text.size());
      if (end > at) sequence.events.push_back(text.substr(at, end - at));
      at = end + 1;
    }
    if (sequence.name.empty()) fail(row.line, "this row has no name; add one, or remove the row");
    if (sequence.events.empty()) {
      fail(row.line, fmt::format("'{}' has no events; add them, or remove the row", sequence.name));
    }
    if (sequence.events.size() > max_sequences) {
      fail(row.line, fmt::format("a sequence may have at most {} events", max_sequences));
    }
    return sequence;
  }

  // A header in other words reads as a sequence of events that no other row has.
  void question_first_row(std::vector<Sequence>& sequences) {
    const std::vector<std::string>& first = sequences.front().events;
    const auto is_word = [](const std::string& event) { return event.size() > 3; };
    if (sequences.size() == 1 || !std::ranges::any_of(first, is_word)) return;
    bool has_words = false;
    for (const Sequence& other : std::span(sequences).subspan(1)) {
      if (std::ranges::find_first_of(other.events, first) != other.events.end()) return;
      has_words = has_words || std::ranges::any_of(other.events, is_word);
    }
    const bool is_header = !has_words && first.size() == 1;
    note(sequences.front().origin.line,
         fmt::format("this row is read as a {}; to settle it, start with the header row: name, "
                     "events",
                     is_header ? "header" : "sequence, though it may be a header"));
    if (is_header) sequences.erase(sequences.begin());
  }

  // Each event must be heard by its own transitions alone.
  void check_events(const std::vector<Sequence>& sequences) {
    std::map<std::string_view, int> lines;
    for (const Sequence& sequence : sequences) {
      for (const std::string& event : sequence.events) lines.emplace(event, sequence.origin.line);
    }
    for (const auto& [event, line] : lines) {
      if (event == "*" || without_wildcard(event) != event) {
        fail(line, fmt::format("a chart would take '{}' as a wildcard; rename it", event));
      }
      const std::string stem = std::string(event) + ".";
      if (const auto next = lines.lower_bound(stem);
          next != lines.end() && next->first.starts_with(stem)) {
        fail(next->second, fmt::format("a transition on '{}' would also hear '{}'; rename one",
                                       event, next->first));
      }
    }
    const auto is_lone = [](const Sequence& sequence) { return sequence.events.size() == 1; };
    if (std::ranges::all_of(sequences, is_lone)) {
      note(sequences.front().origin.line, "every sequence is one event; divide events as in A-A-B");
    }
  }

  const std::string& file_;
  Notes& notes_;
  std::vector<TableRow> rows_;
  std::size_t header_width_ = 0;
  std::size_t name_column_ = 0;
  std::vector<std::size_t> event_columns_;
  std::string_view separators_ = ",- ";
};

}  // namespace

std::vector<Sequence> read_sequence_table(std::string_view text, const std::string& file,
                                          Notes& notes) {
  return SequenceTableReader(text, file, notes).run();
}

}  // namespace evochart::hsm
