// Writes small Tiled maps, and loads them from memory.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "sim/maps/load.hpp"
#include "tests/sim/support.hpp"

namespace evochart::sim {

using Companions = std::map<std::string, std::string>;

// Four cells by three, of ten pixels each.
inline std::string tmx(std::string_view body, std::string_view size = "width='4' height='3'") {
  return fmt::format("<map {} tilewidth='10' tileheight='10'>\n{}</map>", size, body);
}

inline std::string tmj(std::string_view layers, std::string_view more = "") {
  return fmt::format(R"({{"width":4,"height":3,"tilewidth":10,"tileheight":10,{}"layers":[{}]}})",
                     more, layers);
}

inline std::string csv_layer(std::string_view name, std::string_view cells) {
  return fmt::format("<layer name='{}'><data encoding='csv'>{}</data></layer>", name, cells);
}

inline std::string object_layer(std::string_view name, std::string_view objects) {
  return fmt::format("<objectgroup name='{}'>{}</objectgroup>", name, objects);
}

inline LoadedMap load_map(const std::string& file, Inputs& inputs, const WallChoice& walls = {}) {
  MapLoader loader(inputs, walls);
  LoadedMap loaded = loader.load(file);
  loader.finish();
  return loaded;
}

inline LoadedMap load_tiled(const std::string& text, const Texts& walls = {},
                            Companions files = {}) {
  Inputs inputs{std::move(files)};
  inputs.files["maps/m"] = text;
  return load_map("maps/m", inputs, {walls});
}

// The rows, with a space after each.
inline std::string drawn(const std::string& text, const Texts& walls = {},
                         const Companions& files = {}) {
  std::string rows = preview(load_tiled(text, walls, files).map);
  std::ranges::replace(rows, '\n', ' ');
  return rows;
}

inline std::string tiled_refusal(const std::string& text, const Texts& walls = {}) {
  return refusal([&] { load_tiled(text, walls); });
}

/// One to a line.
inline std::string warnings_of(const std::string& text, const Texts& walls = {},
                               const Companions& files = {}) {
  std::string lines;
  for (const std::string& warning : load_tiled(text, walls, files).warnings)
    lines += warning + '\n';
  return lines;
}

// The tiles 1, 2 and 3 start the top row.
inline const std::string three_tiles = csv_layer("L", "1,2,3,0, 0,0,0,0, 0,0,0,0");

inline std::string property(std::string_view name, std::string_view attributes) {
  return fmt::format("<properties><property name='{}' {}/></properties>", name, attributes);
}

// A map of `three_tiles`, given what is inside each <tile>.
inline std::string with_tiles(const Texts& insides, std::string_view layers = three_tiles) {
  std::string text = "<tileset firstgid='1' name='set'>";
  for (std::size_t id = 0; id < insides.size(); ++id) {
    text += fmt::format("<tile id='{}'>{}</tile>", id, insides[id]);
  }
  return tmx(text + "</tileset>" + std::string(layers));
}

inline std::string cell_object(int column, std::string_view attributes,
                               std::string_view inside = "") {
  return fmt::format("<object x='{}' width='10' height='10' {}>{}</object>", 10 * column,
                     attributes, inside);
}

inline std::string top_row(const std::string& text, const Texts& walls = {},
                           const Companions& files = {}) {
  return drawn(text, walls, files).substr(0, 4);
}

}  // namespace evochart::sim
