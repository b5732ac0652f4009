// Drops the parts of a chart that do not pay for themselves on validation episodes.
#pragma once

#include "evolve/options/options.hpp"
#include "evolve/scoring/resources.hpp"
#include "hsm/simplify/simplify.hpp"

namespace evochart::evolve {

struct Pruned {
  hsm::Chart chart;
  /// By the objective, on validation episodes: the chart as given, and as pruned.
  double before = 0;
  double after = 0;
  /// What it took, if that was counted.
  std::uint64_t ticks = 0;
  /// Whether it is safely within the objective's limits on those episodes.
  bool within_limits = true;
};

/// What exact simplification may assume in this world, and must leave alone.
hsm::SimplifyOptions simplify_options(const sim::World& world, const Options& options);

/// The result is simplified and named, or in a tuning has only other numbers. It loses at most
/// `options.tolerance` in all, stays at the target score if the chart had reached it, and goes no
/// further past any limit. The chart has been through sim::adopt().
Pruned prune(const hsm::Chart& chart, const sim::World& world, const Options& options,
             const Resources& resources);

}  // namespace evochart::evolve
