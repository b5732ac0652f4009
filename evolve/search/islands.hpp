// Islands: parts of the population that breed apart, pass their best round a ring, and start again
// when they stagnate.
#pragma once

#include <vector>

#include "evolve/options/options.hpp"
#include "evolve/search/state.hpp"

namespace evochart::evolve {

/// The slots of the population that an island fills.
std::uint32_t island_size(std::uint32_t island, const Options& options);

/// The islands that generation `generation` is bred from: after migration, and with no members
/// where one restarts.
std::vector<Island> prepare_islands(std::vector<Island> islands, std::uint32_t generation,
                                    const Options& options);

/// Gives an island its new generation, best first, and notes whether that is progress.
void settle(Island& island, std::vector<Individual> members);

}  // namespace evochart::evolve
