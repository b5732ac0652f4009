// The worlds that come with evochart, for a program that searches in them or adds its own.
#pragma once

#include <vector>

#include "sim/world.hpp"

namespace evochart::sim {

/// "chase", "trail", "external" and "godot". Later versions may add more at the end.
std::vector<WorldKind> built_in_worlds();

}  // namespace evochart::sim
