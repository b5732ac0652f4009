// Checks that a world's results depend only on the chart and the seed. It plays a few episodes
// twice, in a second process, one at a time and while recording, and compares the results.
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

/// `twin` is the same world built again, with processes of its own. If the program behind either
/// world fails, its error is thrown.
RepeatabilityCheck check_repeatability(const sim::World& world, const sim::World& twin,
                                       std::uint64_t seed);

}  // namespace evochart::evolve
