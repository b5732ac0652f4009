// The methods that a host in Godot may inherit, and so cannot define.
#pragma once

#include <string_view>

namespace evochart::hsm::code {

/// One of Godot's classes that has such a method, or "". It knows Node, Node2D, Node3D, the bodies
/// and areas, and the classes that they extend, as the ClassDB of Godot 3.2, 3.6 and 4.6 lists
/// them.
std::string_view godot_class_with(std::string_view method);

}  // namespace evochart::hsm::code
