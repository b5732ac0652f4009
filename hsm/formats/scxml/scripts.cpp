#include "hsm/formats/scxml/scripts.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "hsm/formats/syntax/numbers.hpp"
#include "hsm/formats/syntax/scanner.hpp"

namespace evochart::hsm::scxml {
namespace {

constexpr std::string_view supported_values = "use integers and booleans";
constexpr std::string_view supported_operators =
    "the operators are + - * < <= > >= == != ! && || and In('id')";
constexpr std::string_view supported_statements =
    "a script may hold n = 1, n += 1, n -= 1, n *= 2, n++, n-- and calls such as shout()";

struct ScriptSign {
  std::string_view sign;
  /// Empty for one that is supported.
  std::string_view what;
  std::string_view instead;
};

// A sign stands before any that it starts with.
constexpr auto script_signs = std::to_array<ScriptSign>({
    {"&&"},
    {"||"},
    {"//", "comments (//) are", "write an XML comment"},
    {"/*", "comments (/* */) are", "write an XML comment"},
    {"/=", "division (/=) is", supported_statements},
    {"%=", "the remainder operator %= is", supported_statements},
    {"/", "division (/) is", supported_operators},
    {"%", "the remainder operator % is", supported_operators},
    {"**", "the power operator ** is", supported_operators},
    {"??", "the operator ?? is", supported_operators},
    {"?.", "member access (?.) is", supported_values},
    {"?", "the conditional operator ?: is", "branch with <if>, or with two transitions"},
    {"<<", "the shift operator << is", supported_operators},
    {">>", "the shift operator >> is", supported_operators},
    {"&", "the bitwise operator & is", supported_operators},
    {"|", "the bitwise operator | is", supported_operators},
    {"^", "the bitwise operator ^ is", supported_operators},
    {"~", "the bitwise operator ~ is", supported_operators},
    {"=>", "functions (=>) are", supported_statements},
    {"[", "arrays and indexing ([ ]) are", supported_values},
    {"{", "objects and blocks ({ }) are", supported_values},
    {"`", "strings are", supported_values},
    {"'", "strings are", supported_values},
    {"\"", "strings are", supported_values},
});

constexpr auto script_keywords = std::to_array<std::string_view>(
    {"const", "delete", "for", "function", "if", "in", "instanceof", "let", "new", "return",
     "switch", "throw", "try", "typeof", "var", "void", "while"});

std::string refusal_of(std::string_view what, std::string_view instead) {
  return fmt::format("{} not supported; {}", what, instead);
}

// The scanner stands after the word.
std::optional<std::string> unsupported_word(std::string_view word, Scanner& scanner) {
  if (std::ranges::binary_search(script_keywords, word)) {
    const bool declares = word == "var" || word == "let" || word == "const";
    return refusal_of(fmt::format("the keyword '{}' is", word),
                      declares ? "declare a variable with <data>" : supported_statements);
  }
  if (is_digit(word.front())) {
    // The scanner ends a word at the sign of an exponent, as in 1e-7.
    const bool goes_on = word.ends_with('e') && (scanner.at("-") || scanner.at("+"));
    if (leading_decimal(word).size() + (goes_on ? 1 : 0) == word.size()) return std::nullopt;
    return refusal_of(fmt::format("the number {:.40} is", word), "use decimal numbers");
  }
  scanner.skip_empty_brackets();
  if (word == "In" && scanner.at("(")) {
    scanner.take(scanner.rest().substr(0, scanner.rest().find(')')));
  } else if (scanner.at("(") && word != "and" && word != "or" && word != "not") {
    return refusal_of(fmt::format("a call with arguments, {:.40}(...), is", word),
                      "the host's guards and actions take none, as in ready() or shout()");
  } else if (word.find('.') != std::string_view::npos || scanner.at(".")) {
    return refusal_of(
        fmt::format("member access, as in '{:.40}{}', is", word, scanner.at(".") ? "..." : ""),
        "use integers and booleans in variables of their own");
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> unsupported_construct(std::string_view code) {
  for (Scanner scanner(code, {}); !scanner.rest().empty();) {
    if (const std::string_view word = scanner.word(); !word.empty()) {
      scanner.take(word);
      if (auto refusal = unsupported_word(word, scanner)) return refusal;
      continue;
    }
    const auto known = std::ranges::find_if(
        script_signs, [&](const ScriptSign& each) { return scanner.at(each.sign); });
    if (known != script_signs.end() && !known->what.empty()) {
      return refusal_of(known->what, known->instead);
    }
    scanner.take(known != script_signs.end() ? known->sign : scanner.rest().substr(0, 1));
  }
  return std::nullopt;
}

}  // namespace evochart::hsm::scxml
