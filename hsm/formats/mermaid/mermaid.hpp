// Reads and writes Mermaid state diagrams.
#pragma once

#include <string>
#include <string_view>

#include "hsm/formats/formats.hpp"

namespace evochart::hsm {

/// Takes decoded text: a diagram, or Markdown with some in fenced blocks.
Chart read_mermaid(std::string_view text, const std::string& file, Reading& reading);

/// Reading the result gives an equal chart.
std::string write_mermaid(const Chart& chart, Notes& notes);

/// Whether the text is a state diagram, or has a fenced block of Mermaid.
bool is_mermaid(std::string_view text);

/// How many state diagrams the text has in fenced blocks.
std::size_t count_fenced_diagrams(std::string_view text);

struct FoundDiagram {
  /// From its "stateDiagram" line on, and so without its front matter.
  std::string_view text;
  int line = 0;
};

/// The diagram that `pick` names as Reading does, or else the first.
FoundDiagram locate_diagram(std::string_view document, const std::string& file,
                            const std::string& pick);

/// The document, with the result of write_mermaid() in the place of that diagram. All else stays.
std::string replace_diagram(std::string_view document, const std::string& file,
                            const std::string& pick, std::string_view diagram);

}  // namespace evochart::hsm
