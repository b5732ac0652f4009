#include "hsm/formats/svg/label.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hsm/formats/utf8.hpp"

namespace evochart::hsm::svg {

Label::Label(std::string_view text) : lines_(1) {
  // Past the first length a line ends at a space, and past the second anywhere.
  constexpr int long_line = 76;
  constexpr int longest_line = 100;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    const char32_t code = code_point_of(character);
    Line& line = lines_.back();
    if (!is_utf8(character) || code < ' ' || code == 0xFFFE || code == 0xFFFF) {
      for (const unsigned char byte : character) line.markup += fmt::format("\\x{:02X}", byte);
      line.columns += 4 * static_cast<int>(character.size());
    } else {
      line.markup += code == '&'   ? "&amp;"
                     : code == '<' ? "&lt;"
                     : code == '>' ? "&gt;"
                                   : character;
      // Beyond the alphabets, a character may be wide or come from another font.
      line.columns += code < 0x1100 || character == "→" ? 1 : 2;
    }
    if (line.columns >= (code == ' ' ? long_line : longest_line) && !text.empty()) {
      lines_.emplace_back();
    }
  }
}

int Label::width() const {
  return std::ranges::max(lines_, {}, &Line::columns).columns * column_width;
}

std::string Label::element(int x, int y, std::string_view attributes) const {
  constexpr int baseline = 4;  // below the middle
  std::string markup = lines_[0].markup;
  for (std::size_t i = 1; i < lines_.size(); ++i) {
    markup += fmt::format(R"(<tspan x="{}" dy="{}">{}</tspan>)", x, row_height, lines_[i].markup);
  }
  const bool has_spaces = markup.find("  ") != std::string::npos;
  return fmt::format("<text x=\"{}\" y=\"{}\"{}{}>{}</text>\n", x, y + baseline, attributes,
                     has_spaces ? R"( xml:space="preserve")" : "", markup);
}

}  // namespace evochart::hsm::svg
