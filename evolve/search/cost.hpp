// Estimates what a run will cost, from a few episodes of its founders.
#pragma once

#include <cstdint>
#include <optional>

#include "evolve/options/options.hpp"
#include "evolve/scoring/resources.hpp"

namespace evochart::evolve {

/// Evolved charts may play longer or shorter episodes than founders do, so these are rough.
struct Cost {
  double ticks_an_episode = 0;
  /// Of the whole run, with its baselines and tests. Nothing if only time limits it.
  std::optional<double> ticks;
  /// These two depend on the machine.
  double ticks_a_second = 0;
  double seconds = 0;
};

Cost estimate_cost(const sim::World& world, const Options& options, const Resources& resources);

}  // namespace evochart::evolve
