#include "app/terminal/paint.hpp"

#include <charconv>
#include <cstdlib>

#include <fmt/format.h>

#include "app/console.hpp"
#include "app/text.hpp"

namespace evochart::app {

Paint Paint::for_output() {
  const char* refusal = std::getenv("NO_COLOR");
  return Paint(output_is_terminal() && (refusal == nullptr || *refusal == '\0'));
}

std::string Paint::operator()(std::string_view text, std::string_view style) const {
  if (!coloured_ || style.empty()) return printable(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", style, printable(text));
}

std::string style_of_colour(std::string_view colour) {
  constexpr unsigned first_of_cube = 16;  // colours 16 to 231 are a cube with six steps a side
  unsigned rgb = 0;
  if (colour.size() != 7) return {};
  std::from_chars(colour.data() + 1, colour.data() + colour.size(), rgb, 16);
  const auto step = [&](unsigned shift) { return ((rgb >> shift & 0xffU) * 5 + 127) / 255; };
  return fmt::format("38;5;{}", first_of_cube + 36 * step(16) + 6 * step(8) + step(0));
}

}  // namespace evochart::app
