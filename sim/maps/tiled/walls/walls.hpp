// Finds a Tiled map's walls. The format has no standard for them, so they come from the user's
// selectors (selectors.hpp), or else from common conventions such as a layer named "Collision".
#pragma once

#include <map>
#include <string>

#include "sim/maps/load.hpp"
#include "sim/maps/tiled/level.hpp"

namespace evochart::sim::tiled {

/// Fills in `loaded`: its walls and floor, where they came from, and warnings. Throws InputError,
/// suggesting selectors, if the chosen ones make no wall or no convention is found. Otherwise
/// returns an error for each chosen selector that makes no wall here, for the caller to throw
/// unless it makes one in another map.
///
/// `is_accepted` is for a stored run's map, which must still open: such faults are then warnings.
std::map<std::string, InputError> build_walls(const Level& level, const WallChoice& choice,
                                              bool is_accepted, LoadedMap& loaded);

}  // namespace evochart::sim::tiled
