#include "sim/maps/tiled/walls/selection.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/maps/tiled/shapes.hpp"
#include "sim/maps/tiled/spawns.hpp"

namespace evochart::sim::tiled {

Selection::Selection(const Level& level, Raster& raster)
    : level_(&level),
      raster_(&raster),
      cells_(static_cast<std::size_t>(level.area.width) *
             static_cast<std::size_t>(level.area.height)) {}

bool Selection::strays(const TileUse& tile) const {
  const Pixel cell = level_->cell;
  const auto [least, most] = bounds_of(TileImage::in_cell(tile, cell, {}).outline());
  return least.x < -cell.x / 2 || least.y < -cell.y / 2 || most.x > 1.5 * cell.x ||
         most.y > 1.5 * cell.y;
}

void Selection::note(std::string sentence) {
  constexpr std::size_t most_notes = 20;
  if (notes_.size() == most_notes || std::ranges::count(notes_, sentence) > 0) return;
  notes_.push_back(std::move(sentence));
}

void Selection::note_layer(const Layer& layer, bool has_strays) {
  if (layer.parallax.x != 1 || layer.parallax.y != 1) {
    note(
        fmt::format("the layer '{}' has parallax, so it moves with the view; its walls stand where "
                    "they would without it",
                    layer.path()));
  }
  if (!has_strays) return;
  note(
      fmt::format("the layer '{}' has wall tiles that are drawn over other cells, being large or "
                  "offset; each is wall only in the cell that it was placed in",
                  layer.path()));
}

void Selection::raise(const std::vector<std::size_t>& cells) {
  for (const std::size_t cell : cells) cells_[cell] |= wall;
}

void Selection::add_edges(const Outline& outline) {
  const auto width = static_cast<std::size_t>(level_->area.width);
  for (const auto& [first, second] : raster_->edges_under(outline)) {
    cells_[first] |= second == first + width ? line_below : line_right;
  }
}

void Selection::add_object(const Layer& layer, const Object& object) {
  if (object.is_text) return;
  const Outline& outline = object.outline;
  const std::vector<std::size_t> cells = raster_->covered(outline);
  raise(cells);
  add_edges(outline);
  if (!cells.empty() && raster_->hugs_an_edge(outline)) {
    note(fmt::format(
        "a line in the layer '{}' runs close to the edges of cells, and the cells that it passes "
        "through are wall; if they should be floor, snap it to the grid",
        layer.path()));
  }
  const bool is_stray_point = outline.points.size() == 1 && !is_spawn(object);
  if (cells.empty() && (outline.closed || is_stray_point)) too_thin_.insert(&object);
  note_layer(layer);
  if (const Tileset* tileset = object.tile.tileset;
      tileset != nullptr && !tileset->failure.empty()) {
    note(fmt::format("{}, so its tile objects are taken to be anchored bottom left, with no offset",
                     tileset->failure));
  }
}

bool Selection::add_tile_shapes(const Layer& layer) {
  bool any = false;
  const auto add_shape = [&](const Outline& shape) {
    any = true;
    raise(raster_->blocked(shape));
    add_edges(shape);
  };
  const Pixel cell = level_->cell;
  layer.each_tile([&](int x, int y, std::uint32_t gid) {
    const TileUse tile = find_tile(level_->tilesets, gid);
    if (tile.kind == nullptr) return;
    const TileImage image =
        TileImage::in_cell(tile, cell, {x * cell.x + layer.offset.x, y * cell.y + layer.offset.y});
    for (const Outline& shape : tile.kind->shapes) add_shape(image.carry(shape));
  });
  for (const Object& object : layer.objects) std::ranges::for_each(object.tile_shapes, add_shape);
  if (any) note_layer(layer);
  return any;
}

void Selection::add(const Selection& other) {
  for (std::size_t at = 0; at < cells_.size(); ++at) cells_[at] |= other.cells_[at];
  too_thin_.insert(other.too_thin_.begin(), other.too_thin_.end());
  for (const std::string& sentence : other.notes_) note(sentence);
}

void Selection::invert() {
  for (std::uint8_t& cell : cells_) cell = (cell & wall) != 0 ? 0 : wall;
  too_thin_.clear();
}

std::size_t Selection::walls() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(cells_, [](std::uint8_t cell) { return (cell & wall) != 0; }));
}

Map Selection::map() const {
  Map map{
      .width = level_->area.width, .height = level_->area.height, .origin = Location{level_->file}};
  map.tiles.reserve(cells_.size());
  for (const std::uint8_t cell : cells_) {
    map.tiles.push_back((cell & wall) != 0 ? Tile::wall : Tile::floor);
  }
  return map;
}

// A line with a wall or the map's border on one side blocks nothing more, and needs no mention.
std::string Selection::edges_left_out() const {
  const auto width = static_cast<std::size_t>(level_->area.width);
  std::size_t count = 0;
  Edge first;
  for (std::size_t at = 0; at < cells_.size(); ++at) {
    for (const auto& [line, next] : {std::pair(line_right, at + 1), {line_below, at + width}}) {
      if ((cells_[at] & line) == 0 || ((cells_[at] | cells_[next]) & wall) != 0) continue;
      if (count++ == 0) first = {at, next};
    }
  }
  if (count == 0) return {};
  const auto place = [&](std::size_t cell) {
    return fmt::format("column {}, row {}", level_->area.x + static_cast<int>(cell % width),
                       level_->area.y + static_cast<int>(cell / width));
  };
  return fmt::format(
      "lines along the edges of cells are left out, since a wall fills whole cells; that leaves {} "
      "open, such as from {} to {}; draw a line through the cells that should be wall",
      count == 1 ? "1 way" : fmt::format("{} ways", count), place(first.first),
      place(first.second));
}

std::vector<std::string> Selection::warnings() const {
  std::vector<std::string> warnings = notes_;
  if (!too_thin_.empty()) {
    warnings.push_back(
        fmt::format("wall objects that hold no cell's centre make no wall, and this map has {}",
                    too_thin_.size()));
  }
  if (std::string edges = edges_left_out(); !edges.empty()) warnings.push_back(std::move(edges));
  return warnings;
}

}  // namespace evochart::sim::tiled
