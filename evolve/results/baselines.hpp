// The charts that a result is set beside.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evolve/options/options.hpp"
#include "evolve/scoring/resources.hpp"

namespace evochart::evolve {

struct Baseline {
  /// "one_state", "start" or "hand_designed".
  std::string role;
  hsm::Chart chart;
};

/// The one-state chart that does best on validation episodes, then the best starting chart or else
/// the world's hand-designed one, if it has one. Under an allowance the one-state charts race, and
/// a `champion` that is one of them takes part.
std::vector<Baseline> baselines(const sim::World& world, const Options& options,
                                const Resources& resources,
                                const std::optional<hsm::Chart>& champion = {});

}  // namespace evochart::evolve
