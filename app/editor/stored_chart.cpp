#include "app/editor/stored_chart.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "app/text.hpp"
#include "hsm/analysis/hash.hpp"
#include "hsm/ascii.hpp"
#include "hsm/formats/mermaid/mermaid.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"
#include "hsm/formats/utf8.hpp"
#include "sim/palette/senses.hpp"

namespace evochart::app {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_markdown(const std::string& file) { return hsm::lower_case(file).ends_with(".md"); }

std::optional<hsm::FoundDiagram> diagram_in(std::string_view text, const hsm::ChartPath& path) {
  try {
    return hsm::locate_diagram(text, path.file, path.diagram);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Each with its end, which is any that decode_text() knows.
std::vector<std::string_view> lines_with_ends(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size())) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.push_back(text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  return lines;
}

std::string with_windows_ends(std::string_view text) {
  std::string converted;
  for (const char c : text) {
    if (c == '\n' && !converted.ends_with('\r')) converted += '\r';
    converted += c;
  }
  return converted;
}

// Gives `text` the mark and the line ends of a file whose `bytes` decode to `old`, line for line.
// The lines at either end that have not changed are copied, whatever their ends and encoding.
std::string in_the_bytes_of(std::string_view bytes, std::string_view old, std::string_view text) {
  std::string result(bytes.starts_with(byte_order_mark) ? byte_order_mark : "");
  const std::vector<std::string_view> raw = lines_with_ends(bytes.substr(result.size()));
  const std::vector<std::string_view> before = lines_with_ends(old);
  const std::vector<std::string_view> after = lines_with_ends(text);
  const auto head =
      static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  std::size_t tail = 0;
  while (head + tail < std::min(before.size(), after.size()) &&
         before[before.size() - 1 - tail] == after[after.size() - 1 - tail]) {
    ++tail;
  }
  const bool has_end_there = head < before.size() && before[head].ends_with('\n');
  const bool is_windows = !raw.empty() && raw[has_end_there ? head : 0].ends_with("\r\n");
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (i < head || after.size() - i <= tail) {
      result += raw[i < head ? i : before.size() - (after.size() - i)];
    } else {
      result += is_windows ? with_windows_ends(after[i]) : std::string(after[i]);
    }
  }
  return result;
}

// The same text in UTF-8, with the line ends of Windows if the bytes have any.
std::string in_utf8(const std::string& bytes, const std::string& text) {
  constexpr std::string_view in_utf16("\r\0\n", 3);
  const bool is_windows =
      bytes.find("\r\n") != std::string::npos || bytes.find(in_utf16) != std::string::npos;
  return is_windows ? with_windows_ends(text) : text;
}

hsm::Chart standing_alone(const std::string& notation, const sim::Palette& palette) {
  const hsm::Chart chart = hsm::read_notation(notation);
  hsm::Draft draft = chart.draft();
  sim::declare_senses(palette, draft);
  if (!chart.index().first_seconds || chart.tick().seconds > 0) draft.tick = chart.tick();
  return hsm::Chart(std::move(draft));
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

}  // namespace

StoredChart::StoredChart(hsm::ChartPath path, std::optional<std::string> bytes)
    : path_(std::move(path)), bytes_(std::move(bytes)) {
  try {
    if (bytes_) text_ = hsm::decode_text(*bytes_, path_.file);
  } catch (const InputError&) {
    text_.clear();
  }
}

bool StoredChart::is_document() const {
  if (format().name != "mermaid" || text_.empty()) return false;
  return hsm::count_fenced_diagrams(text_) > 0 ||
         (is_markdown(path_.file) && !hsm::is_mermaid(text_));
}

int StoredChart::diagram_line() const {
  return is_document() ? diagram_in(text_, path_).value_or(hsm::FoundDiagram()).line : 0;
}

std::optional<std::string> StoredChart::version() const {
  if (!bytes_) return std::nullopt;
  const auto diagram = is_document() ? diagram_in(text_, path_) : std::nullopt;
  return fingerprint_text(hsm::hash_bytes(diagram ? diagram->text : std::string_view(*bytes_)));
}

hsm::Losses StoredChart::losses() const {
  try {
    return hsm::losses_in(text_, path_.file, path_.diagram);
  } catch (const InputError&) {
    return {};
  }
}

std::string StoredChart::with_diagram(const std::string& diagram, bool was_read_here) const {
  if (!path_.diagram.empty() || (hsm::is_mermaid(text_) && (was_read_here || is_document()))) {
    return hsm::replace_diagram(text_, path_.file, path_.diagram, diagram);
  }
  if (!is_markdown(path_.file)) return diagram;
  std::string text = is_document() ? text_ : "";
  while (!text.empty() && !text.ends_with("\n\n")) text += '\n';
  text += fmt::format("```mermaid\n{}```\n", diagram);
  if (!hsm::is_mermaid(text)) {
    throw InputError({path_.file}, "its last fenced block is never closed, so none can follow it");
  }
  return text;
}

StoredChart::Rewritten StoredChart::with_chart(const std::string& notation, bool was_read_here,
                                               const sim::Palette& palette) const {
  Rewritten result;
  std::string text = format().name == "chart"
                         ? notation
                         : format().write(standing_alone(notation, palette), result.notes);
  const bool adds_only_ascii = is_ascii(text);
  if (format().name == "mermaid") text = with_diagram(text, was_read_here);
  const std::string old = text_.empty() ? "" : *bytes_;
  const bool is_utf16 = old.find('\0') != std::string::npos || old.starts_with("\xFF\xFE") ||
                        old.starts_with("\xFE\xFF");
  const bool fits = !is_utf16 && (hsm::is_utf8(old) || (is_document() && adds_only_ascii));
  result.recoded = !fits && (was_read_here || is_document());
  result.bytes = in_the_bytes_of(fits ? old : in_utf8(old, text_), text_, text);
  return result;
}

}  // namespace evochart::app
