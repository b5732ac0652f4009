#include "hsm/formats/code/words.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::hsm::code {
namespace {

// Controls, line separators and the marks that reorder text could hide code from a reader.
bool is_unseen(std::string_view character) {
  return character < " " || (character >= "\x7F" && character < "\xC2\xA0") ||
         (character >= "\xE2\x80\xA8" && character <= "\xE2\x80\xAE") ||
         (character >= "\xE2\x81\xA6" && character <= "\xE2\x81\xA9");
}

}  // namespace

std::string pascal_case(std::string_view word) {
  std::string joined;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (word[i] != '_') joined += i == 0 || word[i - 1] == '_' ? to_capital(word[i]) : word[i];
  }
  return joined;
}

std::string snake_case(std::string_view word) {
  std::string parted;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (i > 0 && is_capital(word[i]) && is_small(word[i - 1])) parted += '_';
    parted += to_small(word[i]);
  }
  return parted;
}

bool is_listed(std::string_view list, std::string_view word) {
  // A search stops at each byte that it could start with, so the space is not searched for.
  const std::string ended = std::string(word) + ' ';
  std::size_t at = list.find(ended, 1);
  while (at != std::string_view::npos && list[at - 1] != ' ') at = list.find(ended, at + 1);
  return at != std::string_view::npos;
}

std::string unicode_string(std::string_view text) {
  std::string literal = "\"";
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    const std::uint32_t code = length == 0 ? 0xFFFD : code_point_of(character);
    if (code == '"' || code == '\\') literal += '\\';
    // The languages share no escape for what lies beyond 16 bits.
    if ((code >= ' ' && code < 0x7F) || code > 0xFFFF) {
      literal += character;
    } else {
      literal += fmt::format("\\u{:04x}", code);
    }
  }
  return literal + '"';
}

// In C++ a closing backslash would join the next line to the comment, and so would its trigraph.
std::string line_comment(std::string_view mark, std::string_view text) {
  while (text.ends_with(' ')) text.remove_suffix(1);
  std::string line = std::string(mark) + (text.empty() ? "" : " ");
  const auto is_plain = [](char c) { return c >= ' ' && c < '\x7F' && c != '\\' && c != '?'; };
  if (std::ranges::all_of(text, is_plain)) return line += text;
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    if (length == 0 || is_unseen(character) || (character == "\\" && text.empty()) ||
        (character == "?" && line.back() == '?')) {
      for (const char c : character) {
        line += fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
      }
    } else {
      line += character;
    }
  }
  return line;
}

}  // namespace evochart::hsm::code
