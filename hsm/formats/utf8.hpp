// Measures, reads and writes UTF-8 characters, by way of utfcpp.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace evochart::hsm {

constexpr bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

/// The length of the well-formed character that `text` starts with, or 0 if there is none.
std::size_t utf8_length(std::string_view text);

/// The character that `text` starts with, or its first byte if that starts none.
inline std::string_view first_character(std::string_view text) {
  return text.substr(0, std::max<std::size_t>(utf8_length(text), 1));
}

/// For what first_character() gives. A byte that is no character gives its own value.
char32_t code_point_of(std::string_view character);

bool is_utf8(std::string_view text);

/// `code` is at most U+10FFFF, and no surrogate.
void append_utf8(std::string& text, char32_t code);

}  // namespace evochart::hsm
