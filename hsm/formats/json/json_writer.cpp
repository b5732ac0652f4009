#include "hsm/formats/json/json_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "hsm/formats/utf8.hpp"

namespace evochart::hsm {
namespace {

// By byte: whether it is ASCII, and needs no escape.
constexpr auto stands_for_itself = [] {
  std::array<bool, 256> plain{};
  for (std::size_t byte = ' '; byte < 0x80; ++byte) plain[byte] = byte != '"' && byte != '\\';
  return plain;
}();

}  // namespace

inline char* JsonWriter::begin_value(std::size_t most_bytes) {
  text_.reserve(text_.size() + 1 + most_bytes);
  char* out = text_.data() + text_.size();
  if (std::exchange(wants_comma_, true)) *out++ = ',';
  return out;
}

void JsonWriter::value(std::string_view text) {
  constexpr std::size_t longest_escape = 6;
  char* out = begin_value(text.size() * longest_escape + 2);
  *out++ = '"';
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (stands_for_itself[byte]) {
      *out++ = text[at];
    } else if (byte == '\n' || byte == '\t' || byte == '"' || byte == '\\') {
      *out++ = '\\';
      *out++ = byte == '\n' ? 'n' : byte == '\t' ? 't' : text[at];
    } else if (const std::size_t length = utf8_length(text.substr(at)); length > 1) {
      out = std::copy_n(&text[at], length, out);
      at += length - 1;
    } else {
      out = fmt::format_to(out, "\\u{:04x}", byte < ' ' ? byte : 0xfffd);
    }
  }
  *out++ = '"';
  end_value(out);
}

void JsonWriter::value(double number) {
  verbatim(std::isfinite(number) ? fmt::to_string(number) : "null");
}

void JsonWriter::integer(std::int64_t number) {
  constexpr std::size_t longest = 20;
  char* out = begin_value(longest);
  end_value(std::to_chars(out, out + longest, number).ptr);
}

void JsonWriter::verbatim(std::string_view text) {
  end_value(std::ranges::copy(text, begin_value(text.size())).out);
}

}  // namespace evochart::hsm
