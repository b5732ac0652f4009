#include "sim/maps/tiled/walls/selectors.hpp"

#include <algorithm>
#include <functional>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"

namespace evochart::sim::tiled {
namespace {

// Numbers and ranges, as in "3,8-12".
class IdRanges {
 public:
  static std::optional<IdRanges> parse(std::string_view text) {
    IdRanges parsed;
    for (const std::string_view part : items_in(text)) {
      const std::size_t dash = part.find('-');
      const auto first = hsm::parse_number<std::uint32_t>(hsm::trimmed(part.substr(0, dash)));
      const auto last = dash == std::string_view::npos
                            ? first
                            : hsm::parse_number<std::uint32_t>(hsm::trimmed(part.substr(dash + 1)));
      if (!first || !last || *last < *first) return std::nullopt;
      parsed.ranges_.emplace_back(*first, *last);
    }
    return parsed;
  }

  bool contains(std::uint32_t id) const {
    return std::ranges::any_of(
        ranges_, [&](const auto& range) { return range.first <= id && id <= range.second; });
  }

 private:
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ranges_;
};

class Selector {
 public:
  Selector(const Level& level, Raster& raster, Members members, const Location& where)
      : level_(level), members_(members), where_(where), result_{Selection(level, raster)} {}

  Selected select(const std::string& selector) && {
    if (by_layer(selector)) return std::move(result_);
    if (!hsm::lower_case(selector).starts_with("not:")) {
      by_prefix(selector);
      return std::move(result_);
    }
    const std::string inner = selector.substr(selector.find(':') + 1);
    is_inverted_ = true;
    if (!by_layer(inner)) by_prefix(inner);
    if (result_.words.empty()) return std::move(result_);
    result_.selection.invert();
    result_.words = "every cell outside " + result_.words;
    return std::move(result_);
  }

 private:
  void by_prefix(const std::string& selector) {
    const std::size_t colon = selector.find(':');
    if (colon == std::string::npos) return;
    const std::string prefix = hsm::lower_case(selector.substr(0, colon));
    const std::string rest = selector.substr(colon + 1);
    if (rest.empty()) return;
    if (prefix == "name") return by_name(rest);
    if (prefix == "type" || prefix == "class") return by_type(rest);
    if (prefix == "property") return by_property(rest);
    if (prefix == "gid") return by_gid(selector, rest);
    if (prefix != "tiles" && prefix != "tile") return;
    hsm::lower_case(rest) == "shapes" ? by_shapes() : by_id(selector, rest);
  }

  template <typename IsWall>
  void add_numbered(IsWall is_wall, std::string words) {
    const Selection::Found found = result_.selection.add_where(
        [&](const Layer&, const TileUse& tile) { return is_wall(tile); },
        [&](const Layer&, const Object& object) {
          return object.tile.gid != 0 && is_wall(object.tile);
        });
    if (found.tiles || found.objects) result_.words = std::move(words);
  }

  void note_missing_tilesets() {
    const auto need = [&](const TileUse& tile) {
      if (tile.tileset != nullptr && result_.failure.empty())
        result_.failure = tile.tileset->failure;
    };
    if (std::ranges::all_of(level_.tilesets_by_path,
                            [](const auto& entry) { return entry.second->failure.empty(); })) {
      return;
    }
    for (const Layer& layer : level_.layers) {
      layer.each_tile([&](int, int, std::uint32_t gid) { need(find_tile(level_.tilesets, gid)); });
      for (const Object& object : layer.objects) need(object.tile);
    }
  }

  bool by_layer(const std::string& name) { return by_layer(name, false) || by_layer(name, true); }

  // A group's name or path stands for all the layers in it.
  bool by_layer(const std::string& name, bool in_any_case) {
    const std::string wanted = in_any_case ? hsm::lower_case(name) : name;
    const auto is_wanted = [&](const std::string& text) {
      return text.size() == wanted.size() && (in_any_case ? hsm::lower_case(text) : text) == wanted;
    };
    const auto is_within = [&](const Layer& layer) {
      std::string path;
      for (const std::string& part : layer.names) {
        path += part;
        if (is_wanted(part) || is_wanted(path)) return true;
        path += '/';
      }
      return false;
    };
    std::vector<std::string> words;
    for (const Layer& layer : level_.layers) {
      if (!is_within(layer)) continue;
      words.push_back(
          fmt::format("the {} layer '{}'", layer.has_tiles ? "tile" : "object", layer.path()));
      result_.selection.add_tiles(layer, [](const TileUse&) { return true; });
      for (const Object& object : layer.objects) result_.selection.add_object(layer, object);
    }
    result_.words = fmt::format("{}", fmt::join(words, " and "));
    return !words.empty();
  }

