#include "sim/maps/load.hpp"

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/foreign.hpp"
#include "sim/maps/tiled/level.hpp"
#include "sim/maps/tiled/markup.hpp"
#include "sim/maps/tiled/spawns.hpp"
#include "sim/maps/tiled/walls/selectors.hpp"
#include "sim/maps/tiled/walls/walls.hpp"

namespace evochart::sim {

LoadedMap MapLoader::load_any_format(std::string_view bytes, const std::string& file,
                                     bool is_stored) {
  const std::string text = hsm::decode_text(bytes, file);
  if (!tiled::is_markup(text)) {
    const std::string name = hsm::lower_case(file);
    if (!name.ends_with(".tmx") && !name.ends_with(".tmj")) return {.map = read_map(bytes, file)};
    throw InputError({file, 1},
                     fmt::format("this is not a Tiled map: it is {}; save it again in Tiled",
                                 text.empty() ? "empty" : "neither XML nor JSON"));
  }

  const tiled::Level level = tiled::read_level(text, file, {inputs_, is_stored});
  LoadedMap loaded{.left = level.area.x,
                   .top = level.area.y,
                   .companions = level.companions,
                   .warnings = level.warnings};
  // A stored run must open whatever release made it. Walls set by a flag have no line, and are new.
  const bool is_accepted = is_stored && walls_.where.line > 0;
  made_none_.merge(tiled::build_walls(level, walls_, is_accepted, loaded));
  made_walls_.insert(loaded.wall_rules.begin(), loaded.wall_rules.end());
  tiled::mark_spawns(level, loaded);
  return loaded;
}

LoadedMap MapLoader::load(const std::string& file, const Location& asked_at) {
  const bool is_stored = inputs_.files.contains(file);
  const std::string& bytes = inputs_.read(file, asked_at);
  return hsm::naming_foreign_formats(bytes, file, hsm::Wanted::map,
                                     [&] { return load_any_format(bytes, file, is_stored); });
}

LoadedMap MapLoader::load_from(std::string_view bytes, const std::string& file) {
  return load_any_format(bytes, file, false);
}

void MapLoader::finish() const {
  for (const auto& [rule, error] : made_none_) {
    if (!made_walls_.contains(rule)) throw InputError(error);
  }
}

void require_room(const LoadedMap& loaded) {
  if (loaded.other_walls.empty()) return;
  throw InputError(
      loaded.map.origin,
      fmt::format("no room to play: a map needs at least {} connected floor cells, and "
                  "the walls from {} leave fewer.{}",
                  min_room_cells, loaded.walls, loaded.other_walls));
}

Key walls_key() {
  return {.name = "world.walls",
          .fallback = Texts{},
          .help = fmt::format(
              "what is wall in Tiled maps: {}; several add up, and with none it is detected",
              tiled::selector_forms)};
}

WallChoice wall_choice(const Settings& settings) {
  return {settings.texts("world.walls"), settings.where("world.walls")};
}

LoadedMap load_map_from(std::string_view bytes, const std::string& file, const WallChoice& walls) {
  Inputs inputs;
  MapLoader loader(inputs, walls);
  LoadedMap loaded = loader.load_from(bytes, file);
  loader.finish();
  return loaded;
}

bool is_tiled_document(std::string_view text) { return tiled::is_from_tiled(text); }

}  // namespace evochart::sim
