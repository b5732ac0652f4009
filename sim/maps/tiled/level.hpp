// A Level is what matters for walking in a map from the Tiled editor, whether it was saved as TMX
// or JSON: its layers, tiles, objects and their properties. walls/walls.hpp makes a Map of it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/inputs.hpp"
#include "sim/maps/tiled/properties.hpp"

namespace evochart::sim::tiled {

/// Of all tile layers together, empty cells included.
inline constexpr std::size_t max_layer_cells = std::size_t{16} << 20;
inline constexpr std::size_t max_group_depth = 64;

/// A global tile id, or gid, numbers a tile across all of a map's tilesets. Its top three bits flip
/// the tile, and the fourth turns hexagons.
inline constexpr std::uint32_t flipped_across = 1U << 31;
inline constexpr std::uint32_t flipped_down = 1U << 30;
inline constexpr std::uint32_t flipped_diagonally = 1U << 29;
inline constexpr std::uint32_t id_bits = (1U << 28) - 1;

/// In pixels; y points down.
struct Pixel {
  double x = 0;
  double y = 0;
};

/// In cells.
struct Area {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

struct Outline {
  /// With the object's position and rotation applied. A point has one.
  std::vector<Pixel> points;
  bool closed = false;
};

/// What a tileset says about one of its tiles.
struct TileKind {
  std::string type;
  /// Its own, and its class's. A tile object with another class inherits only the former.
  Properties properties;
  Properties defaults;
  /// From the top left of the tile's image.
  std::vector<Outline> shapes;
  Pixel size;
};

struct Tileset {
  std::string name;
  /// Why its file could not be read, if so. It then has no tiles.
  std::string failure;
  /// Only those that the tileset says something about.
  std::unordered_map<std::uint32_t, TileKind> tiles;
  Pixel tile_size;
  Pixel offset;
  /// Where a tile object's position lies in its image, as shares of the size.
  Pixel anchor{0, 1};
  /// Whether a layer draws its tiles at the size of a cell, and not at their own.
  bool fills_cell = false;
  /// Whether a tile is scaled alike both ways to fit the size that it is drawn at.
  bool keeps_aspect = false;
  /// The size of its grid, if that is isometric.
  std::optional<Pixel> diamond;
  Properties properties;
};

/// A tile as a layer or an object uses it. Either pointer may be null.
struct TileUse {
  const Tileset* tileset = nullptr;
  const TileKind* kind = nullptr;
  /// Its number in the map, with the top bits, and its number in the tileset.
  std::uint32_t gid = 0;
  std::uint32_t id = 0;
};

/// By first global id.
using Tilesets = std::map<std::uint32_t, std::shared_ptr<const Tileset>>;

TileUse find_tile(const Tilesets& tilesets, std::uint32_t gid);

struct Object {
  std::string name;
  /// Its own, its template's or its tile's.
  std::string type;
  Properties properties;
  /// In the map, with the layers' offsets applied. So are the shapes.
  Outline outline;
  std::vector<Outline> tile_shapes;
  /// Its gid is 0 unless this is a tile object.
  TileUse tile;
  bool is_text = false;
  int line = 0;
};

struct Chunk {
  Area area;
  /// Global tile ids, row by row, with their top bits.
  std::vector<std::uint32_t> gids;
};

struct Layer {
  /// The names of its groups, outermost first, then its own.
  std::vector<std::string> names;
  bool has_tiles = false;
  /// These four take in its groups'.
  std::vector<std::string> types;
  Properties properties;
  Pixel offset;
  Pixel parallax{1, 1};
  std::vector<Chunk> chunks;
  std::vector<Object> objects;

  /// Its names, joined by "/".
  std::string path() const;

  /// Calls `visit(x, y, gid)` for each cell that is not empty. The offset is not applied.
  template <typename Visit>
  void each_tile(Visit visit) const {
    for (const auto& [area, gids] : chunks) {
      for (int at = 0; at < area.width * area.height; ++at) {
        const std::uint32_t gid = gids[static_cast<std::size_t>(at)];
        if ((gid & id_bits) != 0) visit(area.x + at % area.width, area.y + at / area.width, gid);
      }
    }
  }
};

struct Level {
  std::string file;
  /// For an infinite map, the least that holds all its tiles.
  Area area;
  Pixel cell;
  /// Tile and object layers, hidden or not, in the file's order.
  std::vector<Layer> layers;
  Tilesets tilesets;
  /// Keeps alive the tilesets that only templates name.
  std::map<std::string, std::shared_ptr<const Tileset>> tilesets_by_path;
  /// The first class of a property that no project defines, if any.
  std::string unknown_class;
  std::vector<std::string> companions;
  std::vector<std::string> warnings;
};

/// The whole cells that an offset moves a tile by: to the cell whose centre it then covers.
int cells_moved(double offset, double cell);

/// Where tilesets, templates and the project come from.
struct Sources {
  Inputs& inputs;
  /// Whether to use only the files already in `inputs`, as a resumed run must, and never the disk.
  bool stored_only = false;
};

/// Reads decoded TMX or JSON. Throws InputError, also for a map that is not orthogonal.
Level read_level(std::string_view text, const std::string& file, Sources sources);

}  // namespace evochart::sim::tiled
