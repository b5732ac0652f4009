#include "sim/maps/tiled/level.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"
#include "sim/maps/map.hpp"
#include "sim/maps/tiled/cells.hpp"
#include "sim/maps/tiled/objects.hpp"

namespace evochart::sim::tiled {
namespace {

// With the bound on offsets, this keeps every cell's coordinates within an int.
constexpr std::int64_t max_coordinate = 100'000'000;
constexpr std::size_t max_layers = 10'000;

class LevelReader {
 public:
  LevelReader(const Markup& markup, Sources sources)
      : markup_(markup),
        level_{.file = markup.file()},
        properties_(level_, sources),
        objects_(level_, sources, properties_) {}

  Level read() && {
    const pugi::xml_node map = markup_.root();
    const std::string_view orientation = map.attribute("orientation").as_string("orthogonal");
    if (orientation != "orthogonal") {
      markup_.fail(map, fmt::format("this map is {:.40}, and only orthogonal maps can be played",
                                    orientation));
    }
    const bool infinite = map.attribute("infinite").as_bool();
    if (!infinite) level_.area = sized(map);
    level_.cell = {static_cast<double>(markup_.whole(map, "tilewidth", 1, max_coordinate)),
                   static_cast<double>(markup_.whole(map, "tileheight", 1, max_coordinate))};
    objects_.read_map_tilesets(markup_);
    read_group(map, {});
    if (infinite) level_.area = area_in_use();
    return std::move(level_);
  }

 private:
  Area sized(pugi::xml_node node) const {
    const auto width = markup_.whole(node, "width", 1, std::numeric_limits<std::int64_t>::max());
    const auto height = markup_.whole(node, "height", 1, std::numeric_limits<std::int64_t>::max());
    require_map_within_limit(static_cast<std::uint64_t>(width), static_cast<std::uint64_t>(height),
                             {level_.file, markup_.line_of(node)});
    return {0, 0, static_cast<int>(width), static_cast<int>(height)};
  }

  Chunk read_chunk(pugi::xml_node data, pugi::xml_node holder, Area area) {
    const auto count = static_cast<std::size_t>(area.width) * static_cast<std::size_t>(area.height);
    cells_ += count;
    if (cells_ > max_layer_cells) {
      markup_.fail(holder, fmt::format("the map's layers pass {} cells together; leave some out",
                                       max_layer_cells));
    }
    return {area, read_cells(markup_, data, holder, count)};
  }

  std::vector<Chunk> read_chunks(pugi::xml_node layer) {
    const pugi::xml_node data = layer.child("data");
    std::vector<Chunk> chunks;
    // Tiled writes an infinite map's tiles in chunks, but reads them without as well.
    const bool is_filled = !hsm::trimmed(data.text().get()).empty() || !data.child("tile").empty();
    const bool is_finite = !markup_.root().attribute("infinite").as_bool();
    if ((is_finite || is_filled) && data.child("chunk").empty()) {
      Area area = is_finite && layer.attribute("width").empty() ? level_.area : sized(layer);
      area.x = static_cast<int>(markup_.number(layer, "startx"));
      area.y = static_cast<int>(markup_.number(layer, "starty"));
      chunks.push_back(read_chunk(data, data.empty() ? layer : data, area));
    }
    for (const pugi::xml_node chunk : data.children("chunk")) {
      Area area = sized(chunk);
      area.x = static_cast<int>(markup_.whole(chunk, "x", -max_coordinate, max_coordinate));
      area.y = static_cast<int>(markup_.whole(chunk, "y", -max_coordinate, max_coordinate));
      chunks.push_back(read_chunk(data, chunk, area));
    }
    return chunks;
  }

