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

}  // namespace evochart::sim
