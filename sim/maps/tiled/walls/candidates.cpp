#include "sim/maps/tiled/walls/candidates.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>
#include <unordered_map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"
#include "sim/maps/tiled/spawns.hpp"
#include "sim/maps/tiled/walls/selectors.hpp"

namespace evochart::sim::tiled {
namespace {

// Bounds the survey of a level with very many different names or tiles.
constexpr std::size_t most_surveyed = 10'000;

using Vocabulary = std::span<const std::string_view>;
constexpr auto collision_words = std::to_array<std::string_view>(
    {"collision", "collider", "collide", "collidable", "colliding", "solid", "blocked", "blocker",
     "blocking", "obstacle", "impassable", "unwalkable", "unpassable"});
constexpr auto wall_words = std::to_array<std::string_view>({"wall", "barrier"});
constexpr auto floor_words =
    std::to_array<std::string_view>({"walkable", "passable", "walk", "traversable"});
constexpr auto ground_words = std::to_array<std::string_view>({"floor", "ground"});
constexpr auto denying_words = std::to_array<std::string_view>({"no", "non", "not", "shadow"});
constexpr auto filler_words =
    std::to_array<std::string_view>({"is", "has", "can", "layer", "tile", "object", "map", "box"});

// What a name such as "Collision Layer 2" or "wall_shadows" says.
class Wording {
 public:
  explicit Wording(std::string_view text) : words_(words_in(text)) {
    std::erase_if(words_, [](const std::string& word) { return is_among(word, filler_words); });
  }

  bool mentions(Vocabulary known) const {
    return std::ranges::any_of(words_, [&](const auto& word) { return is_among(word, known); });
  }
  bool mentions_walls() const { return mentions(collision_words) || mentions(wall_words); }
  bool means_floor() const { return words_.size() == 1 && mentions(floor_words); }
  bool means_walls() const {
    return mentions_walls() && std::ranges::all_of(words_, [](const std::string& word) {
             return is_among(word, collision_words) || is_among(word, wall_words);
           });
  }
  Evidence evidence(Evidence if_it_means_walls, Evidence otherwise) const {
    if (means_walls()) return if_it_means_walls;
    if (!mentions_walls()) return otherwise;
    return mentions(denying_words) ? Evidence::hint : Evidence::mentions_walls;
  }

 private:
  static bool is_among(std::string_view word, Vocabulary known) {
    if (std::ranges::count(known, word) > 0) return true;
    return word.ends_with('s') && std::ranges::count(known, word.substr(0, word.size() - 1)) > 0;
  }

  std::vector<std::string> words_;
};

bool is_nameless(const Object& object) { return object.name.empty() && object.type.empty(); }

// Texts and points make no wall, so they do no harm.
bool may_be_in_a_wall_layer(const Object& object) {
  return object.is_text || object.outline.points.size() == 1 || is_nameless(object) ||
         Wording(object.name).means_walls() || Wording(object.type).means_walls();
}

using GidCounts = std::map<std::uint32_t, std::size_t>;

// "3,8-12", from ascending numbers.
std::string as_ranges(const std::vector<std::uint32_t>& ids) {
  std::vector<std::string> parts;
  for (std::size_t first = 0, last = 0; first < ids.size(); first = ++last) {
    while (last + 1 < ids.size() && ids[last + 1] == ids[last] + 1) ++last;
    parts.push_back(last == first ? fmt::format("{}", ids[first])
                                  : fmt::format("{}-{}", ids[first], ids[last]));
  }
  return fmt::format("{}", fmt::join(parts, ","));
}

class Survey {
 public:
  explicit Survey(const Level& level) : level_(level) {
    for (const auto& [first, tileset] : level.tilesets)
      ++tileset_names_[hsm::lower_case(tileset->name)];
    for (const Layer& layer : level.layers) ++layer_names_[layer.names.back()];
  }

