#include "sim/maps/tiled/objects.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>

#include <fmt/format.h>

#include "sim/maps/tiled/companions.hpp"
#include "sim/maps/tiled/shapes.hpp"

namespace evochart::sim::tiled {
namespace {

constexpr std::size_t max_entries = 250'000;

// An object, and the template's object that fills in what it leaves out.
struct Instance {
  Element own;
  Element base;

  Pixel position() const {
    return {own.markup->number(own.node, "x"), own.markup->number(own.node, "y")};
  }
  double rotation() const {
    const Element& from = own.node.attribute("rotation").empty() && !base.node.empty() ? base : own;
    return from.markup->number(from.node, "rotation");
  }
  // Tiled takes both sides from the template, unless the object gives both.
  Pixel size() const {
    const auto size_of = [](const Element& from) {
      return Pixel{from.markup->number(from.node, "width"),
                   from.markup->number(from.node, "height")};
    };
    const Pixel given = size_of(own);
    return base.node.empty() || (given.x > 0 && given.y > 0) ? given : size_of(base);
  }
  // The element, such as <ellipse>, that makes it something other than a rectangle.
  Element shape() const {
    for (const Element& from : {own, base}) {
      for (const char* name : {"polygon", "polyline", "ellipse", "capsule", "point", "text"}) {
        if (const pugi::xml_node shape = from.node.child(name)) return {from.markup, shape};
      }
    }
    return {};
  }
  bool is_text() const { return std::string_view(shape().node.name()) == "text"; }
};

std::string label_of(const Element& element, const char* name) {
  return element.node.empty() ? "" : element.markup->label(element.node, name);
}

// Tiled 1.9 alone saves it as a class.
std::string type_of(const Element& element) {
  const std::string type = label_of(element, "class");
  return type.empty() ? label_of(element, "type") : type;
}

Outline listed_points(const Markup& markup, pugi::xml_node shape) {
  Outline outline{.closed = std::string_view(shape.name()) == "polygon"};
  std::string_view text = shape.attribute("points").value();
  for (std::size_t at = 0; (at = text.find_first_not_of(' ')) != std::string_view::npos;) {
    text.remove_prefix(at);
    const std::string_view pair = text.substr(0, text.find(' '));
    const std::size_t comma = pair.find(',');
    if (comma == std::string_view::npos) markup.fail(shape, "each point must be written as x,y");
    outline.points.push_back({markup.number_in(shape, "points", pair.substr(0, comma)),
                              markup.number_in(shape, "points", pair.substr(comma + 1))});
    text.remove_prefix(pair.size());
  }
  return outline.points.empty() ? rectangle({}, {}) : outline;
}

// About the object's own position, and not yet turned.
Outline shape_of(const Instance& object) {
  const auto [markup, shape] = object.shape();
  const std::string_view name = shape.name();
  if (name == "polygon" || name == "polyline") return listed_points(*markup, shape);
  if (name == "ellipse") return ellipse({}, object.size());
  if (name == "capsule") return capsule({}, object.size());
  return rectangle({}, name == "point" ? Pixel{} : object.size());
}

// On a tile, a line that ends where it began is round something solid, and a flat shape is a line.
Outline as_tile_shape(Outline shape) {
  const auto [least, most] = bounds_of(shape);
  const Pixel first = shape.points.front();
  const Pixel last = shape.points.back();
  const bool is_loop = shape.points.size() > 3 && first.x == last.x && first.y == last.y;
  shape.closed = (shape.closed || is_loop) && least.x < most.x && least.y < most.y;
  return shape;
}

// A tileset with an isometric grid has its shapes drawn on one diamond, at the foot of the image.
Outline on_diamond(const Instance& object, Pixel grid, Pixel image) {
  const auto slanted = [&](Pixel point) {
    return Pixel{(point.x - point.y) / grid.y * grid.x / 2, (point.x + point.y) / 2};
  };
  Outline shape = shape_of(object);
  for (Pixel& point : shape.points) point = slanted(point);
  const Pixel from_top = slanted(object.position());
  return placed(shape, {from_top.x + grid.x / 2, from_top.y + image.y - grid.y}, object.rotation());
}

Pixel anchor_named(std::string_view name) {
  if (name.empty() || name == "unspecified") return {0, 1};
  const double x = name.ends_with("left") ? 0 : (name.ends_with("right") ? 1 : 0.5);
  return {x, name.starts_with("top") ? 0 : (name.starts_with("bottom") ? 1 : 0.5)};
}

void append(Properties& properties, const Properties& more) {
  properties.insert(properties.end(), more.begin(), more.end());
}

}  // namespace

void ObjectReader::count_entry() {
  if (++entries_ <= max_entries) return;
  throw InputError(
      {level_.file},
      fmt::format(
          "a map may have at most {} objects, tilesets and described tiles together; use fewer",
          max_entries));
}

std::shared_ptr<const Tileset> ObjectReader::tileset_in(const std::string& path) {
  std::shared_ptr<const Tileset>& known = level_.tilesets_by_path[path];
  if (known) return known;
  Tileset tileset{.tile_size = level_.cell};
  std::unique_ptr<Markup> markup;
  try {
    markup = open_companion(path, "tileset", sources_, level_);
  } catch (const InputError& error) {
    tileset.failure = error.message();
  }
  if (markup) tileset = read_tileset(*markup, markup->root());
  if (tileset.name.empty()) tileset.name = std::filesystem::path(path).stem().string();
  return known = std::make_shared<Tileset>(std::move(tileset));
}

ObjectReader::Template& ObjectReader::template_of(const Element& object) {
  const bool has_one = !object.node.attribute("template").empty();
  const std::string path = has_one ? path_beside(*object.markup, object.node, "template") : "";
  const auto [entry, is_new] = templates_.try_emplace(path);
  Template& found = entry->second;
  if (!is_new || !has_one) return found;
  try {
    found.markup = open_companion(path, "template", sources_, level_);
  } catch (const InputError& error) {
    level_.warnings.push_back(fmt::format(
        "{}, so its objects lack the name, type and shape that it gives", error.message()));
    return found;
  }
  found.object = {found.markup.get(), found.markup->root().child("object")};
  properties_.add_own(found.properties, found.object);
  return found;
}

void ObjectReader::read_tile(const Element& tile, const Tileset& tileset, TileKind& kind) {
  const Markup& markup = *tile.markup;
  const pugi::xml_node shapes = tile.node.child("objectgroup");
  properties_.add_own(kind.properties, tile);
  properties_.add_own(kind.properties, {&markup, shapes});  // where Tiled 1.0 could keep them
  if (kind.type.empty()) {
    kind.type = type_of(tile);
    properties_.add_defaults(kind.defaults, kind.type, "tile");
    properties_.count_parts(kind.defaults);
  }
  // In a collection of images each tile has its own size, and may be a part of its image.
  const auto extent = [&](const char* name, const char* json_name, double usual) {
    const double image =
        markup.number(tile.node.child("image"), name, markup.number(tile.node, json_name, usual));
    return markup.number(tile.node, name, image);
  };
  kind.size = {extent("width", "imagewidth", tileset.tile_size.x),
               extent("height", "imageheight", tileset.tile_size.y)};
  for (const pugi::xml_node node : shapes.children("object")) {
    const Element own{&markup, node};
    const Instance object{own, template_of(own).object};
    Outline shape = tileset.diamond
                        ? on_diamond(object, *tileset.diamond, kind.size)
                        : placed(shape_of(object), object.position(), object.rotation());
    properties_.count_parts(shape.points.size());
    if (shape.points.size() == 1 || object.is_text()) continue;
    kind.shapes.push_back(as_tile_shape(std::move(shape)));
  }
}

Tileset ObjectReader::read_tileset(const Markup& markup, pugi::xml_node node) {
  const auto says = [](pugi::xml_node holder, const char* name, std::string_view value) {
    return holder.attribute(name).value() == value;
  };
  const pugi::xml_node offset = node.child("tileoffset");
  Tileset tileset{.name = markup.label(node, "name"),
                  .tile_size = {markup.number(node, "tilewidth", level_.cell.x),
                                markup.number(node, "tileheight", level_.cell.y)},
                  .offset = {markup.number(offset, "x"), markup.number(offset, "y")},
                  .anchor = anchor_named(node.attribute("objectalignment").value()),
                  .fills_cell = says(node, "tilerendersize", "grid"),
                  .keeps_aspect = says(node, "fillmode", "preserve-aspect-fit")};
  if (const pugi::xml_node grid = node.child("grid"); says(grid, "orientation", "isometric")) {
    tileset.diamond = {std::max(markup.number(grid, "width", tileset.tile_size.x), 1.0),
                       std::max(markup.number(grid, "height", tileset.tile_size.y), 1.0)};
  }
  properties_.add_own(tileset.properties, {&markup, node});
  properties_.add_defaults(tileset.properties, markup.label(node, "class"), "tileset");
  properties_.count_parts(tileset.properties);
  for (const pugi::xml_node tile : node.children("tile")) {
    count_entry();
    const auto id = static_cast<std::uint32_t>(markup.whole(tile, "id", 0, id_bits));
    read_tile({&markup, tile}, tileset, tileset.tiles[id]);
  }
  return tileset;
}

Tilesets ObjectReader::read_tilesets(const Markup& markup) {
  Tilesets tilesets;
  for (const pugi::xml_node node : markup.root().children("tileset")) {
    count_entry();
    const auto first = static_cast<std::uint32_t>(markup.whole(node, "firstgid", 1, id_bits));
    tilesets[first] = node.attribute("source").empty()
                          ? std::make_shared<Tileset>(read_tileset(markup, node))
                          : tileset_in(path_beside(markup, node, "source"));
  }
  return tilesets;
}

void ObjectReader::read_map_tilesets(const Markup& markup) {
  level_.tilesets = read_tilesets(markup);
  for (const auto& [first, tileset] : level_.tilesets) first_gids_[tileset.get()] = first;
}

TileUse ObjectReader::tile_of(const Element& object, Template& base) {
  const auto gid_of = [](const Element& element) -> std::uint32_t {
    if (element.node.attribute("gid").empty()) return 0;
    return static_cast<std::uint32_t>(
        element.markup->whole(element.node, "gid", 0, std::numeric_limits<std::uint32_t>::max()));
  };
  if (const std::uint32_t gid = gid_of(object); gid != 0) return find_tile(level_.tilesets, gid);
  if (gid_of(base.object) == 0) return {};
  if (!base.tilesets) base.tilesets = read_tilesets(*base.markup);
  TileUse tile = find_tile(*base.tilesets, gid_of(base.object));
  // A template numbers its tiles for itself.
  const auto first = first_gids_.find(tile.tileset);
  tile.gid &= ~id_bits;
  tile.gid |= first == first_gids_.end() ? id_bits : std::min(first->second + tile.id, id_bits);
  return tile;
}

Object ObjectReader::read_object(const Markup& markup, pugi::xml_node node, Pixel offset) {
  count_entry();
  const Element own{&markup, node};
  Template& base = template_of(own);
  const Instance instance{own, base.object};
  Object object{.name = label_of(own, "name"),
                .type = type_of(own),
                .tile = tile_of(own, base),
                .is_text = instance.is_text(),
                .line = markup.line_of(node)};
  const TileKind* kind = object.tile.kind;
  if (object.name.empty()) object.name = label_of(base.object, "name");
  if (object.type.empty()) object.type = type_of(base.object);

  properties_.add_own(object.properties, own);
  append(object.properties, base.properties);
  if (kind != nullptr) append(object.properties, kind->properties);
  if (kind != nullptr && object.type.empty()) {
    object.type = kind->type;
    append(object.properties, kind->defaults);
  }
  properties_.add_defaults(object.properties, object.type, "object");
  properties_.count_parts(object.properties);

  const Pixel position{offset.x + instance.position().x, offset.y + instance.position().y};
  const auto in_map = [&](const Outline& shape) {
    properties_.count_parts(shape.points.size());
    return placed(shape, position, instance.rotation());
  };
  if (object.tile.gid == 0) {
    object.outline = in_map(shape_of(instance));
    return object;
  }
  const TileImage image = TileImage::of_object(object.tile, level_.cell, instance.size());
  object.outline = in_map(image.outline());
  for (std::size_t at = 0; kind != nullptr && at < kind->shapes.size(); ++at) {
    object.tile_shapes.push_back(in_map(image.carry(kind->shapes[at])));
  }
  return object;
}

}  // namespace evochart::sim::tiled
