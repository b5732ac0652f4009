#include "sim/maps/tiled/spawns.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <initializer_list>
#include <optional>
#include <set>

#include <fmt/format.h>

#include "sim/maps/tiled/raster.hpp"

namespace evochart::sim::tiled {
namespace {

struct Spawn {
  const Object* object = nullptr;
  Tile mark = Tile::ann;
  std::size_t cells = 0;
  /// Those with room to play that it has floor in.
  std::set<std::uint32_t> regions;
  /// Why it is not used, unless it turns out to be.
  std::string_view problem;
};

// What a name or a type says.
struct Meaning {
  bool spawn = false;
  bool other_words = false;
  std::optional<Tile> mark;

  bool is_spawn() const { return spawn && !other_words; }

  explicit Meaning(std::string_view text) {
    for (const std::string& word : words_in(text)) {
      const auto among = [&](std::initializer_list<std::string_view> known) {
        return std::ranges::find(known, word) != known.end();
      };
      if (among({"spawn", "spawnpoint", "start"})) {
        spawn = true;
      } else if (among({"ann", "player", "hero"})) {
        mark = Tile::ann;
      } else if (among({"bob", "enemy", "monster"})) {
        mark = Tile::bob;
      } else if (among({"coin"})) {
        mark = Tile::coin;
      } else if (!among({"point"})) {
        other_words = true;
      }
    }
  }
};

// A bare spawn is the player's, and one that is named after something else, such as "Bat", an
// enemy's.
std::optional<Tile> mark_for(const Object& object) {
  const Meaning name(object.name);
  const Meaning type(object.type);
  if (!name.is_spawn() && !type.is_spawn()) return std::nullopt;
  if (name.mark || type.mark) return name.mark ? name.mark : type.mark;
  return name.other_words && !name.spawn ? Tile::bob : Tile::ann;
}

std::string left_out(const Level& level, const Spawn& spawn) {
  const Object& object = *spawn.object;
  const Pixel place = object.outline.points.front();
  return fmt::format("the spawn '{}'{} at column {:.0f}, row {:.0f} is not used: {}",
                     object.name.empty() ? object.type : object.name,
                     object.line > 0 ? fmt::format(" (line {})", object.line) : "",
                     std::floor(place.x / level.cell.x), std::floor(place.y / level.cell.y),
                     spawn.problem);
}

std::vector<Spawn> find_spawns(const Level& level, const Map& map, const Regions& regions) {
  Raster raster(level);
  std::vector<Spawn> spawns;
  for (const Layer& layer : level.layers) {
    for (const Object& object : layer.objects) {
      const std::optional<Tile> mark = mark_for(object);
      if (!mark) continue;
      const std::vector<std::size_t> cells = raster.touched(object.outline);
      Spawn spawn{&object, *mark, cells.size()};
      spawn.problem = cells.empty() ? "it is outside the map" : "it is in a wall";
      for (const std::size_t cell : cells) {
        if (map.tiles[cell] == Tile::wall) continue;
        spawn.problem = "walls cut it off from the region that games use";
        const std::uint32_t region = regions.of_tile[cell];
        if (regions.sizes[region] >= min_room_cells) spawn.regions.insert(region);
      }
      spawns.push_back(std::move(spawn));
    }
  }
  return spawns;
}

}  // namespace

bool is_spawn(const Object& object) { return mark_for(object).has_value(); }

void mark_spawns(const Level& level, LoadedMap& loaded) {
  Map& map = loaded.map;
  const Regions regions = find_regions(map);
  std::vector<Spawn> spawns = find_spawns(level, map, regions);

  // Games use the region with the most spawns, and of those the largest.
  std::vector<std::pair<std::size_t, std::size_t>> ranks;
  ranks.reserve(regions.sizes.size());
  for (const std::size_t size : regions.sizes) ranks.emplace_back(0, size);
  for (const Spawn& spawn : spawns) {
    for (const std::uint32_t region : spawn.regions) ++ranks[region].first;
  }
  const auto used = static_cast<std::uint32_t>(std::ranges::max_element(ranks) - ranks.begin());

  // A cell holds one mark, so smaller spawns go on top.
  std::ranges::stable_sort(spawns, std::greater(), &Spawn::cells);
  constexpr std::size_t most_warnings = 10;
  std::size_t unused = 0;
  Raster raster(level);
  for (const Spawn& spawn : spawns) {
    if (!spawn.regions.contains(used)) {
      if (++unused <= most_warnings) loaded.warnings.push_back(left_out(level, spawn));
      continue;
    }
    for (const std::size_t cell : raster.touched(spawn.object->outline)) {
      if (regions.of_tile[cell] == used) map.tiles[cell] = spawn.mark;
    }
  }
  if (unused > most_warnings) {
    loaded.warnings.push_back(fmt::format("{} spawns in all are not used", unused));
  }
}

}  // namespace evochart::sim::tiled
