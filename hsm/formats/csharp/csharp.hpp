// Writes a chart as one C# class that needs only the base library.
#pragma once

#include <string>

#include "hsm/formats/code/identifiers.hpp"
#include "hsm/formats/formats.hpp"

namespace evochart::hsm {
namespace code {

Identifiers csharp_identifiers(const Chart& chart);

}  // namespace code

/// Notes a host's method that has another name under Unity, and a delay that does not follow its
/// named number.
std::string write_csharp(const Chart& chart, Notes& notes);

}  // namespace evochart::hsm
