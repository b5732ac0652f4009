// Writes a chart as one typed Python module, which needs only the standard library of Python 3.9.
#pragma once

#include <string>

#include "hsm/formats/code/identifiers.hpp"
#include "hsm/formats/formats.hpp"

namespace evochart::hsm {
namespace code {

Identifiers python_identifiers(const Chart& chart);

/// A literal. A byte that is not UTF-8 becomes what Python's `surrogateescape` makes of it.
std::string python_string(std::string_view text);

}  // namespace code

/// Notes a delay that does not follow its named number. Throws InputError if branches or
/// expressions are nested more deeply than Python can read.
std::string write_python(const Chart& chart, Notes& notes);

}  // namespace evochart::hsm
