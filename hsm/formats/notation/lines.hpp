// A text in the notation, taken apart into its lines with their margins and comments.
#pragma once

#include <string_view>
#include <vector>

#include "hsm/model.hpp"

namespace evochart::hsm {

/// In the order in which a state's lines are usually written.
enum class LineKind : std::uint8_t {
  heading,
  sense,
  number,
  tick,
  variable,
  sequence,
  init,
  entry,
  exit,
  activity,
  transition,
};

using Remarks = std::vector<std::string_view>;  // whole lines, each a comment or blank

/// A line that says something. It is `margin`, `bullet`, `body`, `gap` and `comment` in a row.
struct SourceLine {
  int number = 0;
  LineKind kind = LineKind::heading;
  StateId owner = none;
  std::string_view margin;
  std::string_view bullet;
  std::string_view body;
  std::string_view gap;
  std::string_view comment;
  bool has_arrow = false;
  /// The comments directly above, which are about this line.
  Remarks caption;
  /// Whatever stands above those, down to the last blank line.
  Remarks spacing;
};

struct SourceState {
  SourceLine heading;
  std::vector<SourceLine> items;
  /// Comments after the last item that are indented as if they were items.
  Remarks tail;
};

/// A chart's text, taken apart. It refers to the text, which must outlive it.
struct SplitText {
  Remarks header;
  /// By the ids of the chart that the text holds.
  std::vector<SourceState> states;
  Remarks footer;
};

/// The text must be one that read_notation() accepts.
SplitText split_notation(std::string_view text);

struct Comment {
  int line = 0;
  /// From its "#" to the end of its line.
  std::string_view text;
};

/// The text must be one that read_notation() accepts.
std::vector<Comment> comments_in(std::string_view text);

/// The blanks that a line starts with.
std::string_view margin_of(std::string_view line);

inline bool is_blank_line(std::string_view line) { return margin_of(line) == line; }

}  // namespace evochart::hsm