  Layer layer_within(const Layer& outer, pugi::xml_node node) {
    Layer layer{.names = outer.names,
                .has_tiles = std::string_view(node.name()) == "layer",
                .types = outer.types,
                .offset = {outer.offset.x + markup_.number(node, "offsetx"),
                           outer.offset.y + markup_.number(node, "offsety")},
                .parallax = {outer.parallax.x * markup_.number(node, "parallaxx", 1),
                             outer.parallax.y * markup_.number(node, "parallaxy", 1)}};
    layer.names.push_back(markup_.label(node, "name"));
    // Tiled ignores the position of any other kind of layer.
    if (layer.has_tiles) {
      layer.offset.x += std::trunc(markup_.number(node, "x")) * level_.cell.x;
      layer.offset.y += std::trunc(markup_.number(node, "y")) * level_.cell.y;
    }
    properties_.add_own(layer.properties, {&markup_, node});
    const std::string type = markup_.label(node, "class");
    if (!type.empty()) layer.types.push_back(type);
    properties_.add_defaults(layer.properties, type, "layer");
    layer.properties.insert(layer.properties.end(), outer.properties.begin(),
                            outer.properties.end());
    properties_.count_parts(layer.properties);
    return layer;
  }

  void read_group(pugi::xml_node group, const Layer& outer) {
    if (outer.names.size() > max_group_depth) {
      markup_.fail(group,
                   fmt::format("groups of layers may nest at most {} deep", max_group_depth));
    }
    for (const pugi::xml_node node : group.children()) {
      const std::string_view kind = node.name();
      if (kind != "group" && kind != "layer" && kind != "objectgroup") continue;
      if (++layers_ > max_layers) {
        markup_.fail(group, fmt::format("a map may have at most {} layers", max_layers));
      }
      Layer layer = layer_within(outer, node);
      if (kind == "group") {
        read_group(node, layer);
        continue;
      }
      if (layer.has_tiles) layer.chunks = read_chunks(node);
      for (const pugi::xml_node object : node.children("object")) {
        layer.objects.push_back(objects_.read_object(markup_, object, layer.offset));
      }
      level_.layers.push_back(std::move(layer));
    }
  }

  Area area_in_use() const {
    int left = std::numeric_limits<int>::max();
    int top = left;
    int right = std::numeric_limits<int>::min();
    int bottom = right;
    for (const Layer& layer : level_.layers) {
      const int across = cells_moved(layer.offset.x, level_.cell.x);
      const int down = cells_moved(layer.offset.y, level_.cell.y);
      layer.each_tile([&](int x, int y, std::uint32_t) {
        left = std::min(left, x + across);
        right = std::max(right, x + across);
        top = std::min(top, y + down);
        bottom = std::max(bottom, y + down);
      });
    }
    if (left > right) {
      throw InputError({level_.file},
                       "this infinite map has no tiles, and so no size; paint its ground, or give "
                       "it a fixed size");
    }
    const Area area{left, top, right - left + 1, bottom - top + 1};
    require_map_within_limit(static_cast<std::uint64_t>(area.width),
                             static_cast<std::uint64_t>(area.height), {level_.file});
    return area;
  }

  const Markup& markup_;
  Level level_;
  PropertyReader properties_;
  ObjectReader objects_;
  std::size_t cells_ = 0;
  std::size_t layers_ = 0;
};

}  // namespace

TileUse find_tile(const Tilesets& tilesets, std::uint32_t gid) {
  auto found = tilesets.upper_bound(gid & id_bits);
  if (found == tilesets.begin()) return {.gid = gid};
  const auto& [first, tileset] = *--found;
  const std::uint32_t id = (gid & id_bits) - first;
  const auto kind = tileset->tiles.find(id);
  return {tileset.get(), kind == tileset->tiles.end() ? nullptr : &kind->second, gid, id};
}

std::string Layer::path() const { return fmt::format("{}", fmt::join(names, "/")); }

int cells_moved(double offset, double cell) {
  constexpr auto most = static_cast<double>(max_coordinate);
  return static_cast<int>(std::clamp(std::ceil(offset / cell - 0.5), -most, most));
}

Level read_level(std::string_view text, const std::string& file, Sources sources) {
  const Markup markup(text, file, "map");
  return LevelReader(markup, sources).read();
}

}  // namespace evochart::sim::tiled
