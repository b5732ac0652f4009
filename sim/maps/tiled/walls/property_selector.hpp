// Selects the tiles and objects that a custom property marks.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/maps/tiled/walls/selection.hpp"

namespace evochart::sim::tiled {

/// Whether a short name such as "solid" finds "body.solid", where nothing has "solid" itself.
enum class Members : std::uint8_t { by_short_name, by_whole_name };

/// Adds what "NAME" or "NAME=VALUE" marks to an empty selection. Returns that in words, or nothing
/// if the level has no such property. With `must_leave_room`, empty values and the marks on layers
/// and tilesets are left out if they would wall the whole map.
std::string add_marked(const Level& level, std::string_view mark, Members members,
                       bool must_leave_room, Selection& selection);

}  // namespace evochart::sim::tiled
