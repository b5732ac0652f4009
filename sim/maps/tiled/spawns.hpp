// Turns a Tiled map's spawn objects, those with a name or type such as "PlayerStart" or "spawn",
// into the marks of a Map.
#pragma once

#include "sim/maps/load.hpp"
#include "sim/maps/tiled/level.hpp"

namespace evochart::sim::tiled {

bool is_spawn(const Object& object);

/// Call it once the map has its walls. Spawns outside the one region that games will use get a
/// warning each.
void mark_spawns(const Level& level, LoadedMap& loaded);

}  // namespace evochart::sim::tiled
