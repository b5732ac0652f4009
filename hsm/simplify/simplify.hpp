// Makes a chart smaller without changing what it does.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hsm/analysis/analysis.hpp"

namespace evochart::hsm {

struct SimplifyOptions {
  OutsideEvents events;
  /// States to leave as they are, with their transitions and all that lies inside them.
  std::vector<std::string> locked;
  /// Whether to end with name_states().
  bool rename = true;
  /// The most work for all of the rewrites, as hsm/analysis/work.hpp counts it.
  std::int64_t budget = 160'000'000;
  /// Whether what siblings share may move up to their parent.
  bool lift = true;
};

/// The result behaves the same, in the sense of prove_equivalent(). The work is bounded, and not by
/// a clock; short of that bound, simplifying the result again changes nothing.
Chart simplify(const Chart& chart, const SimplifyOptions& options = {});

/// Gives what simplify() gives for each, and is quicker where a chart differs from the one before
/// it only in dead parts. Their results then share their data.
std::vector<Chart> simplify_all(std::span<const Chart> charts, const SimplifyOptions& options);

}  // namespace evochart::hsm
