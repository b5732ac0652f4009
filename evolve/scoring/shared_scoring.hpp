// Divides a batch of charts and episodes among the members of a group, and joins their scores.
#pragma once

#include <functional>
#include <span>

#include "evolve/scoring/process_group.hpp"
#include "evolve/variation/genome.hpp"

namespace evochart::evolve {

struct Scores;

using PlayGenomes = std::function<Scores(std::span<const Genome>, std::span<const std::uint64_t>)>;

/// Every member calls this with the same batch. Each runs `play` on its own share of the charts or
/// episodes, and gets back the scores of the whole batch. Rank 0's share comes first, so a caller
/// that lists charts by the member that bred them spares most a second compiling.
Scores play_in_group(ProcessGroup& group, std::span<const Genome> genomes,
                     std::span<const std::uint64_t> episodes, const PlayGenomes& play);

}  // namespace evochart::evolve
