// Writes a chart as one script, in the GDScript that Godot 3 and Godot 4 share.
#pragma once

#include <string>

#include "hsm/formats/code/identifiers.hpp"
#include "hsm/formats/formats.hpp"

namespace evochart::hsm {
namespace code {

Identifiers gdscript_identifiers(const Chart& chart);

}  // namespace code

/// Whether a script calls the host's method of this very name, and not one that was altered.
bool is_gdscript_method_name(std::string_view name);

/// Notes a host's method that Godot's nodes have already, a name with a null character, which
/// Godot's strings cannot hold, and a delay that does not follow its named number.
std::string write_gdscript(const Chart& chart, Notes& notes);

}  // namespace evochart::hsm
