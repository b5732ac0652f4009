// Changes the case of words, and makes any text safe in a comment or a string of generated code.
#pragma once

#include <string>
#include <string_view>

namespace evochart::hsm::code {

/// These change ASCII letters only.
std::string pascal_case(std::string_view word);
std::string snake_case(std::string_view word);

/// The list has a space before and after each word.
bool is_listed(std::string_view list, std::string_view word);

/// A literal for C#, GDScript and Python. A byte that is not UTF-8 becomes U+FFFD.
std::string unicode_string(std::string_view text);

/// One line, from `mark` to before its end.
std::string line_comment(std::string_view mark, std::string_view text);

}  // namespace evochart::hsm::code
