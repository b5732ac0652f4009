// Searches a level's names, types and properties for selectors (selectors.hpp) that might give its
// walls. They serve to detect the walls, and as advice.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/maps/tiled/level.hpp"

namespace evochart::sim::tiled {

/// Why a selector might give the walls. The strongest reason comes first.
enum class Evidence : std::uint8_t {
  /// Named for walls, as "solid" is, and there for no other purpose.
  marks_walls,
  /// A tile layer or a type named for walls, which may hold their pictures and their shadows.
  shows_walls,
  /// A class's member named for walls, which may be about something else, such as a turret's shots.
  member,
  /// Has a word for walls among others, or is named for walls but may hold other things.
  mentions_walls,
  /// Has to do with walls or floor, but a person must judge.
  hint,
  layer,
  type,
  property,
  name,
  tile,
};

struct Candidate {
  std::string selector;
  Evidence evidence = Evidence::layer;
  /// What it selects, in fixed words that hold none of the user's text.
  std::string what;
  /// How many tiles and objects suggested it.
  std::size_t uses = 0;
};

/// Whether a name such as "Solid" or "wall_2" says that and no more.
bool means_walls(std::string_view name);

/// By evidence, and then the most used first. Some may make no wall.
std::vector<Candidate> find_candidates(const Level& level);

}  // namespace evochart::sim::tiled