  std::vector<Candidate> candidates() && {
    for (const Layer& layer : level_.layers) survey_layer(layer);
    const GidCounts gids(tally_.begin(), tally_.end());
    for (const auto& [gid, uses] : gids) {
      survey_tile(find_tile(level_.tilesets, gid), uses);
      offer(numbered({gid}), Evidence::tile, "one kind of tile", uses);
    }
    offer_sets_of_tiles(gids);
    std::ranges::stable_sort(found_, [](const Candidate& one, const Candidate& other) {
      return std::pair(one.evidence, other.uses) < std::pair(other.evidence, one.uses);
    });
    return std::move(found_);
  }

 private:
  // Selectors that differ only in case are one. Where two layers share one, the doubt prevails.
  void offer(std::string selector, Evidence evidence, const char* what, std::size_t uses) {
    if (found_.size() >= most_surveyed && evidence > Evidence::hint) return;
    const auto [entry, is_new] = places_.try_emplace(hsm::lower_case(selector), found_.size());
    if (is_new) found_.push_back({std::move(selector), evidence, what});
    Candidate& candidate = found_[entry->second];
    candidate.evidence = std::max(candidate.evidence, evidence);
    candidate.uses += uses;
  }

  void survey_type(const std::string& type, Evidence if_it_means_walls, std::size_t uses) {
    if (type.empty()) return;
    offer("type:" + type, Wording(type).evidence(if_it_means_walls, Evidence::type), "a type",
          uses);
  }

  void survey_property(const Property& property, std::size_t uses) {
    const std::string leaf = property.name.substr(property.name.rfind('.') + 1);
    const Wording name(leaf);
    const std::string selector = "property:" + property.name;
    const Evidence best = leaf == property.name ? Evidence::marks_walls : Evidence::member;
    const std::vector<std::string_view> items = items_in(property.value);
    const auto wall_item = std::ranges::find_if(items, means_walls);
    const bool names_walls = wall_item != items.end();
    if (property.value == "true" || property.value.empty() || (names_walls && name.means_walls())) {
      if (name.means_floor()) return offer("not:" + selector, Evidence::hint, "all else", uses);
      offer(selector, name.evidence(best, Evidence::property), "a property", uses);
    } else if (property.value == "false") {
      if (name.means_floor()) offer(selector + "=false", best, "a property", uses);
    } else if (names_walls) {
      offer(fmt::format("{}={}", selector, *wall_item), Evidence::mentions_walls, "a property",
            uses);
    } else if (name.mentions_walls() || Wording(property.value).mentions_walls()) {
      offer(selector + '=' + property.value, Evidence::hint, "a property", uses);
    }
  }

  // Objects share the lists of their templates, tiles and classes, so each is looked at once.
  void survey_properties(const Properties& properties, std::size_t uses) {
    for (const auto& list : properties) {
      if (!lists_.insert(list.get()).second) continue;
      for (const Property& property : *list) survey_property(property, uses);
    }
  }

  void survey_tile(const TileUse& tile, std::size_t uses) {
    if (tile.tileset != nullptr) survey_properties(tile.tileset->properties, uses);
    if (tile.kind == nullptr) return;
    survey_type(tile.kind->type, Evidence::shows_walls, uses);
    survey_properties(tile.kind->properties, uses);
    survey_properties(tile.kind->defaults, uses);
    if (tile.kind->shapes.empty()) return;
    offer(std::string(shapes_selector), Evidence::hint, "collision shapes of tiles", uses);
  }

  void survey_object(const Object& object) {
    if (object.is_text || is_spawn(object)) return;
    survey_tile(object.tile, 1);
    survey_type(object.type, Evidence::marks_walls, 1);
    survey_properties(object.properties, 1);
    const Wording name(object.name);
    if (!object.name.empty()) {
      offer("name:" + object.name, name.evidence(Evidence::marks_walls, Evidence::name),
            "objects of one name", 1);
    }
  }

