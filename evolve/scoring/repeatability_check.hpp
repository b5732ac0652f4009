// Tries out a world's program for repeatability, by playing the same few episodes in several ways.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/world.hpp"

namespace evochart::evolve {

struct RepeatabilityCheck {
  std::size_t episodes = 0;
  /// Whether a recorded episode came with a picture.
  bool draws = false;
  /// Whether a result was found to depend on nothing but its chart and seed.
  bool repeatable = true;
  std::vector<std::string> warnings;
};

/// `twin` is the same world built again, with processes of its own. Throws what they do, if the
/// program fails.
RepeatabilityCheck check_repeatability(const sim::World& world, const sim::World& twin,
                                       std::uint64_t seed);

}  // namespace evochart::evolve
