// Breaks the long lines of generated Python, as its linters ask.
#pragma once

#include <string>
#include <string_view>

namespace evochart::hsm::code {

inline constexpr std::size_t python_columns = 79;

/// Takes code whose strings are in double quotes, each on one line. A name or a string that is too
/// long for a line is left whole. Throws InputError if blocks or brackets are nested more deeply
/// than Python can read.
std::string lay_out_python(std::string_view code, std::size_t columns);

}  // namespace evochart::hsm::code
