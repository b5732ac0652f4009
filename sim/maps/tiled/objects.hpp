// Reads objects and tilesets, and the template and tileset files that they name.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "sim/maps/tiled/classes.hpp"
#include "sim/maps/tiled/level.hpp"
#include "sim/maps/tiled/markup.hpp"

namespace evochart::sim::tiled {

class ObjectReader {
 public:
  /// Notes in `level` the files that it reads, and those that it cannot.
  ObjectReader(Level& level, Sources sources, PropertyReader& properties)
      : level_(level), sources_(sources), properties_(properties) {}

  /// Gives the level the map's tilesets, before any object is read.
  void read_map_tilesets(const Markup& markup);

  Object read_object(const Markup& markup, pugi::xml_node node, Pixel offset);

 private:
  struct Template {
    /// Null if the file could not be read.
    std::unique_ptr<Markup> markup;
    Element object;
    Properties properties;
    /// Read for the map's objects alone, since a tileset's shapes may have templates too.
    std::optional<Tilesets> tilesets;
  };

  Tilesets read_tilesets(const Markup& markup);
  std::shared_ptr<const Tileset> tileset_in(const std::string& path);
  Tileset read_tileset(const Markup& markup, pugi::xml_node node);
  void read_tile(const Element& tile, const Tileset& tileset, TileKind& kind);
  /// An empty one for an object that has none.
  Template& template_of(const Element& object);
  TileUse tile_of(const Element& object, Template& base);
  void count_entry();

  Level& level_;
  Sources sources_;
  PropertyReader& properties_;
  std::map<std::string, Template> templates_;
  std::map<const Tileset*, std::uint32_t> first_gids_;
  std::size_t entries_ = 0;
};

}  // namespace evochart::sim::tiled
