#include <optional>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/mermaid.hpp"
#include "hsm/formats/mermaid_diagram.hpp"
#include "hsm/formats/mermaid_text.hpp"
#include "hsm/formats/scanner.hpp"

namespace evochart::hsm::mermaid {
namespace {

struct Opening {
  bool is_state_diagram = false;
  Body body;
};

// Finds the first line with content. `number` is that of the line before `text`.
Opening opening_of(std::string_view text, int number) {
  std::string_view closer;
  while (!text.empty()) {
    std::string_view line = trimmed(take_line(text));
    ++number;
    if (!closer.empty()) {
      if (closer == "---" ? line == closer : line.ends_with(closer)) closer = {};
    } else if (line == "---") {
      closer = line;
    } else if (line.starts_with("%%{") && line.find("}%%") == std::string_view::npos) {
      closer = "}%%";
    } else if (!line.empty() && !line.starts_with("%%")) {
      const std::string word = lower_case(unescape(line.substr(0, line.find("%%"))));
      return {word == "statediagram" || word == "statediagram-v2", {text, number}};
    }
  }
  return {false, {text, 1}};
}

// Azure DevOps fences with colons.
std::string_view fence_of(std::string_view line) {
  if (!line.starts_with("```") && !line.starts_with("~~~") && !line.starts_with(":::")) return {};
  return line.substr(0, line.find_first_not_of(line[0]));
}

// The first two fenced state diagrams.
std::vector<Body> fenced_bodies(std::string_view text) {
  std::vector<Body> bodies;
  for (int number = 1; !text.empty() && bodies.size() < 2; ++number) {
    const std::string_view line = trimmed(take_line(text));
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
    const Opening opening = opening_of(start.substr(0, length), fence_line);
    if (opening.is_state_diagram) bodies.push_back(opening.body);
  }
  return bodies;
}

}  // namespace

void Problems::refuse(Origin origin, std::string message) const {
  throw InputError({file, origin.line}, std::move(message));
}

void Problems::drop(Origin origin, std::string_view what, std::string_view mend) const {
  if (!reading.structure_only) {
    refuse(origin, fmt::format("a chart cannot hold {}; {}", what, mend));
  }
  note(origin, fmt::format("dropped {}", what));
}

void Problems::note(Origin origin, std::string_view message) const {
  reading.notes.push_back(located({file, origin.line}, message));
}

Body find_body(std::string_view text, const Problems& problems) {
  const Opening opening = opening_of(text, 0);
  if (opening.is_state_diagram) return opening.body;
  const std::vector<Body> bodies = fenced_bodies(text);
  if (bodies.empty()) {
    problems.refuse({opening.body.header_line},
                    "expected 'stateDiagram-v2' on a line of its own, here or in a fenced block; "
                    "no other kind of Mermaid diagram is a chart");
  }
  if (bodies.size() > 1) {
    problems.drop({bodies[1].header_line}, "the diagrams after the first",
                  "put the one to read in a file of its own");
  }
  return bodies[0];
}

}  // namespace evochart::hsm::mermaid

namespace evochart::hsm {

bool is_mermaid(std::string_view text) {
  return mermaid::opening_of(text, 0).is_state_diagram || !mermaid::fenced_bodies(text).empty();
}

}  // namespace evochart::hsm