  void by_name(const std::string& name) {
    const std::string wanted = hsm::lower_case(name);
    const Selection::Found found = result_.selection.add_where(
        [](const Layer&, const TileUse&) { return false; },
        [&](const Layer&, const Object& object) { return hsm::lower_case(object.name) == wanted; });
    if (found.objects) result_.words = fmt::format("objects named '{}'", name);
  }

  void by_type(const std::string& type) {
    note_missing_tilesets();
    const std::string wanted = hsm::lower_case(type);
    const auto is_wanted = [&](const std::string& text) {
      return text.size() == wanted.size() && hsm::lower_case(text) == wanted;
    };
    std::set<const Layer*> layers;
    for (const Layer& layer : level_.layers) {
      if (std::ranges::any_of(layer.types, is_wanted)) layers.insert(&layer);
    }
    const Selection::Found found = result_.selection.add_where(
        [&](const Layer& layer, const TileUse& tile) {
          return layers.contains(&layer) || (tile.kind != nullptr && is_wanted(tile.kind->type));
        },
        [&](const Layer& layer, const Object& object) {
          return layers.contains(&layer) || is_wanted(object.type);
        });
    if (!found.tiles && !found.objects) return;
    const char* things = found.objects ? "tiles and objects" : "tiles";
    result_.words = fmt::format("{} of type '{}'", found.tiles ? things : "objects", type);
  }

  void by_property(const std::string& text) {
    note_missing_tilesets();
    result_.needs_tilesets = true;
    result_.words = add_marked(level_, text, members_, !is_inverted_, result_.selection);
  }

  void by_shapes() {
    note_missing_tilesets();
    result_.needs_tilesets = true;
    for (const Layer& layer : level_.layers) {
      if (result_.selection.add_tile_shapes(layer)) result_.words = "the tiles' collision shapes";
    }
  }

  IdRanges ranges_in(const std::string& selector, std::string_view text) const {
    if (const std::optional<IdRanges> ranges = IdRanges::parse(text)) return *ranges;
    refuse(selector, "whose tiles must be numbers and rising ranges, as in 3,8-12");
  }

  void by_gid(const std::string& selector, const std::string& text) {
    const IdRanges ranges = ranges_in(selector, text);
    add_numbered([&](const TileUse& tile) { return ranges.contains(tile.gid & id_bits); },
                 fmt::format("the tiles with the global id {}", text));
  }

  void by_id(const std::string& selector, const std::string& text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string::npos) {
      if (!IdRanges::parse(text)) return;
      refuse(selector,
             fmt::format("but tiles are numbered in two ways: write gid:{0} for the numbers in a "
                         "layer's data, or tiles:TILESET:{0} for the IDs that Tiled shows, which "
                         "start at 0 in each tileset",
                         text));
    }
    const IdRanges ranges = ranges_in(selector, text.substr(colon + 1));
    const std::string name = text.substr(0, colon);
    const auto is_named = [&](const Tileset* tileset) {
      return tileset != nullptr && hsm::lower_case(tileset->name) == hsm::lower_case(name);
    };
    std::set<const Tileset*> named;
    for (const auto& [first, tileset] : level_.tilesets) named.insert(tileset.get());
    if (std::ranges::count_if(named, is_named) > 1) {
      refuse(selector, fmt::format("but {} has several tilesets of that name; rename one, or use "
                                   "gid: with the numbers in the layer's data",
                                   level_.file));
    }
    for (const auto& [path, tileset] : level_.tilesets_by_path) named.insert(tileset.get());
    std::erase_if(named, std::not_fn(is_named));
    add_numbered(
        [&](const TileUse& tile) {
          return named.contains(tile.tileset) && ranges.contains(tile.id);
        },
        fmt::format("the tiles {} of the tileset '{}'", text.substr(colon + 1), name));
  }

  [[noreturn]] void refuse(const std::string& selector, std::string_view fault) const {
    throw InputError(where_, fmt::format("world.walls names '{}', {}", selector, fault));
  }

  const Level& level_;
  Members members_;
  const Location& where_;
  Selected result_;
  bool is_inverted_ = false;
};

}  // namespace

Selected select(const Level& level, const std::string& selector, Raster& raster, Members members,
                const Location& where) {
  return Selector(level, raster, members, where).select(selector);
}

}  // namespace evochart::sim::tiled
