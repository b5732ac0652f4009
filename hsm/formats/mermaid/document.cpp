#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/mermaid/diagram.hpp"
#include "hsm/formats/mermaid/mermaid.hpp"
#include "hsm/formats/mermaid/text.hpp"
#include "hsm/formats/syntax/scanner.hpp"

namespace evochart::hsm::mermaid {
namespace {

// The Markdown headings that a line stands under, by level.
using Headings = std::array<std::string_view, 6>;

struct Opening {
  bool is_state_diagram = false;
  Body body;
  /// The "stateDiagram" line, with its indentation.
  std::string_view header;
  /// That of the front matter, and the nearest heading above in Markdown. Either may be empty.
  std::string_view title;
  std::string_view heading;
  Headings headings;
};

// Finds the first line with content. `number` is that of the line before `text`.
Opening opening_of(std::string_view text, int number) {
  std::string_view closer;
  std::string_view title;
  while (!text.empty()) {
    const std::string_view whole = take_line(text);
    const std::string_view line = trimmed(whole);
    ++number;
    if (!closer.empty()) {
      if (line.starts_with("title:")) title = trimmed(line.substr(line.find(':') + 1));
      if (closer == "---" ? line == closer : line.ends_with(closer)) closer = {};
    } else if (line == "---") {
      closer = line;
    } else if (line.starts_with("%%{") && line.find("}%%") == std::string_view::npos) {
      closer = "}%%";
    } else if (!line.empty() && !line.starts_with("%%")) {
      const std::string word = lower_case(unescape(line.substr(0, line.find("%%"))));
      return {word == "statediagram" || word == "statediagram-v2", {text, number}, whole, title};
    }
  }
  return {false, {text, 1}};
}

// Azure DevOps fences with colons.
std::string_view fence_of(std::string_view line) {
  if (!line.starts_with("```") && !line.starts_with("~~~") && !line.starts_with(":::")) return {};
  return line.substr(0, line.find_first_not_of(line[0]));
}

// The heading that a line of Markdown is, or makes of the line before it. Else empty.
std::string_view heading_in(std::string_view line, std::string_view before) {
  if (line.starts_with("===") || line.starts_with("---"))
    return fence_of(before).empty() ? before : "";
  if (!line.starts_with('#')) return {};
  return trimmed(line.substr(std::min(line.find_first_not_of('#'), line.size())));
}

// Counts from 0. `line` is a heading, or underlines one.
std::size_t heading_level(std::string_view line) {
  if (!line.starts_with('#')) return line.starts_with('=') ? 0 : 1;
  return std::min(line.find_first_not_of('#'), Headings().size()) - 1;
}

std::vector<Opening> fenced_diagrams(std::string_view text) {
  Headings headings;
  std::vector<Opening> diagrams;
  std::string_view heading;
  std::string_view line;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view before = std::exchange(line, trimmed(take_line(text)));
    if (!heading_in(line, before).empty()) {
      heading = heading_in(line, before);
      std::fill(headings.begin() + heading_level(line), headings.end(), "");
      headings[heading_level(line)] = heading;
    }
    const std::string_view fence = fence_of(line);
    const bool marked = lower_case(line).find("mermaid") != std::string::npos;
    if (fence.empty() || (fence[0] == ':' && !marked)) continue;
    const std::string_view start = text;
    const int fence_line = number;
    std::size_t length = 0;
    while (!text.empty()) {
      ++number;
      if (trimmed(take_line(text)).starts_with(fence)) break;
      length = start.size() - text.size();
    }
    Opening opening = opening_of(start.substr(0, length), fence_line);
    opening.heading = heading;
    opening.headings = headings;
    if (opening.is_state_diagram) diagrams.push_back(opening);
  }
  return diagrams;
}

// Titles match whatever their ASCII case and punctuation, so "boss-fight" picks "Boss fight!".
std::string title_key(std::string_view title) {
  std::string key = lower_case(title);
  std::erase_if(key,
                [](char c) { return !is_alphanumeric(c) && static_cast<unsigned char>(c) < 0x80; });
  return key;
}

// One line a diagram, starting with its path as a shell takes it.
std::string list_diagrams(const std::vector<Opening>& diagrams, const std::string& file) {
  constexpr std::size_t most_listed = 50;
  std::string path = file.starts_with('-') ? "./" : "";
  for (const char c : file) path += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  std::string list;
  for (std::size_t at = 0; at < std::min(diagrams.size(), most_listed); ++at) {
    const Opening& diagram = diagrams[at];
    const std::string_view name = diagram.title.empty() ? diagram.heading : diagram.title;
    list += fmt::format("\n  '{}#{}'  line {}{}{}", path, at + 1, diagram.body.header_line,
                        name.empty() ? "" : ", ", name);
  }
  if (diagrams.size() > most_listed) list += fmt::format("\n  and so on, to #{}", diagrams.size());
  return list;
}

Opening pick_diagram(const std::vector<Opening>& diagrams, const Problems& problems) {
  const std::string& pick = problems.reading.diagram;
  const std::size_t number = parse_number<std::size_t>(pick).value_or(0);
  if (number >= 1 && number <= diagrams.size()) return diagrams[number - 1];
  const std::string key = title_key(pick);
  const auto fits = [&](std::string_view name) { return !key.empty() && title_key(name) == key; };
  const auto is_named = [&](const Opening& each) { return fits(each.title) || fits(each.heading); };
  // The headings further out count only if no diagram has the name as its own.
  const bool looks_further = std::ranges::none_of(diagrams, is_named);
  const auto is_picked = [&](const Opening& each) {
    return looks_further ? std::ranges::any_of(each.headings, fits) : is_named(each);
  };
  const auto count = std::ranges::count_if(diagrams, is_picked);
  if (count == 1) return *std::ranges::find_if(diagrams, is_picked);
  problems.refuse({}, fmt::format("'#{}' names {} of this document; pick one of:{}", pick,
                                  count == 0 ? "no state diagram" : "several state diagrams",
                                  list_diagrams(diagrams, problems.file)));
}

Opening find_diagram(std::string_view text, const Problems& problems) {
  const Opening opening = opening_of(text, 0);
  const std::vector<Opening> diagrams =
      opening.is_state_diagram ? std::vector{opening} : fenced_diagrams(text);
  if (diagrams.empty()) {
    problems.refuse({opening.body.header_line},
                    "expected 'stateDiagram-v2' on a line of its own, here or in a fenced block; "
                    "no other kind of Mermaid diagram is a chart");
  }
  if (!problems.reading.diagram.empty()) return pick_diagram(diagrams, problems);
  if (diagrams.size() == 1) return diagrams[0];
  const Origin second{diagrams[1].body.header_line};
  const std::string list = list_diagrams(diagrams, problems.file);
  if (!problems.reading.structure_only) {
    problems.refuse(second,
                    "a chart is one diagram, so the diagrams after the first would be lost; "
                    "pick one by its number or its title:" +
                        list);
  }
  problems.note(second, "dropped the diagrams after the first; to pick one, name it:" + list);
  return diagrams[0];
}

}  // namespace

