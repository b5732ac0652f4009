// What the tests of worlds and maps share.
#pragma once

#include <filesystem>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "hsm/formats/notation.hpp"
#include "sim/maps/map.hpp"
#include "sim/world.hpp"

namespace evochart::sim {

inline const std::filesystem::path outside_maps = "../shared/data/maps";

/// The text of the InputError that `attempt` throws.
template <typename Attempt>
std::string refusal(Attempt attempt) {
  try {
    attempt();
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing was refused";
}

/// Values by key, without the leading "world.".
using Changes = std::vector<std::pair<std::string, Value>>;

/// Every change is located at line 7 of run.toml.
inline std::unique_ptr<World> make_world(const WorldKind& kind, const Changes& changes = {},
                                         Inputs inputs = {}) {
  Settings settings(kind.keys);
  for (const auto& [key, value] : changes) settings.set("world." + key, value, {"run.toml", 7});
  return kind.make(settings, inputs);
}

inline hsm::Program program_for(const World& world, std::string_view notation) {
  return hsm::Program(adopt(world.palette(), hsm::read_notation(notation)));
}

inline std::vector<std::uint64_t> first_episodes(std::size_t count) {
  std::vector<std::uint64_t> episodes(count);
  std::iota(episodes.begin(), episodes.end(), std::uint64_t{0});
  return episodes;
}

struct Played {
  std::vector<std::int32_t> scores;
  std::vector<std::int32_t> metrics;

  friend bool operator==(const Played&, const Played&) = default;
};

inline Played play_all(const World& world, const std::vector<hsm::Program>& programs,
                       const std::vector<std::uint64_t>& episodes, Split split = Split::training) {
  Played played;
  played.scores.resize(programs.size() * episodes.size());
  played.metrics.resize(played.scores.size() * world.palette().metrics.size());
  world.play({programs, episodes, split}, {played.scores, played.metrics});
  return played;
}

/// The map in the plain-text format, a line a row.
inline std::string preview(const Map& map) {
  std::string text;
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) text += static_cast<char>(map.tiles[map.index(x, y)]);
    text += '\n';
  }
  return text;
}

}  // namespace evochart::sim
