#include "sim/maps/tiled/walls/advice.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "sim/maps/tiled/walls/candidates.hpp"
#include "sim/maps/tiled/walls/selectors.hpp"
#include "sim/quoting.hpp"

namespace evochart::sim::tiled {
namespace {

// --set trims a bare word, and reads one that starts as TOML does as TOML.
std::string option_for(const std::string& selector) {
  const bool can_be_bare = !selector.empty() && hsm::trimmed(selector) == selector &&
                           selector.find_first_of("[\"'") != 0 && printable(selector) == selector &&
                           selector.find_first_of("\t\n") == std::string::npos;
  return "--set world.walls=" + shell_quoted(can_be_bare ? selector : toml_list({&selector, 1}));
}

struct Advice {
  std::string option;
  std::size_t walls = 0;
  std::string what;
};

std::vector<Advice> try_candidates(const Level& level) {
  constexpr std::size_t most_of_a_kind = 8;
  std::vector<Advice> advice;
  std::map<Evidence, std::size_t> listed;
  std::size_t tries = most_tries(level);
  Raster raster(level);
  for (const Candidate& candidate : find_candidates(level)) {
    if (listed[candidate.evidence] == most_of_a_kind) continue;
    if (tries-- == 0) break;
    try {
      const Selected selected = select(level, candidate.selector, raster);
      if (selected.needs_tilesets && !selected.failure.empty()) continue;
      if (selected.selection.walls() == 0 || !selected.selection.leaves_room()) continue;
      const std::vector<std::size_t> sizes = find_regions(selected.selection.map()).sizes;
      if (std::ranges::max(sizes) < min_room_cells) continue;
      advice.push_back(
          {option_for(candidate.selector), selected.selection.walls(), candidate.what});
      ++listed[candidate.evidence];
    } catch (const InputError&) {
      continue;  // One that passes a limit is no advice.
    }
  }
  return advice;
}

}  // namespace

std::size_t most_tries(const Level& level) {
  std::size_t work = static_cast<std::size_t>(level.area.width) * level.area.height;
  for (const Layer& layer : level.layers) {
    work += 16 * (layer.objects.size() + layer.names.size());
    for (const Chunk& chunk : layer.chunks) work += chunk.gids.size();
  }
  return std::clamp<std::size_t>(4 * max_layer_cells / work, 4, 200);
}

std::string likely_selectors(const Level& level) {
  const std::vector<Advice> advice = try_candidates(level);
  if (advice.empty()) return {};
  constexpr std::size_t widest = 50;
  std::size_t width = 0;
  for (const Advice& line : advice) width = std::max(width, std::min(line.option.size(), widest));
  std::string text = fmt::format(
      "\nThese options would each wall some of its {} cells; a list in world.walls adds them up:",
      level.area.width * level.area.height);
  for (const auto& [option, walls, what] : advice) {
    text += fmt::format("\n  {:{}}  # {} {}: {}", option, width, walls,
                        walls == 1 ? "cell" : "cells", what);
  }
  return text;
}

std::string layer_list(const Level& level) {
  if (level.layers.empty()) return "It has no tile or object layers.";
  constexpr std::size_t most_listed = 100;
  std::string text = "Its layers are:";
  for (std::size_t at = 0; at < std::min(level.layers.size(), most_listed); ++at) {
    const Layer& layer = level.layers[at];
    std::size_t count = layer.objects.size();
    layer.each_tile([&](int, int, std::uint32_t) { ++count; });
    text += fmt::format("\n  '{}': {} {}{}", layer.path(), count,
                        layer.has_tiles ? "tile" : "object", count == 1 ? "" : "s");
  }
  return level.layers.size() > most_listed ? text + "\n  and more" : text;
}

}  // namespace evochart::sim::tiled
