// Splits the population into islands that breed separately, to keep it diverse. Every so often each
// island's best chart is copied to the next, and an island that stops improving starts again.
#pragma once

#include <vector>

#include "evolve/options/options.hpp"
#include "evolve/search/state.hpp"

namespace evochart::evolve {

/// How many of the population's charts are on this island.
std::uint32_t island_size(std::uint32_t island, const Options& options);

/// Deals the members out again if the number of islands has changed, and drops those that the rules
/// no longer admit. Only a fork can cause either.
void conform_islands(std::vector<Island>& islands, const Options& options);

/// The islands that generation `generation` is bred from: after migration, and with no members
/// where one restarts.
std::vector<Island> prepare_islands(std::vector<Island> islands, std::uint32_t generation,
                                    const Options& options);

/// Gives an island its new generation, best first, and notes whether that is progress.
void replace_members(Island& island, std::vector<Individual> members);

}  // namespace evochart::evolve
