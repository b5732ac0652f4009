// Guesses cheaply which states behave alike, so that simplify() tries to merge only those, and
// wastes few proofs of equivalence.
#pragma once

#include <cstdint>
#include <vector>

#include "hsm/analysis/analysis.hpp"

namespace evochart::hsm {

/// For each state, sorted hashes of how the chart answers events while that state is active. States
/// that share none cannot stand in for each other. Empty if the chart is too big to tell.
/// The work, as hsm/analysis/work.hpp counts it, is taken from `budget`.
std::vector<std::vector<std::uint64_t>> behaviour_classes(const Chart& chart,
                                                          const OutsideEvents& events,
                                                          std::int64_t& budget);

}  // namespace evochart::hsm
