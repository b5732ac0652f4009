#include "tests/exports/shapes.hpp"

#include <fmt/format.h>

namespace evochart::exports {

std::map<std::string, std::string> shapes(int size) {
  // In a pattern, {0} is each number, {1} another, and {2} as many spaces as the first.
  const auto each = [&](std::string_view pattern) {
    std::string text;
    for (int i = 0; i < size; ++i) {
      text += fmt::format(fmt::runtime(pattern), i, (i * 7 + 3) % size,
                          std::string(static_cast<std::size_t>(i), ' '));
    }
    return text;
  };
  const std::string last = std::to_string(size - 1);
  return {
      {"wide history", "R:\n M:\n  H: history\n" +
                           each("  A{0}:\n   - a >> A{1}\n   - b >> B{0}\n") +
                           each(" B{0}:\n  - a, b >> H\n")},
      {"wide regions",
       "R:\n P: parallel\n  - done.state.P / all_done >> Out\n  H: history\n" +
           each("  G{0}:\n   A{0}:\n    - a >> B{0}\n    - b [g] >> A{1}\n    - c [g] >> H\n"
                "   B{0}: final\n") +
           " Out:\n  - c >> H\n" + each("  - a, b [g] >> B{1}\n")},
      {"dotted events",
       "R:\n" + each(" S{0}:\n  - e.x{0} >> S0\n  - e, f [g] >> S{1}\n  - f / a\n")},
      {"deep", "R:\n" + each(" {2}A{0}:\n  {2}- a [g] >> B{1}\n  {2}- b [g] >> A" + last + "\n") +
                   each(" {2}B{0}:\n  {2}- a [g] >> A{1}\n")},
  };
}

}  // namespace evochart::exports
