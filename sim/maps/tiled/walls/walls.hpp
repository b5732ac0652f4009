// Finds a Tiled map's walls, for which the format has no standard.
#pragma once

#include <map>
#include <string>

#include "sim/maps/load.hpp"
#include "sim/maps/tiled/level.hpp"

namespace evochart::sim::tiled {

/// Fills in the map's walls and floor, and the account of them. Throws InputError, with the likely
/// selectors, if the chosen ones make no wall or no convention is found. Otherwise returns the
/// error for each chosen one that makes none, which stands unless it makes one in another map.
///
/// A map that `is_accepted` has been played on, so such faults in it are only warnings.
std::map<std::string, InputError> build_walls(const Level& level, const WallChoice& choice,
                                              bool is_accepted, LoadedMap& loaded);

}  // namespace evochart::sim::tiled
