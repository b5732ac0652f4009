// A map: a grid of walls and floor. A mark is a floor cell where a character or a coin may start.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/error.hpp"

namespace evochart::sim {

/// Width times height, walls included.
inline constexpr std::size_t max_map_cells = std::size_t{1024} * 1024;
/// The fewest connected floor cells that a game can be played on.
inline constexpr std::size_t min_room_cells = 6;

/// Each value is the tile's character in a plain-text map. All but `wall` are passable.
enum class Tile : char { wall = '#', floor = '.', bob = 'B', ann = 'A', coin = '$' };

struct Map {
  int width = 0;
  int height = 0;
  /// Row by row.
  std::vector<Tile> tiles;
  /// Where the first tile was written, for messages.
  Location origin;

  std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(x);
  }
  /// Everything outside the map is wall.
  bool is_passable(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height && tiles[index(x, y)] != Tile::wall;
  }
  /// The number of passable cells.
  std::size_t passable() const;
};

/// Reads a file's bytes as a plain-text or a Moving AI map, whichever they are.
/// Throws InputError, naming `file` and the line.
Map read_map(std::string_view bytes, const std::string& file);

/// The parts of a map that walls separate, numbered from the top.
struct Regions {
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  /// `none` for a wall.
  std::vector<std::uint32_t> of_tile;
  std::vector<std::size_t> sizes;
};

Regions find_regions(const Map& map);

/// The indices, ascending, of the tiles that games are played on: the connected region that holds
/// the marks, or else the largest. Throws a located InputError if walls separate two marks or
/// the area is under `min_room_cells`.
std::vector<std::uint32_t> play_area(const Map& map);

/// Throws InputError at `where` if a map of this size would pass `max_map_cells`.
void require_map_within_limit(std::uint64_t width, std::uint64_t height, const Location& where);

}  // namespace evochart::sim
