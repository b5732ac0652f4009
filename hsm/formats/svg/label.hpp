// Escapes, measures and wraps the text of an SVG image, which is set in a monospace font.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace evochart::hsm::svg {

// In pixels, for type of 13. The usual fonts need a little less width.
inline constexpr int column_width = 8;
inline constexpr int row_height = 19;

class Label {
 public:
  /// A character that XML cannot hold, or a byte that is not UTF-8, is shown as `\xNN`.
  explicit Label(std::string_view text);

  int width() const;
  int last_width() const { return lines_.back().columns * column_width; }
  /// Of the rows after the first.
  int extra_height() const { return static_cast<int>(lines_.size() - 1) * row_height; }
  /// `y` is the middle of the first row. Each attribute has a space before it.
  std::string element(int x, int y, std::string_view attributes) const;

 private:
  struct Line {
    std::string markup;
    int columns = 0;
  };

  std::vector<Line> lines_;
};

}  // namespace evochart::hsm::svg