  std::size_t count_tiles(const Layer& layer) {
    const Area& area = level_.area;
    std::size_t count = 0;
    layer.each_tile([&](int x, int y, std::uint32_t gid) {
      ++count;
      gid &= id_bits;
      if (tally_.size() >= most_surveyed && !tally_.contains(gid)) return;
      ++tally_[gid];
      if (x == area.x || y == area.y || x == area.x + area.width - 1 ||
          y == area.y + area.height - 1) {
        ++border_gids_[gid];
      }
    });
    return count;
  }

  void survey_layer(const Layer& layer) {
    const std::size_t uses = count_tiles(layer) + layer.objects.size();
    if (uses == 0) return;
    for (const Object& object : layer.objects) survey_object(object);
    const bool is_pure = std::ranges::all_of(layer.objects, may_be_in_a_wall_layer);
    const auto evidence_of = [&](const Wording& name) {
      if (!is_pure) return Evidence::mentions_walls;
      const bool is_picture = layer.has_tiles && !name.mentions(collision_words);
      return is_picture ? Evidence::shows_walls : Evidence::marks_walls;
    };
    for (const std::string& type : layer.types) survey_type(type, evidence_of(Wording(type)), uses);
    survey_properties(layer.properties, uses);
    const std::string& own_name = layer.names.back();
    const std::string selector = layer_names_[own_name] > 1 ? layer.path() : own_name;
    const Wording name(own_name);
    offer(selector, name.evidence(evidence_of(name), Evidence::layer),
          layer.has_tiles ? "a tile layer" : "an object layer", uses);
    if (name.means_floor() || name.mentions(ground_words)) {
      offer("not:" + selector, Evidence::layer, "all but a layer", uses);
    }
    for (std::size_t at = 0; at + 1 < layer.names.size(); ++at) {
      const Wording group(layer.names[at]);
      if (!group.mentions_walls()) continue;
      offer(layer.names[at], group.evidence(Evidence::mentions_walls, Evidence::hint),
            "a group of layers", uses);
    }
  }

  // By the IDs that Tiled shows, which hold in every map, if the tileset's name allows that.
  std::string numbered(std::vector<std::uint32_t> gids) {
    const TileUse first = find_tile(level_.tilesets, gids.front());
    if (first.tileset == nullptr || first.tileset->name.empty() ||
        !first.tileset->failure.empty() ||
        first.tileset != find_tile(level_.tilesets, gids.back()).tileset ||
        tileset_names_[hsm::lower_case(first.tileset->name)] > 1) {
      return "gid:" + as_ranges(gids);
    }
    for (std::uint32_t& gid : gids) gid -= first.gid - first.id;
    return fmt::format("tiles:{}:{}", first.tileset->name, as_ranges(gids));
  }

  // The commonest tile is most often the floor, and the border most often wall.
  void offer_sets_of_tiles(const GidCounts& all) {
    if (all.size() < 2) return;
    const auto floor = std::ranges::max_element(all, {}, &GidCounts::value_type::second)->first;
    const auto offer_all_but_floor = [&](const GidCounts& counts, const char* what) {
      constexpr std::size_t longest = 120;
      std::vector<std::uint32_t> gids;
      for (const auto& [gid, uses] : counts) {
        if (gid != floor) gids.push_back(gid);
      }
      if (gids.size() < 2 || numbered(gids).size() > longest) return;
      offer(numbered(gids), Evidence::tile, what, max_layer_cells);
    };
    offer_all_but_floor(border_gids_, "the kinds of tile on the border");
    offer_all_but_floor(all, "all kinds of tile but the commonest");
  }

  const Level& level_;
  std::map<std::string, int> tileset_names_;
  std::map<std::string, int> layer_names_;
  std::unordered_map<std::uint32_t, std::size_t> tally_;
  GidCounts border_gids_;
  std::set<const PropertyList*> lists_;
  std::vector<Candidate> found_;
  std::map<std::string, std::size_t> places_;
};

}  // namespace

bool means_walls(std::string_view name) { return Wording(name).means_walls(); }

std::vector<Candidate> find_candidates(const Level& level) { return Survey(level).candidates(); }

}  // namespace evochart::sim::tiled
