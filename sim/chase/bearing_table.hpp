// The bearing of every cell on every target, for grids small enough. A *bearing* is all that the
// rules ask about the two: whether they are visible or nearby, and which step to take.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "sim/chase/sense_patch.hpp"

namespace evochart::sim::chase {

/// Three planes, each with a row for each target and four bits for each cell. Most look-ups are in
/// the first, and it is small enough to stay in the processor's cache.
class BearingTable {
 public:
  enum Plane : std::uint8_t {
    /// towards() - 1 in the low two bits, and the bits of sense().
    towards_plane,
    away_plane,
    hiding_plane,
    plane_count,
  };

  static std::size_t bytes_for(std::size_t cells) { return (plane_count * cells * cells + 3) / 2; }

  /// The grid must outlive it.
  BearingTable(const Grid& grid, const Rules& rules);

  std::size_t cells() const { return cells_; }
  /// Two entries a byte, the first in its low half. A byte of 0 comes before them, as entry -1.
  const std::uint8_t* entries() const { return bytes_.data() + 1; }

  /// `visible_bit` and `nearby_bit`.
  unsigned sense(Cell cell, Cell target) const { return entry(towards_plane, cell, target) & ~3U; }
  /// The first step that shortens the path to the target.
  Step towards(Cell cell, Cell target) const {
    return cell == target ? stay : 1 + entry(towards_plane, cell, target) % 4;
  }
  /// The first step that lengthens it.
  Step away(Cell cell, Cell target) const { return entry(away_plane, cell, target); }
  /// The first step that shortens the path to the nearest cell not visible from the target.
  Step hiding(Cell cell, Cell target) const { return entry(hiding_plane, cell, target); }
  /// The length of the path to the target, up to `most_sensed_steps`.
  std::int32_t steps(Cell cell, Cell target, PathLength& last) const {
    if (last.cell != cell || last.target != target) {
      last = {cell, target, lengths()[target * cells_ + cell]};
    }
    return last.steps;
  }
  /// A row of steps() for each target. Only senses need it, so it is made on first use.
  const std::uint8_t* lengths() const {
    const std::uint8_t* known = known_lengths_.load(std::memory_order_acquire);
    return known != nullptr ? known : measure_lengths();
  }

 private:
  std::size_t index(Plane plane, Cell cell, Cell target) const {
    return (plane * cells_ + target) * cells_ + cell;
  }
  unsigned entry(Plane plane, Cell cell, Cell target) const {
    const std::size_t at = index(plane, cell, target);
    return entries()[at / 2] >> at % 2 * 4 & 15U;
  }
  const std::uint8_t* measure_lengths() const;
  void add(Plane plane, Cell cell, Cell target, unsigned bits);
  void add_paths(const Grid& grid, const std::vector<Cell>& targets);
  void add_senses(const Grid& grid, const Rules& rules, const std::vector<Cell>& targets);

  const Grid& grid_;
  std::size_t cells_;
  std::vector<std::uint8_t> bytes_;
  mutable std::once_flag measured_;
  mutable std::vector<std::uint8_t> lengths_;
  mutable std::atomic<const std::uint8_t*> known_lengths_ = nullptr;
};

/// Few rules bear on a table, so all the worlds of a process that play on one map with the same
/// sight share it, for as long as any of them holds it.
std::shared_ptr<const BearingTable> shared_table(const Grid& grid, const Rules& rules);
bool is_table_shared(const Grid& grid, const Rules& rules);

}  // namespace evochart::sim::chase
