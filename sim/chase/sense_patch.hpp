// What is visible or nearby from each target in a block of 8 by 8 places, and where to hide.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "sim/chase/bearing.hpp"
#include "sim/chase/rules.hpp"

namespace evochart::sim::chase {

/// A *spot* is an offset from a target. For each spot, a word has a bit for each target of the
/// block, so one operation works a rule out for all 64.
class SensePatch {
 public:
  /// Blocks are numbered in reading order.
  static std::size_t block_count(const Grid& grid) {
    return block_at(grid, {grid.map().width - 1, grid.map().height - 1}) + 1;
  }
  static std::size_t block_of(const Grid& grid, Cell cell) {
    return block_at(grid, grid.place(cell));
  }

  /// For the block that holds `cell`.
  SensePatch(const Grid& grid, const Rules& rules, Cell cell);

  std::size_t bytes() const {
    return sizeof(SensePatch) + senses_.size() * (sizeof(Senses) + sizeof(StepBits));
  }

  /// For these two, the target is in the block, and the place is a cell within Rules::reach() of
  /// it.
  Bearing flags(Point place, Point target) const {
    const Senses& senses = senses_[spot(place.x - target.x, place.y - target.y)];
    // Where a line is clear, no path is shorter than the one beside it.
    const int steps = std::abs(place.x - target.x) + std::abs(place.y - target.y);
    const unsigned if_visible = Bearing::visible |
                                (steps <= range_steps_ ? Bearing::in_range : 0U) |
                                (steps <= close_steps_ ? Bearing::close : 0U);
    return {static_cast<std::uint16_t>(bit(senses.visible, target) * if_visible |
                                       bit(senses.nearby, target) * Bearing::nearby)};
  }
  Step hiding(Point place, Point target) const {
    const StepBits& step = hiding_[spot(place.x - target.x, place.y - target.y)];
    return bit(step[0], target) | bit(step[1], target) << 1 | bit(step[2], target) << 2;
  }

 private:
  using Targets = std::uint64_t;
  using StepBits = std::array<Targets, 3>;  // lowest first

  struct Senses {
    Targets visible = 0;
    Targets nearby = 0;
  };

  static std::size_t block_at(const Grid& grid, Point place) {
    const auto blocks = [](int places) { return static_cast<std::size_t>(places) / 8; };
    return blocks(place.y) * blocks(grid.map().width + 7) + blocks(place.x);
  }
  static unsigned bit(Targets targets, Point target) {
    return targets >> ((target.y & 7) * 8 + (target.x & 7)) & 1U;
  }
  std::size_t spot(int across, int down) const {
    const int spot = (down + radius_) * side() + across + radius_;
    return static_cast<std::size_t>(spot);
  }
  int side() const { return 2 * radius_ + 1; }

  std::vector<Targets> read_floor(const Grid& grid, Point corner) const;
  Targets clear_lines(const std::vector<Targets>& floor, Point from, Point to) const;
  void add_nearby(const std::vector<Targets>& floor, int near_steps);
  void add_hiding(const std::vector<Targets>& floor);

  int radius_;  // of the square of spots, whose edge is neither visible nor nearby
  int range_steps_;
  int close_steps_;
  std::vector<Senses> senses_;
  std::vector<StepBits> hiding_;
};

}  // namespace evochart::sim::chase
