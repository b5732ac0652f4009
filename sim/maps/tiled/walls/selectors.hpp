// A selector is one entry of `world.walls`, such as "Collision" or "property:solid". It picks the
// tiles and objects of a level that are wall. This finds the cells for one selector.
#pragma once

#include <string>
#include <string_view>

#include "sim/maps/tiled/walls/property_selector.hpp"
#include "sim/maps/tiled/walls/selection.hpp"

namespace evochart::sim::tiled {

inline constexpr std::string_view shapes_selector = "tiles:shapes";
inline constexpr std::string_view selector_forms =
    "a layer's name, name:NAME, type:NAME, property:NAME, property:NAME=VALUE, tiles:shapes, "
    "tiles:TILESET:IDS or gid:IDS, with not: in front for all other cells";

struct Selected {
  Selection selection;
  /// Such as "the tile layer 'Collision'". Empty if the level has nothing that the selector names.
  std::string words;
  /// Why a tileset that might add to the walls could not be read, if so.
  std::string failure;
  /// Whether the selector is mainly about what tilesets say, so that a failure is an error.
  bool needs_tilesets = false;
};

/// A layer's name outranks the other forms. Throws InputError at `where` for tile numbers that are
/// malformed or ambiguous, and when the raster passes its limit.
Selected select(const Level& level, const std::string& selector, Raster& raster,
                Members members = Members::by_whole_name, const Location& where = {});

}  // namespace evochart::sim::tiled
