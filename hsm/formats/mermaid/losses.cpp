// Lists the lines of a Mermaid diagram that say something which the writer would not say again.
#include "hsm/formats/losses.hpp"

#include <set>

#include <fmt/format.h>

#include "hsm/formats/mermaid/diagram.hpp"
#include "hsm/formats/mermaid/mermaid.hpp"
#include "hsm/formats/syntax/scanner.hpp"

namespace evochart::hsm {
namespace {

std::vector<std::string_view> trimmed_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(trimmed(take_line(text)));
  return lines;
}

}  // namespace

Losses mermaid_losses(std::string_view text, const std::string& file, const std::string& diagram) {
  check_word_count(text, file);
  Reading reading{.structure_only = true, .diagram = diagram};
  Losses ignored;
  const mermaid::Problems problems{file, reading, &ignored};
  const std::string again =
      write_mermaid(read_body(find_body(text, problems), problems), reading.notes);
  const std::vector<std::string_view> written = trimmed_lines(again);
  const std::set<std::string_view> kept(written.begin(), written.end());

  const FoundDiagram found = locate_diagram(text, file, diagram);
  std::vector<std::string_view> lines = trimmed_lines(found.text);
  if (lines.front().find("%%") != std::string_view::npos)
    problems.ignore({found.line}, "a comment");
  Losses losses;
  for (const Loss& loss : ignored) {
    const std::string_view line = lines.at(static_cast<std::size_t>(loss.line - found.line));
    if (kept.contains(line) && loss.effect == Loss::Effect::harmless) continue;
    losses.push_back({loss.line, fmt::format("{}: {}", loss.what, excerpt(line)), loss.effect});
  }
  std::erase(lines, std::string_view());
  if (lines != written) {
    losses.push_back({0,
                      "its layout: it is written afresh, with a box for the root, a name for each "
                      "end and a label on each transition",
                      Loss::Effect::harmless, true});
  }
  return losses;
}

}  // namespace evochart::hsm
