// The classes, cases and numbers of ASCII text, which unlike the C library's heed no locale.
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#ifdef __APPLE__
#include <fast_float/fast_float.h>
#endif

namespace evochart::hsm {

inline constexpr std::string_view blanks = " \t\r\n";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_small(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_alphanumeric(char c) { return is_small(c) || is_capital(c) || is_digit(c); }

constexpr char to_small(char c) { return is_capital(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr char to_capital(char c) { return is_small(c) ? static_cast<char>(c - 'a' + 'A') : c; }

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_small(c);
  return lower;
}

inline std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = to_capital(c);
  return upper;
}

constexpr std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Nothing unless all of `text` is one decimal number that the type can hold.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
#ifdef __APPLE__
  using fast_float::from_chars;
#else
  using std::from_chars;
#endif
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = from_chars(text.data(), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace evochart::hsm
