#include "sim/maps/load.hpp"

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/foreign.hpp"
#include "sim/maps/tiled/level.hpp"
#include "sim/maps/tiled/markup.hpp"
#include "sim/maps/tiled/spawns.hpp"
#include "sim/maps/tiled/walls.hpp"

namespace evochart::sim {
namespace {

LoadedMap load_any_format(std::string_view bytes, const std::string& file, tiled::Shelf shelf,
                          const WallChoice& choice) {
  const std::string text = hsm::decode_text(bytes, file);
  if (!tiled::is_markup(text)) {
    const std::string name = hsm::lower_case(file);
    if (!name.ends_with(".tmx") && !name.ends_with(".tmj")) return {.map = read_map(bytes, file)};
    throw InputError({file, 1},
                     fmt::format("this is not a Tiled map: it is {}; save it again in Tiled",
                                 text.empty() ? "empty" : "neither XML nor JSON"));
  }

  const tiled::Level level = tiled::read_level(text, file, shelf);
  LoadedMap loaded{.left = level.area.x,
                   .top = level.area.y,
                   .companions = level.companions,
                   .warnings = level.warnings};
  tiled::build_walls(level, choice, loaded);
  tiled::mark_spawns(level, loaded);
  return loaded;
}

}  // namespace

Key walls_key() {
  return {.name = "world.walls",
          .fallback = Texts{},
          .help =
              "what is wall in Tiled maps: a layer's name, property:NAME, type:NAME or "
              "tiles:shapes; several add up, and with none it is detected"};
}

WallChoice wall_choice(const Settings& settings) {
  return {settings.texts("world.walls"), settings.where("world.walls")};
}

LoadedMap load_map(const std::string& file, Inputs& inputs, const WallChoice& walls,
                   const Location& asked_at) {
  const bool stored = inputs.files.contains(file);
  const std::string& bytes = inputs.read(file, asked_at);
  return hsm::naming_foreign_formats(bytes, file, hsm::Wanted::map, [&] {
    return load_any_format(bytes, file, {inputs, stored}, walls);
  });
}

LoadedMap load_map_from(std::string_view bytes, const std::string& file, const WallChoice& walls) {
  Inputs inputs;
  return load_any_format(bytes, file, {inputs, false}, walls);
}

bool is_tiled_document(std::string_view text) { return tiled::is_from_tiled(text); }

}  // namespace evochart::sim
