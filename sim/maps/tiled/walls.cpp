#include "sim/maps/tiled/walls.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"
#include "sim/maps/tiled/shapes.hpp"

namespace evochart::sim::tiled {
namespace {

constexpr std::string_view shapes_rule = "tiles:shapes";

std::string path_of(const Layer& layer) { return fmt::format("{}", fmt::join(layer.names, "/")); }

std::string layer_in_words(const Layer& layer) {
  return fmt::format("the {} layer '{}'", layer.has_tiles ? "tile" : "object", path_of(layer));
}

// The walls that some rules give together.
class Masonry {
 public:
  explicit Masonry(const Level& level)
      : level_(level),
        raster_(level),
        tiles_(static_cast<std::size_t>(level.area.width) *
                   static_cast<std::size_t>(level.area.height),
               Tile::floor) {}

  /// Returns whether the map has what the rule names. A layer's name outranks a prefix.
  bool add(const std::string& rule) {
    const auto after = [&](std::string_view prefix) {
      return rule.starts_with(prefix) ? std::optional(rule.substr(prefix.size())) : std::nullopt;
    };
    bool found = add_layers(rule, false) || add_layers(rule, true);
    if (!found && rule == shapes_rule) found = add_shapes();
    if (const auto name = after("property:"); name && !found) found = add_property(*name);
    if (const auto name = after("type:"); name && !found) found = add_type(*name);
    if (found) rules_.push_back(rule);
    return found;
  }

  const Texts& rules() const { return rules_; }
  std::string in_words() const { return fmt::format("{}", fmt::join(words_, " and ")); }
  /// Why a tileset that a rule needed could not be read, if so.
  const std::string& failure() const { return failure_; }
  bool has_walls() const { return std::ranges::count(tiles_, Tile::wall) > 0; }

  std::size_t walls_beyond(const Masonry& other) const {
    std::size_t count = 0;
    for (std::size_t at = 0; at < tiles_.size(); ++at) {
      count += tiles_[at] == Tile::wall && other.tiles_[at] != Tile::wall ? 1 : 0;
    }
    return count;
  }

  void hand_over(LoadedMap& loaded) const {
    loaded.map = {level_.area.width, level_.area.height, tiles_, Location{level_.file}};
    loaded.wall_rules = rules_;
    loaded.walls = in_words();
    if (too_thin_ == 0) return;
    loaded.warnings.push_back(fmt::format(
        "wall objects that hold no cell's centre make no wall, and this map has {}", too_thin_));
  }

 private:
  void raise(const std::vector<std::size_t>& cells) {
    for (const std::size_t cell : cells) tiles_[cell] = Tile::wall;
  }

  void raise(const Object& object) {
    const std::vector<std::size_t> cells = raster_.covered(object.outline);
    if (cells.empty() && object.outline.closed) ++too_thin_;
    raise(cells);
  }

  template <typename IsWall>
  void raise_tiles(const Layer& layer, IsWall is_wall) {
    const int across = cells_moved(layer.offset.x, level_.cell.x);
    const int down = cells_moved(layer.offset.y, level_.cell.y);
    layer.each_tile([&](int x, int y, std::uint32_t gid) {
      const auto cell = raster_.index(x + across, y + down);
      if (cell && is_wall(gid)) tiles_[*cell] = Tile::wall;
    });
  }

  void need(const Tileset* tileset) {
    if (tileset != nullptr && failure_.empty()) failure_ = tileset->failure;
  }

  TileUse needed_tile(std::uint32_t gid) {
    const TileUse tile = find_tile(level_.tilesets, gid);
    need(tile.tileset);
    return tile;
  }

  // A group's name stands for all the layers in it.
  bool add_layers(const std::string& name, bool in_any_case) {
    const std::string wanted = in_any_case ? hsm::lower_case(name) : name;
    const auto is_wanted = [&](const std::string& text) {
      return (in_any_case ? hsm::lower_case(text) : text) == wanted;
    };
    bool found = false;
    for (const Layer& layer : level_.layers) {
      if (std::ranges::none_of(layer.names, is_wanted) && !is_wanted(path_of(layer))) continue;
      found = true;
      words_.push_back(layer_in_words(layer));
      raise_tiles(layer, [](std::uint32_t) { return true; });
      for (const Object& object : layer.objects) raise(object);
    }
    return found;
  }

  bool add_type(const std::string& type) {
    bool found = false;
    for (const Layer& layer : level_.layers) {
      for (const Object& object : layer.objects) {
        if (hsm::lower_case(object.type) != hsm::lower_case(type)) continue;
        found = true;
        raise(object);
      }
    }
    if (found) words_.push_back(fmt::format("objects of type '{}'", type));
    return found;
  }

  bool add_property(const std::string& name) {
    const std::string key = hsm::lower_case(name);
    bool found = false;
    const auto holds = [&](const Flags& flags) {
      const auto flag = flags.find(key);
      found = found || flag != flags.end();
      return flag != flags.end() && flag->second;
    };
    for (const Layer& layer : level_.layers) {
      raise_tiles(layer, [&](std::uint32_t gid) {
        const TileKind* kind = needed_tile(gid).kind;
        return kind != nullptr && holds(kind->flags);
      });
      for (const Object& object : layer.objects) {
        need(object.tileset);
        if (holds(object.flags)) raise(object);
      }
    }
    if (found) words_.push_back(fmt::format("the tile property '{}'", name));
    return found;
  }

