// The chart that a run gives as its result.
#pragma once

#include "app/setup.hpp"
#include "evolve/results/prune.hpp"

namespace evochart::app {

/// Read straight from the config, as this program may not know the run's world.
std::vector<std::string> locked_states(const evolve::RunFile& run);

/// Simplifies exactly, sparing the states that the run locks. It needs no world.
hsm::Chart simplified_for(const evolve::RunFile& run, const hsm::Chart& chart);

/// The chart that every command gives as the run's result: the pruned champion of a run that has
/// stopped normally, and otherwise the champion so far, simplified exactly.
hsm::Chart champion_chart(const evolve::RunFile& run);

/// The validation score of that chart.
double champion_validation(const evolve::RunFile& run);

/// The champion as the search holds it. Throws InputError if the world can no longer play it.
hsm::Chart evolved_champion(const evolve::RunFile& run, const Setup& setup);

/// For a run that has stopped normally: prunes its champion, stores it and rewrites best.chart.
evolve::Pruned settle_champion(evolve::RunFile& run, const Setup& setup,
                               const evolve::Resources& resources);

}  // namespace evochart::app
