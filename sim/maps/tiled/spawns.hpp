// Turns a Tiled map's spawn objects into marks.
#pragma once

#include "sim/maps/load.hpp"
#include "sim/maps/tiled/level.hpp"

namespace evochart::sim::tiled {

bool is_spawn(const Object& object);

/// The walls must stand. Spawns outside the one region that games will use get a warning each.
void mark_spawns(const Level& level, LoadedMap& loaded);

}  // namespace evochart::sim::tiled
