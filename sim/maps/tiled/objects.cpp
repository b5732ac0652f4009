#include "sim/maps/tiled/objects.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "sim/maps/tiled/shapes.hpp"

namespace evochart::sim::tiled {
namespace {

// Bounds what templates and tiles multiply: objects' corners and properties.
constexpr std::size_t max_object_parts = 4'000'000;
constexpr std::size_t max_entries = 250'000;

struct Element {
  const Markup* markup = nullptr;
  pugi::xml_node node;
};

// An object, and the template's object that fills in what it leaves out.
struct Instance {
  Element own;
  Element base;

  const Element& with(const char* name) const {
    return own.node.attribute(name).empty() && !base.node.empty() ? base : own;
  }
  double number(const char* name, double fallback = 0) const {
    return with(name).markup->number(with(name).node, name, fallback);
  }
};

// Tiled 1.9 alone calls it a class.
std::string type_of(const Element& element) {
  if (element.node.empty()) return {};
  const std::string type = element.markup->label(element.node, "type");
  return type.empty() ? element.markup->label(element.node, "class") : type;
}

void add_flags(const Element& element, Flags& flags) {
  for (const pugi::xml_node property : element.node.child("properties").children("property")) {
    const std::string value = hsm::lower_case(property.attribute("value").value());
    flags[hsm::lower_case(element.markup->label(property, "name"))] =
        value == "true" || value == "yes" || value == "1";
  }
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
  const Pixel size{object.number("width"), object.number("height")};
  for (const Element& element : {object.own, object.base}) {
    for (const pugi::xml_node shape : element.node.children()) {
      const std::string_view name = shape.name();
      if (name == "polygon" || name == "polyline") return listed_points(*element.markup, shape);
      if (name == "ellipse") return ellipse({}, size);
      if (name == "point") return rectangle({}, {});
    }
  }
  return rectangle({}, size);
}

// A tile object's image, about the object's own position and not yet turned.
struct TileImage {
  Pixel native;  // its size before the object stretches it
  Pixel corner;
  Pixel size;
};

TileImage image_of(const Instance& object, const TileUse& tile, Pixel cell) {
  const Tileset unknown{.tile_size = cell};
  const bool is_read = tile.tileset != nullptr && tile.tileset->failure.empty();
  const Tileset& tileset = is_read ? *tile.tileset : unknown;
  const Pixel native = tile.kind != nullptr ? tile.kind->size : tileset.tile_size;
  Pixel size{object.number("width"), object.number("height")};
  if (size.x == 0 && size.y == 0) size = native;
  const Pixel corner{tileset.offset.x - tileset.anchor.x * size.x,
                     tileset.offset.y - tileset.anchor.y * size.y};
  return {native, corner, size};
}

Pixel anchor_named(std::string_view name) {
  if (name.empty() || name == "unspecified") return {0, 1};
  const double x = name.ends_with("left") ? 0 : (name.ends_with("right") ? 1 : 0.5);
  return {x, name.starts_with("top") ? 0 : (name.starts_with("bottom") ? 1 : 0.5)};
}

std::string path_beside(const Markup& markup, pugi::xml_node node, const char* attribute) {
  std::string source = markup.label(node, attribute);
  std::ranges::replace(source, '\\', '/');
  return (std::filesystem::path(markup.file()).parent_path() / source).lexically_normal().string();
}

}  // namespace

TileUse find_tile(const Tilesets& tilesets, std::uint32_t gid) {
  auto found = tilesets.upper_bound(gid & id_bits);
  if (found == tilesets.begin()) return {.gid = gid};
  const auto& [first, tileset] = *--found;
  const auto kind = tileset->tiles.find((gid & id_bits) - first);
  return {tileset.get(), kind == tileset->tiles.end() ? nullptr : &kind->second, gid};
}

void ObjectReader::count_parts(std::size_t count) {
  parts_ += count;
  if (parts_ <= max_object_parts) return;
  throw InputError({level_.file}, fmt::format("a map's objects may have at most {} corners and "
                                              "properties together; use fewer",
                                              max_object_parts));
}

void ObjectReader::count_entry() {
  if (++entries_ <= max_entries) return;
  throw InputError(
      {level_.file},
      fmt::format(
          "a map may have at most {} objects, tilesets and described tiles together; use fewer",
          max_entries));
}

// A file that turns out not to be a `kind` is not kept in the inputs.
std::unique_ptr<Markup> ObjectReader::open(const std::string& path, std::string_view kind) {
  const bool known = shelf_.inputs.files.contains(path);
  std::error_code unused;
  if (!known && (shelf_.stored_only || !std::filesystem::is_regular_file(path, unused))) {
    throw InputError(fmt::format("the {} '{}' is missing", kind, path));
  }
  try {
    auto markup =
        std::make_unique<Markup>(hsm::decode_text(shelf_.inputs.read(path, {}), path), path, kind);
    level_.companions.push_back(path);
    return markup;
  } catch (const InputError& error) {
    if (!known) shelf_.inputs.files.erase(path);
    throw InputError(fmt::format("the {} '{}' is unreadable ({})", kind, path, error.what()));
  }
}

std::shared_ptr<const Tileset> ObjectReader::tileset_in(const std::string& path) {
  std::shared_ptr<const Tileset>& known = level_.tilesets_by_path[path];
  if (known) return known;
  std::unique_ptr<Markup> markup;
  try {
    markup = open(path, "tileset");
  } catch (const InputError& error) {
    return known = std::make_shared<Tileset>(Tileset{.failure = error.message()});
  }
  return known = std::make_shared<Tileset>(read_tileset(*markup, markup->root()));
}

const ObjectReader::Template& ObjectReader::template_in(const std::string& path) {
  const auto [entry, is_new] = templates_.try_emplace(path);
  Template& found = entry->second;
  if (!is_new) return found;
  try {
    found.markup = open(path, "template");
  } catch (const InputError& error) {
    level_.warnings.push_back(fmt::format(
        "{}, so its objects lack the name, type and shape that it gives", error.message()));
    return found;
  }
  found.tilesets = read_tilesets(*found.markup);
  return found;
}

Tileset ObjectReader::read_tileset(const Markup& markup, pugi::xml_node node) {
  const pugi::xml_node offset = node.child("tileoffset");
  Tileset tileset{.tile_size = {markup.number(node, "tilewidth", level_.cell.x),
                                markup.number(node, "tileheight", level_.cell.y)},
                  .offset = {markup.number(offset, "x"), markup.number(offset, "y")},
                  .anchor = anchor_named(node.attribute("objectalignment").value())};
  for (const pugi::xml_node tile : node.children("tile")) {
    count_entry();
    const auto id = static_cast<std::uint32_t>(markup.whole(tile, "id", 0, id_bits));
    TileKind& kind = tileset.tiles[id];
    if (kind.type.empty()) kind.type = type_of({&markup, tile});
    add_flags({&markup, tile}, kind.flags);
    // In a collection of images each tile has its own size, and may be a part of its image.
    const auto extent = [&](const char* name, const char* json_name, double usual) {
      const double image = markup.number(tile, json_name, usual);
      return markup.number(tile, name, markup.number(tile.child("image"), name, image));
    };
    kind.size = {extent("width", "imagewidth", tileset.tile_size.x),
                 extent("height", "imageheight", tileset.tile_size.y)};
    for (const pugi::xml_node shape : tile.child("objectgroup").children("object")) {
      const Instance object{.own = Element{&markup, shape}};
      Outline outline = placed(shape_of(object), {object.number("x"), object.number("y")},
                               object.number("rotation"));
      count_parts(outline.points.size());
      if (outline.points.size() > 1) kind.shapes.push_back(std::move(outline));
    }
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

Object ObjectReader::read_object(const Markup& markup, pugi::xml_node node, Pixel offset) {
  count_entry();
  Instance instance{.own = Element{&markup, node}};
  const Tilesets* tilesets = &level_.tilesets;
  if (!node.attribute("template").empty()) {
    const Template& base = template_in(path_beside(markup, node, "template"));
    if (base.markup) instance.base = {base.markup.get(), base.markup->root().child("object")};
    if (node.attribute("gid").empty()) tilesets = &base.tilesets;
  }
  TileUse tile;
  if (const auto& [source, holder] = instance.with("gid"); !holder.attribute("gid").empty()) {
    const auto gid = source->whole(holder, "gid", 0, std::numeric_limits<std::uint32_t>::max());
    tile = find_tile(*tilesets, static_cast<std::uint32_t>(gid));
  }

  const Element& named = instance.with("name");
  Object object{.name = named.markup->label(named.node, "name"),
                .type = type_of(instance.own),
                .tileset = tile.tileset,
                .line = markup.line_of(node)};
  if (object.type.empty()) object.type = type_of(instance.base);
  if (tile.kind != nullptr) {
    if (object.type.empty()) object.type = tile.kind->type;
    object.flags = tile.kind->flags;
  }
  add_flags(instance.base, object.flags);
  add_flags(instance.own, object.flags);

  const Pixel position{offset.x + markup.number(node, "x"), offset.y + markup.number(node, "y")};
  const double rotation = instance.number("rotation");
  if (tile.gid == 0) {
    object.outline = placed(shape_of(instance), position, rotation);
  } else {
    const TileImage image = image_of(instance, tile, level_.cell);
    object.outline = placed(rectangle(image.corner, image.size), position, rotation);
    for (std::size_t at = 0; tile.kind != nullptr && at < tile.kind->shapes.size(); ++at) {
      const Outline shape =
          in_image(tile.kind->shapes[at], tile.gid, image.native, image.corner, image.size);
      count_parts(shape.points.size());
      object.tile_shapes.push_back(placed(shape, position, rotation));
    }
  }
  count_parts(object.outline.points.size() + object.flags.size());
  return object;
}

}  // namespace evochart::sim::tiled