  bool add_shapes() {
    bool found = false;
    const auto raise_shape = [&](const Outline& shape) {
      found = true;
      raise(raster_.touched(shape));
    };
    for (const Layer& layer : level_.layers) {
      layer.each_tile([&](int x, int y, std::uint32_t gid) {
        const TileUse tile = needed_tile(gid);
        if (tile.kind == nullptr) return;
        // An image of any size stands on its cell's bottom left corner.
        const Pixel native = tile.kind->size;
        const Pixel size = (gid & flipped_diagonally) != 0 ? Pixel{native.y, native.x} : native;
        const Pixel corner{
            x * level_.cell.x + layer.offset.x + tile.tileset->offset.x,
            (y + 1) * level_.cell.y - size.y + layer.offset.y + tile.tileset->offset.y};
        for (const Outline& shape : tile.kind->shapes) {
          raise_shape(in_image(shape, gid, native, corner, size));
        }
      });
      for (const Object& object : layer.objects) {
        need(object.tileset);
        for (const Outline& shape : object.tile_shapes) raise_shape(shape);
      }
    }
    if (found) words_.emplace_back("the tiles' collision shapes");
    return found;
  }

  const Level& level_;
  Raster raster_;
  std::vector<Tile> tiles_;
  Texts rules_;
  Texts words_;
  std::string failure_;
  std::size_t too_thin_ = 0;
};

std::string layer_list(const Level& level) {
  if (level.layers.empty()) return "It has no tile or object layers.";
  constexpr std::size_t most_listed = 100;
  std::string text = "Its layers are:";
  for (std::size_t at = 0; at < std::min(level.layers.size(), most_listed); ++at) {
    const Layer& layer = level.layers[at];
    std::size_t count = layer.objects.size();
    layer.each_tile([&](int, int, std::uint32_t) { ++count; });
    text += fmt::format("\n  '{}': {} {}{}", path_of(layer), count,
                        layer.has_tiles ? "tile" : "object", count == 1 ? "" : "s");
  }
  return level.layers.size() > most_listed ? text + "\n  and more" : text;
}

[[noreturn]] void ask_for_layer(const Level& level, std::string_view problem) {
  throw InputError({level.file},
                   fmt::format("{}. Name the layer that holds the walls in world.walls, as with "
                               "--set world.walls=NAME. {}",
                               problem, layer_list(level)));
}

void build_chosen(const Level& level, const WallChoice& choice, LoadedMap& loaded) {
  Masonry masonry(level);
  for (const std::string& rule : choice.rules) {
    const bool found = masonry.add(rule);
    if (!masonry.failure().empty()) {
      throw InputError({level.file}, fmt::format("{}, and world.walls = \"{}\" needs it; restore "
                                                 "it, or embed it in the map",
                                                 masonry.failure(), rule));
    }
    if (found) continue;
    Texts names{std::string(shapes_rule)};
    for (const Layer& layer : level.layers) names.push_back(layer.names.back());
    const std::string* close = closest(rule, names);
    throw InputError(
        choice.where,
        fmt::format(
            "world.walls names '{}', which matches nothing in {}; {} {}", rule, level.file,
            close != nullptr
                ? fmt::format("did you mean '{}'?", *close)
                : fmt::format("give a layer's name, property:NAME, type:NAME or {}.", shapes_rule),
            layer_list(level)));
  }
  masonry.hand_over(loaded);
}

void mention_unused(const Level& level, const Texts& rules, const Masonry& used, Texts& warnings) {
  Masonry unused(level);
  try {
    for (const std::string& rule : rules) unused.add(rule);
  } catch (const InputError&) {
    return;  // A convention that is not used may pass a limit.
  }
  const std::size_t more = unused.walls_beyond(used);
  if (more == 0) return;
  warnings.push_back(
      fmt::format(R"({} would add {} wall {}; for both, set world.walls = ["{}", "{}"])",
                  unused.in_words(), more, more == 1 ? "cell" : "cells",
                  fmt::join(used.rules(), R"(", ")"), fmt::join(unused.rules(), R"(", ")")));
}

void build_detected(const Level& level, LoadedMap& loaded) {
  // What was drawn for this map outranks what its tilesets say.
  const std::array<Texts, 3> conventions{Texts{"Collision", "Collisions", "type:collision"},
                                         Texts{"property:collides"},
                                         Texts{std::string(shapes_rule)}};
  std::optional<Masonry> used;
  std::optional<Masonry> without_walls;
  for (const Texts& rules : conventions) {
    if (used) {
      mention_unused(level, rules, *used, loaded.warnings);
      continue;
    }
    Masonry masonry(level);
    for (const std::string& rule : rules) masonry.add(rule);
    if (!masonry.failure().empty()) {
      ask_for_layer(level, fmt::format("no Collision layer holds walls, and {}, so its tiles' "
                                       "properties and shapes are unknown",
                                       masonry.failure()));
    } else if (masonry.has_walls()) {
      used.emplace(std::move(masonry));
    } else if (!without_walls && !masonry.rules().empty()) {
      without_walls.emplace(std::move(masonry));
    }
  }
  if (used) return used->hand_over(loaded);
  if (!without_walls) {
    ask_for_layer(level,
                  "no walls were found: there is no layer named Collision, no object of type "
                  "'collision', and no tile with a 'collides' property or a collision shape");
  }
  without_walls->hand_over(loaded);
  loaded.warnings.push_back(fmt::format("no wall comes from {}", loaded.walls));
}

}  // namespace

void build_walls(const Level& level, const WallChoice& choice, LoadedMap& loaded) {
  if (choice.rules.empty()) return build_detected(level, loaded);
  build_chosen(level, choice, loaded);
}

}  // namespace evochart::sim::tiled
