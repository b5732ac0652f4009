// Reads and writes expressions as text, with the operators and precedence of C and JavaScript.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "hsm/formats/syntax/scanner.hpp"
#include "hsm/model.hpp"

namespace evochart::hsm {

inline constexpr std::string_view no_division =
    "there is no division, and '/' starts the actions; multiply instead, as in 0.5 * health";

/// What quoted text means outside In(...).
enum class Quotes : std::uint8_t {
  names,    // a guard or variable whose name is not one word
  refused,  // a string, as in a script, which no chart can hold
};

/// Reads all of `text`. Names come back as guards; Chart tells the declared ones from them.
Expression read_expression(std::string_view text, const Location& where = {},
                           Quotes quotes = Quotes::names);

/// Reads as far as the expression goes.
Expression read_expression(Scanner& scanner, Quotes quotes = Quotes::names);

/// Reading the result gives the same tree.
std::string write_expression(const Expression& expression);

/// For other languages: `spell_leaf` gives the text of each name and In(state).
std::string write_expression(const Expression& expression,
                             const std::function<std::string(const Expression&)>& spell_leaf);

}  // namespace evochart::hsm
