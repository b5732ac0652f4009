#include "hsm/formats/utf8.hpp"

#include <iterator>

#include <utf8.h>

namespace evochart::hsm {

std::size_t utf8_length(std::string_view text) {
  if (!text.empty() && static_cast<unsigned char>(text.front()) < 0x80) return 1;
  constexpr std::size_t longest = 4;
  text = text.substr(0, longest);
  auto end = text.begin();
  if (utf8::find_invalid(end, text.end()) != end) utf8::unchecked::next(end);
  return static_cast<std::size_t>(end - text.begin());
}

char32_t code_point_of(std::string_view character) {
  if (character.size() == 1) return static_cast<unsigned char>(character[0]);
  return utf8::peek_next(character.begin(), character.end());
}

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

void append_utf8(std::string& text, char32_t code) { utf8::append(code, std::back_inserter(text)); }

}  // namespace evochart::hsm
