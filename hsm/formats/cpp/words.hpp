// Makes any text safe as a C++ identifier or string.
#pragma once

#include <string>
#include <string_view>

#include "hsm/formats/code/identifiers.hpp"

namespace evochart::hsm::code {

Identifiers cpp_identifiers(const Chart& chart);

/// The root's name in lower case, then "_chart".
std::string cpp_namespace(const Chart& chart);

/// An ASCII initialiser for a std::string_view of the same bytes.
std::string cpp_string(std::string_view text);

}  // namespace evochart::hsm::code
