// A set of wall cells, built up from a level's tiles and objects, with warnings about any doubts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "sim/maps/map.hpp"
#include "sim/maps/tiled/level.hpp"
#include "sim/maps/tiled/raster.hpp"

namespace evochart::sim::tiled {

class Selection {
 public:
  /// It starts with no walls. Selections that share a raster share its limit on work.
  Selection(const Level& level, Raster& raster);

  /// Each tile for which `is_wall(TileUse)` holds is wall in its own cell. Returns whether any is.
  template <typename IsWall>
  bool add_tiles(const Layer& layer, IsWall is_wall) {
    const int across = cells_moved(layer.offset.x, level_->cell.x);
    const int down = cells_moved(layer.offset.y, level_->cell.y);
    std::uint32_t last_gid = 0;
    bool last_is_wall = false;
    bool any = false;
    bool any_strays = false;
    layer.each_tile([&](int x, int y, std::uint32_t gid) {
      if (gid != last_gid) {
        const TileUse tile = find_tile(level_->tilesets, gid);
        last_gid = gid;
        last_is_wall = is_wall(tile);
        any = any || last_is_wall;
        any_strays = any_strays || (last_is_wall && strays(tile));
      }
      if (!last_is_wall) return;
      if (const auto cell = raster_->index(x + across, y + down)) cells_[*cell] |= wall;
    });
    if (any) note_layer(layer, any_strays);
    return any;
  }
  /// A text makes no wall.
  void add_object(const Layer& layer, const Object& object);

  struct Found {
    bool tiles = false;
    bool objects = false;
  };

  /// Asks `is_wall_tile(Layer, TileUse)` and `is_wall_object(Layer, Object)` of the whole level.
  template <typename IsWallTile, typename IsWallObject>
  Found add_where(IsWallTile is_wall_tile, IsWallObject is_wall_object) {
    Found found;
    for (const Layer& layer : level_->layers) {
      found.tiles |=
          add_tiles(layer, [&](const TileUse& tile) { return is_wall_tile(layer, tile); });
      for (const Object& object : layer.objects) {
        if (!is_wall_object(layer, object)) continue;
        found.objects = true;
        add_object(layer, object);
      }
    }
    return found;
  }

  /// The collision shapes of the layer's tiles and tile objects. Returns whether it has any.
  bool add_tile_shapes(const Layer& layer);
  void add(const Selection& other);
  /// Swaps wall and floor.
  void invert();
  /// A warning. Only the first few are kept.
  void note(std::string sentence);

  std::size_t walls() const;
  bool leaves_room() const { return cells_.size() - walls() >= min_room_cells; }
  Map map() const;
  std::vector<std::string> warnings() const;

 private:
  /// A cell's bits. The lines run along its right and its lower edge.
  enum : std::uint8_t { wall = 1, line_right = 2, line_below = 4 };

  /// Whether Tiled draws the tile over the centre of a cell that is not its own.
  bool strays(const TileUse& tile) const;
  void note_layer(const Layer& layer, bool has_strays = false);
  void raise(const std::vector<std::size_t>& cells);
  void add_edges(const Outline& outline);
  std::string edges_left_out() const;

  const Level* level_;
  Raster* raster_;
  std::vector<std::uint8_t> cells_;
  std::set<const Object*> too_thin_;
  std::vector<std::string> notes_;
};

}  // namespace evochart::sim::tiled
