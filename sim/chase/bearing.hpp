// All that the rules ask about two cells, in one word.
#pragma once

#include <cstdint>

#include "sim/chase/grid.hpp"

namespace evochart::sim::chase {

/// How a cell stands to a target cell. The flags are the same both ways round.
struct Bearing {
  static constexpr unsigned away_shift = 3;
  static constexpr unsigned hiding_shift = 6;

  /// A clear line, no longer than Rules::sight, joins them.
  static constexpr std::uint16_t visible = 1U << 9;
  /// The path has at most Rules::near_steps.
  static constexpr std::uint16_t nearby = 1U << 10;
  /// Visible, and within Rules::range_steps.
  static constexpr std::uint16_t in_range = 1U << 11;
  /// Visible, and within Rules::crouch_seen_steps.
  static constexpr std::uint16_t close = 1U << 12;

  std::uint16_t bits = 0;

  bool has(unsigned flags) const { return (bits & flags) == flags; }
  /// The first step that shortens the path to the target.
  Step towards() const { return bits & 7U; }
  /// The first step that lengthens it.
  Step away() const { return bits >> away_shift & 7U; }
  /// The first step that shortens the path to the nearest cell not visible from the target.
  Step hiding() const { return bits >> hiding_shift & 7U; }
};

}  // namespace evochart::sim::chase
