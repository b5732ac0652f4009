// A file that is built into the program, in the form that web/embed.js writes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace evochart::web {

struct EmbeddedFile {
  std::string_view path;
  /// Compilers limit the length of one literal.
  std::vector<std::string_view> pieces;

  std::string bytes() const {
    std::string whole;
    for (const std::string_view piece : pieces) whole += piece;
    return whole;
  }
};

}  // namespace evochart::web
