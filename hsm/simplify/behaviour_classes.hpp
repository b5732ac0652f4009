// Guesses cheaply which states behave alike, so that simplify() tries to merge only those, and
// wastes few proofs of equivalence.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hsm/analysis/analysis.hpp"

namespace evochart::hsm {

/// Mixes a value into a hash.
constexpr std::uint64_t stirred(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15U + 1;
  return hash ^ (hash >> 32);
}

/// Mixes into the hash of each row of a table those of the rows that follow it within a few steps.
/// `successors` holds equally many for each row.
void refine_hashes(std::vector<std::uint64_t>& hashes, std::span<const std::uint32_t> successors);

/// For each state, sorted hashes of how the chart answers events while that state is active. States
/// that share none cannot stand in for each other. Empty if the chart is too big to tell.
/// The work, as hsm/analysis/work.hpp counts it, is taken from `budget`.
std::vector<std::vector<std::uint64_t>> behaviour_classes(const Chart& chart,
                                                          const OutsideEvents& events,
                                                          std::int64_t& budget);

}  // namespace evochart::hsm
