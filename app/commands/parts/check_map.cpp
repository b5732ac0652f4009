#include "app/commands/parts/check_map.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "app/console.hpp"
#include "app/text.hpp"
#include "sim/maps/load.hpp"

namespace evochart::app {
namespace {

constexpr int widest_full_preview = 200;
constexpr int widest_scaled_preview = 120;
constexpr char unreachable_sign = 'x';

struct MapSign {
  char sign;
  std::string_view meaning;
  /// For a mark, its name in JSON.
  const char* spawn = nullptr;
};

// Marks come first, as they outrank the rest in a scaled preview.
constexpr std::array map_signs{MapSign{static_cast<char>(sim::Tile::bob), "Bob starts", "bob"},
                               MapSign{static_cast<char>(sim::Tile::ann), "Ann starts", "ann"},
                               MapSign{static_cast<char>(sim::Tile::coin), "coin", "coin"},
                               MapSign{static_cast<char>(sim::Tile::wall), "wall"},
                               MapSign{static_cast<char>(sim::Tile::floor), "floor"},
                               MapSign{unreachable_sign, "unreachable"}};

sim::WallChoice walls_from_flags(const std::string& file, const Overrides& overrides) {
  const sim::Key walls = sim::walls_key();
  for (const Override& given : overrides) {
    if (given.key == walls.name) continue;
    throw InputError({file}, fmt::format("this is a map, not a config, so --set can change only {}",
                                         walls.name));
  }
  sim::Settings settings({walls, {.name = std::string(kind_key), .fallback = std::string()}});
  evolve::apply_overrides(settings, overrides);
  return sim::wall_choice(settings);
}

// One sign a cell, row by row.
std::string signs_of(const sim::Map& map, const std::vector<std::uint32_t>& playable) {
  std::string signs;
  for (const sim::Tile tile : map.tiles) {
    signs += tile == sim::Tile::wall ? static_cast<char>(tile) : unreachable_sign;
  }
  for (const std::uint32_t cell : playable) signs[cell] = static_cast<char>(map.tiles[cell]);
  return signs;
}

// A mark if there is one, and else the commonest sign.
char sign_for_block(std::string_view block) {
  const MapSign* commonest = &map_signs.back();
  std::ptrdiff_t most = 0;
  for (const MapSign& sign : map_signs) {
    const std::ptrdiff_t count = std::ranges::count(block, sign.sign);
    if (count > 0 && sign.spawn != nullptr) return sign.sign;
    if (count <= most) continue;
    most = count;
    commonest = &sign;
  }
  return commonest->sign;
}

std::string map_drawing(const sim::Map& map, const std::string& signs) {
  const int across =
      map.width <= widest_full_preview ? 1 : (map.width - 1) / widest_scaled_preview + 1;
  // A character is about twice as high as it is wide, but a flat map has no rows to spare.
  const int down = across == 1 ? 1 : std::clamp(map.height / 30, 1, 2 * across);
  std::string text;
  for (int top = 0; top < map.height; top += down) {
    for (int left = 0; left < map.width; left += across) {
      std::string block;
      for (int y = top; y < std::min(top + down, map.height); ++y) {
        block.append(signs, map.index(left, y),
                     static_cast<std::size_t>(std::min(across, map.width - left)));
      }
      text += sign_for_block(block);
    }
    text += '\n';
  }
  std::vector<std::string> legend;
  for (const MapSign& sign : map_signs) {
    if (signs.find(sign.sign) == std::string::npos) continue;
    legend.push_back(fmt::format("{} {}", sign.sign, sign.meaning));
  }
  text += fmt::format("\n{}\n", fmt::join(legend, "   "));
  if (across == 1) return text;
  return text + fmt::format("Each character stands for {} by {} cells.\n", across, down);
}

Json map_report(const sim::LoadedMap& loaded, const std::string& signs, std::size_t playable) {
  const sim::Map& map = loaded.map;
  Json report{{"kind", "map"},        {"width", map.width},
              {"height", map.height}, {"passable", map.passable()},
              {"playable", playable}, {"unreachable", map.passable() - playable}};
  for (const MapSign& sign : map_signs) {
    if (sign.spawn == nullptr) continue;
    Json& cells = report["spawns"][sign.spawn] = Json::array();
    for (int at = 0; at < map.width * map.height; ++at) {
      if (signs[static_cast<std::size_t>(at)] != sign.sign) continue;
      cells.push_back({loaded.left + at % map.width, loaded.top + at / map.width});
    }
  }
  if (!loaded.walls.empty()) {
    report["walls"] = loaded.wall_rules;
    report["convention"] = loaded.walls;
    report["origin"] = {loaded.left, loaded.top};
    report["companions"] = loaded.companions;
  }
  report["warnings"] = loaded.warnings;
  return report;
}

std::string spawns_in_words(const std::string& signs) {
  const auto places = [&](sim::Tile mark) -> std::string {
    const auto count = static_cast<std::size_t>(std::ranges::count(signs, static_cast<char>(mark)));
    return count == 0 ? "anywhere" : "on " + counted(count, "cell");
  };
  return fmt::format("Spawns: Bob {}, Ann {}, coins {}.\n", places(sim::Tile::bob),
                     places(sim::Tile::ann), places(sim::Tile::coin));
}

}  // namespace

void check_map(std::string_view bytes, const std::string& file, const Overrides& overrides,
               bool as_json) {
  const sim::WallChoice choice = walls_from_flags(file, overrides);
  const sim::LoadedMap loaded = sim::load_map_from(bytes, file, choice);
  if (loaded.walls.empty() && !choice.rules.empty()) {
    throw InputError({file}, "this is not a Tiled map, so world.walls has nothing to change");
  }
  for (const std::string& warning : loaded.warnings) log_warning(located({file}, warning));
  sim::require_room(loaded);
  const sim::Map& map = loaded.map;
  const std::vector<std::uint32_t> playable = sim::play_area(map);
  const std::string signs = signs_of(map, playable);
  if (as_json) return print_json(map_report(loaded, signs, playable.size()));

  std::string text = fmt::format("{}: a valid map, {} wide and {} high, with {}\n", file, map.width,
                                 map.height, counted(map.passable(), "passable cell"));
  if (!loaded.walls.empty()) {
    text += fmt::format("Walls: {}{}.\n", loaded.walls,
                        choice.rules.empty() ? " (detected; world.walls overrides it)" : "");
  }
  text += spawns_in_words(signs);
  if (loaded.left != 0 || loaded.top != 0) {
    text +=
        fmt::format("The top left cell is Tiled's column {}, row {}.\n", loaded.left, loaded.top);
  }
  if (playable.size() < map.passable()) {
    text += fmt::format("Games use one connected region, of {}, which leaves {} unreachable.\n",
                        counted(playable.size(), "cell"), map.passable() - playable.size());
  }
  print(text + "\n" + map_drawing(map, signs));
}

}  // namespace evochart::app
