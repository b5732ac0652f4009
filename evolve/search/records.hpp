// What a run keeps besides its history: how its best charts came to be, and what each operator did.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "evolve/records.hpp"
#include "evolve/variation/description.hpp"

namespace evochart::evolve {

struct Change {
  std::string operator_name;
  Description description;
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
