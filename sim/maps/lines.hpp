// Reads the text of a map or a trail line by line, keeping each line's position for messages.
#pragma once

#include <optional>
#include <string_view>

namespace evochart::sim {

/// A line that is not blank, without the blanks round it.
struct TextLine {
  std::string_view text;
  int number = 0;
  int column = 0;
};

class LineReader {
 public:
  explicit LineReader(std::string_view text) : rest_(text) {}

  /// Skips blank lines.
  std::optional<TextLine> next();
  /// The number of the last line read, blank or not.
  int line() const { return line_; }

 private:
  std::string_view rest_;
  int line_ = 0;
};

}  // namespace evochart::sim
