// Escapes any name so that XML and ECMAScript accept it. Each byte that they would refuse is
// written as _xHH_, so "a b" becomes "a_x20_b".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace evochart::hsm::scxml {

enum class Spelling : std::uint8_t {
  id,          // of a state or a send
  event,       // to raise or send
  descriptor,  // an event that may end in a wildcard
  symbol,      // a variable or a guard
  literal,     // between a script's single quotes
  line,        // an attribute's free text
  lines,       // an element's free text
};

std::string escape(std::string_view name, Spelling spelling);
/// Undoes any spelling.
std::string unescape(std::string_view text);

}  // namespace evochart::hsm::scxml
