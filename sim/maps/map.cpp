#include "sim/maps/map.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

namespace evochart::sim {
namespace {

bool is_mark(Tile tile) { return tile != Tile::wall && tile != Tile::floor; }

// The tiles that can be walked to from `first`, which it adds to `reached`.
std::vector<std::uint32_t> flood(const Map& map, std::size_t first, std::vector<bool>& reached) {
  std::vector<std::uint32_t> region{static_cast<std::uint32_t>(first)};
  reached[first] = true;
  for (std::size_t next = 0; next < region.size(); ++next) {
    const int x = static_cast<int>(region[next]) % map.width;
    const int y = static_cast<int>(region[next]) / map.width;
    const std::array<std::pair<int, int>, 4> around{
        {{x, y - 1}, {x + 1, y}, {x, y + 1}, {x - 1, y}}};
    for (const auto& [to_x, to_y] : around) {
      if (!map.is_passable(to_x, to_y) || reached[map.index(to_x, to_y)]) continue;
      reached[map.index(to_x, to_y)] = true;
      region.push_back(static_cast<std::uint32_t>(map.index(to_x, to_y)));
    }
  }
  return region;
}

Location locate_tile(const Map& map, std::size_t tile) {
  return {map.origin.file, map.origin.line + static_cast<int>(tile) / map.width,
          map.origin.column + static_cast<int>(tile) % map.width};
}

std::vector<std::uint32_t> marked_region(const Map& map, std::size_t first_mark) {
  std::vector<bool> reached(map.tiles.size());
  std::vector<std::uint32_t> region = flood(map, first_mark, reached);
  for (std::size_t tile = first_mark; tile < map.tiles.size(); ++tile) {
    if (!is_mark(map.tiles[tile]) || reached[tile]) continue;
    throw InputError(
        locate_tile(map, tile),
        fmt::format("no path leads from this '{}' to the '{}' on line {}; open a way "
                    "between them or move one",
                    static_cast<char>(map.tiles[tile]), static_cast<char>(map.tiles[first_mark]),
                    locate_tile(map, first_mark).line));
  }
  std::ranges::sort(region);
  return region;
}

std::vector<std::uint32_t> largest_region(const Map& map) {
  const Regions regions = find_regions(map);
  const auto number = std::ranges::max_element(regions.sizes) - regions.sizes.begin();
  std::vector<std::uint32_t> largest;
  for (std::uint32_t tile = 0; tile < map.tiles.size(); ++tile) {
    if (regions.of_tile[tile] == number) largest.push_back(tile);
  }
  return largest;
}

}  // namespace

std::size_t Map::passable() const {
  return tiles.size() - static_cast<std::size_t>(std::ranges::count(tiles, Tile::wall));
}

Regions find_regions(const Map& map) {
  Regions regions{.of_tile = std::vector(map.tiles.size(), Regions::none)};
  std::vector<bool> reached(map.tiles.size());
  for (std::size_t first = 0; first < map.tiles.size(); ++first) {
    if (map.tiles[first] == Tile::wall || reached[first]) continue;
    const std::vector<std::uint32_t> region = flood(map, first, reached);
    for (const std::uint32_t tile : region) {
      regions.of_tile[tile] = static_cast<std::uint32_t>(regions.sizes.size());
    }
    regions.sizes.push_back(region.size());
  }
  return regions;
}

std::vector<std::uint32_t> play_area(const Map& map) {
  const auto mark = std::ranges::find_if(map.tiles, is_mark);
  const bool marked = mark != map.tiles.end();
  std::vector<std::uint32_t> area =
      marked ? marked_region(map, static_cast<std::size_t>(mark - map.tiles.begin()))
             : largest_region(map);
  if (area.size() < min_room_cells) {
    throw InputError(
        map.origin,
        fmt::format("no room to play: a map needs at least {} connected floor cells, "
                    "and {} has {}; add floor or remove walls",
                    min_room_cells, marked ? "the area with the marks" : "its largest area",
                    area.size()));
  }
  return area;
}

void require_map_within_limit(std::uint64_t width, std::uint64_t height, const Location& where) {
  if (width <= max_map_cells && height <= max_map_cells && width * height <= max_map_cells) return;
  throw InputError(where, fmt::format("a map may have at most {} cells (width times height), and "
                                      "{}x{} is more; use a smaller one",
                                      max_map_cells, width, height));
}

}  // namespace evochart::sim
