// What each size of chart can score: a run's trade-off between score and size.
#pragma once

#include <vector>

#include "evolve/results/assessment.hpp"
#include "evolve/store/run_file.hpp"

namespace evochart::evolve {

struct FrontChart {
  hsm::Chart chart;
  Assessment test;
};

/// Smallest first, each better on validation episodes than all smaller ones. They are chosen from
/// the best one-state chart, the champion as it evolved, and that chart pruned ever harder.
/// Each then plays `episodes` test episodes.
std::vector<FrontChart> size_front(const RunFile& run, const sim::World& world, Options options,
                                   std::uint32_t episodes, const Resources& resources);

}  // namespace evochart::evolve
