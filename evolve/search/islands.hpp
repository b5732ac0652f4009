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

/// Takes the members from each island that has gone `patience` rounds without a new best, unless
/// that is 0.
void restart_stale(std::vector<Island>& islands, std::uint32_t patience);

/// Each island's best takes the place of the next island's worst.
void migrate(std::vector<Island>& islands);

/// Gives an island its new generation, best first, and notes whether that is progress.
void replace_members(Island& island, std::vector<Individual> members);

}  // namespace evochart::evolve
