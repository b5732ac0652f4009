// What a run keeps of each generation.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::evolve {

/// One row of a run's history. Scores are in the units that people see.
struct Generation {
  std::uint32_t number = 0;
  /// The highest and the mean training score, after the size penalty.
  double best = 0;
  double mean = 0;
  /// The best chart's scores without the penalty, and its size.
  double training = 0;
  double validation = 0;
  std::uint32_t states = 0;
  std::uint32_t transitions = 0;
  /// The best chart, as an Ancestor's id.
  std::int64_t best_id = 0;
  /// The generation, this one or an earlier, whose best chart is the champion so far.
  std::uint32_t champion = 0;
  /// Charts submitted for scoring so far, cache hits included.
  std::uint64_t evaluations = 0;
  /// Hashes the population and its scores.
  std::uint64_t fingerprint = 0;

  friend bool operator==(const Generation&, const Generation&) = default;
};

struct Change {
  std::string operator_name;
  std::string description;
};

/// A chart's id reads as generation and slot in decimal. No population reaches this size.
inline constexpr std::int64_t ids_a_generation = 1'000'000;
inline constexpr std::int64_t no_parent = -1;

/// A chart in the line of descent of some generation's best.
struct Ancestor {
  std::int64_t id = 0;
  std::int64_t parent = no_parent;
  /// The generation that it was born in, and its training score there.
  std::uint32_t generation = 0;
  double score = 0;
  std::vector<Change> changes;
  hsm::Chart chart;
};

struct OperatorCount {
  std::string name;
  std::uint64_t tried = 0;
  /// Tries that it did not decline.
  std::uint64_t applied = 0;
  /// Uses in a child that beat every elite of its island.
  std::uint64_t helped = 0;
};

}  // namespace evochart::evolve
