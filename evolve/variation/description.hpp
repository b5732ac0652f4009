// A change to a chart in words: "moved `shot` up from Hunt to Alert".
#pragma once

#include <array>
#include <string>

#include <fmt/format.h>

namespace evochart::evolve {

/// Few children are ever shown or stored, so it keeps a pattern and names until it is read.
class Description {
 public:
  /// `pattern` must be a literal.
  template <typename... Names>
  Description(fmt::format_string<const Names&...> pattern, const Names&... names)
      : pattern_(pattern), names_{std::string(names)...} {}

  std::string text() const {
    return fmt::format(fmt::runtime(pattern_), names_[0], names_[1], names_[2], names_[3]);
  }

 private:
  fmt::string_view pattern_;
  std::array<std::string, 4> names_;
};

}  // namespace evochart::evolve
