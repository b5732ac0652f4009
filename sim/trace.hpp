// What an episode cost, and what its actor met in it. This is not API: it is installed only
// because sim/world.hpp and sim/actor.hpp include it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace evochart::sim {

/// Actor::report() writes one. The defaults stand for an episode of which nothing is known.
struct Trace {
  std::uint32_t ticks = 1;
  /// Grows with the different events sent, the orders that they came in, the guards that held and
  /// the range that each sense covered. A search prefers more of it where scores tie.
  std::uint32_t variety = 0;
  /// The bit_of() each event that was sent.
  std::uint64_t events = ~std::uint64_t{0};

  /// Positions in the palette that are 64 apart share a bit.
  static constexpr std::uint64_t bit_of(std::size_t position) {
    return std::uint64_t{1} << position % 64;
  }
};

}  // namespace evochart::sim
