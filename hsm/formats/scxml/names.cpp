#include "hsm/formats/scxml/names.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/build/done_events.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::hsm::scxml {
namespace {

// Reserved by ECMAScript, by SCXML or by our reader of expressions.
constexpr std::string_view reserved_symbols =
    " In Infinity NaN _event _ioprocessors _name _sessionid _x and arguments await break case catch"
    " class const continue debugger default delete do else enum eval export extends false finally"
    " for function if implements import in instanceof interface is let new not null or package"
    " private protected public return static super switch this throw true try typeof undefined var"
    " void while with yield ";

// Letters in every edition of both XML and ECMAScript. UTF-8 sorts as its code points do.
constexpr auto letter_ranges =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"A", "Z"},
                                                                  {"_", "_"},
                                                                  {"a", "z"},
                                                                  {"À", "Ö"},
                                                                  {"Ø", "ö"},
                                                                  {"ø", "ı"},
                                                                  {"Ł", "ň"},
                                                                  {"Ŋ", "ž"},
                                                                  {"Α", "Ρ"},
                                                                  {"Σ", "ώ"},
                                                                  {"А", "я"},
                                                                  {"ё", "ќ"},
                                                                  {"ぁ", "ゔ"},
                                                                  {"ァ", "ヺ"},
                                                                  {"一", "龥"},
                                                                  {"가", "힣"}});

constexpr std::string_view hex_digits = "0123456789ABCDEF";

bool starts_like_escape(std::string_view text) {
  return text.size() >= 4 && text.starts_with("_x") &&
         text.substr(2, 2).find_first_not_of(hex_digits) == std::string_view::npos;
}

bool is_fit(std::string_view character, Spelling spelling, bool first) {
  const char c = character.front();
  if (spelling >= Spelling::literal) {
    if (c == '\n') return spelling == Spelling::lines;
    if (c == '\'' || c == '\\') return spelling != Spelling::literal;
    return static_cast<unsigned char>(c) >= ' ' && character != "\u2028" && character != "\u2029" &&
           character != "\uFFFE" && character != "\uFFFF";
  }
  const bool in_event = spelling == Spelling::event;
  if (is_digit(c)) return !first || in_event;
  if (c == '-' || c == '.') return in_event || (!first && spelling == Spelling::id);
  if (c == ':') return in_event;
  return std::ranges::any_of(letter_ranges, [&](const auto& range) {
    return range.first <= character && character <= range.second;
  });
}

bool is_reserved(std::string_view name, Spelling spelling) {
  if (spelling == Spelling::event) return name == "evochart" || name.starts_with("evochart.");
  return spelling == Spelling::symbol &&
         reserved_symbols.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

}  // namespace

std::string escape(std::string_view name, Spelling spelling) {
  if (spelling == Spelling::descriptor) {
    if (name == "*") return "*";
    const bool open = name.ends_with(".*");
    return escape(name.substr(0, name.size() - (open ? 2 : 0)), Spelling::event) +
           (open ? ".*" : "");
  }
  if (spelling == Spelling::event && name.starts_with(done_prefix)) {
    return done_event_of(escape(completed_state(name), Spelling::id));
  }
  std::string result;
  for (bool reserved = is_reserved(name, spelling); !name.empty(); reserved = false) {
    const std::size_t length = utf8_length(name);
    const std::string_view character = first_character(name);
    if (length > 0 && !reserved && !starts_like_escape(name) &&
        is_fit(character, spelling, result.empty())) {
      result += character;
    } else {
      for (const char byte : character) {
        result += fmt::format("_x{:02X}_", static_cast<unsigned char>(byte));
      }
    }
    name.remove_prefix(character.size());
  }
  return result;
}

std::string unescape(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const bool escaped = starts_like_escape(text) && text.substr(4).starts_with('_');
    result += escaped ? static_cast<char>(hex_digits.find(text[2]) * 16 + hex_digits.find(text[3]))
                      : text.front();
    text.remove_prefix(escaped ? 5 : 1);
  }
  return result;
}

}  // namespace evochart::hsm::scxml