void Problems::refuse(Origin origin, std::string message) const {
  throw InputError({file, origin.line}, std::move(message));
}

void Problems::drop(Origin origin, std::string_view what, std::string_view hint) const {
  if (!reading.structure_only) {
    refuse(origin, fmt::format("a chart cannot hold {}; {}", what, hint));
  }
  note(origin, fmt::format("dropped {}", what));
  if (losses != nullptr) losses->push_back({origin.line, std::string(what), Loss::Effect::changes});
}

void Problems::ignore(Origin origin, std::string_view what) const {
  if (losses != nullptr) losses->push_back({origin.line, std::string(what)});
}

void Problems::note(Origin origin, std::string_view message) const {
  reading.notes.push_back(located({file, origin.line}, message));
}

Body find_body(std::string_view text, const Problems& problems) {
  return find_diagram(text, problems).body;
}

}  // namespace evochart::hsm::mermaid

namespace evochart::hsm {

bool is_mermaid(std::string_view text) {
  return mermaid::opening_of(text, 0).is_state_diagram || count_fenced_diagrams(text) > 0;
}

std::size_t count_fenced_diagrams(std::string_view text) {
  return mermaid::fenced_diagrams(text).size();
}

FoundDiagram locate_diagram(std::string_view document, const std::string& file,
                            const std::string& pick) {
  Reading reading{.structure_only = true, .diagram = pick};
  const mermaid::Opening found = mermaid::find_diagram(document, {file, reading});
  const std::string_view body = found.body.text;
  const auto length = static_cast<std::size_t>(body.data() + body.size() - found.header.data());
  return {std::string_view(found.header.data(), length), found.body.header_line};
}

std::string replace_diagram(std::string_view document, const std::string& file,
                            const std::string& pick, std::string_view diagram) {
  const std::string_view old = locate_diagram(document, file, pick).text;
  // A block in a list is indented.
  const std::string_view indent = old.substr(0, old.find_first_not_of(blanks));
  std::string text(document.data(), old.data());
  while (!diagram.empty()) text.append(indent).append(take_line(diagram)) += '\n';
  return text.append(old.data() + old.size(), document.data() + document.size());
}

}  // namespace evochart::hsm
