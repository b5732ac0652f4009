// Works out the adapting options as a search goes. Each depends on what has been spent and seen so
// far, and never on the budget, so a generation is the same however long the run is to be.
#pragma once

#include <span>
#include <vector>

#include "evolve/options/options.hpp"
#include "evolve/search/state.hpp"

namespace evochart::evolve {

/// The slots of one island.
struct Plot {
  std::uint32_t size = 0;
  std::uint32_t elites = 0;
};

/// An automatic population starts small and as one, which gains most from a small budget. Once it
/// has stalled it is split into islands, which search more widely.
std::vector<Plot> plots_at(const Pace& pace, std::uint64_t evaluations, const Options& options);

std::uint32_t episodes_at(const Pace& pace, const Options& options);
/// What that comes to after so many evaluations, in a world where luck always matters.
double expected_episodes(double evaluations, double ticks_an_episode, const Options& options);

double size_penalty_at(const Pace& pace, const Options& options);

/// Where scores are exact: the rounds without a new best after which an island starts afresh.
std::uint32_t patience_at(std::uint64_t evaluations, const Options& options);
/// Where they are not: whether the champion has stood still so long that all islands do.
bool has_stalled(const Pace& pace, std::uint64_t evaluations, const Options& options);

/// Takes in the charts that a round scored, but for those that looped.
void learn_from_round(std::span<const Individual* const> scored, const Options& options,
                      const sim::Palette& palette, Pace& pace);
void learn_from_champion(double score, std::uint64_t evaluations, Pace& pace);

}  // namespace evochart::evolve
