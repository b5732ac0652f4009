// What is visible or nearby from each target in a block of 8 by 8 places, and where to hide.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/chase/grid.hpp"
#include "sim/chase/rules.hpp"

namespace evochart::sim::chase {

/// Two cells are visible if a clear line, no longer than Rules::sight, joins them. No path between
/// them is then longer than Grid::open_steps().
inline constexpr unsigned visible_bit = 4;
/// They are nearby if a path has at most Rules::near_steps.
inline constexpr unsigned nearby_bit = 8;

/// For each offset from a target, a word has a bit for each target of the block, so one operation
/// works a rule out for all 64.
class SensePatch {
 public:
  using Targets = std::uint64_t;

  struct Senses {
    Targets visible = 0;
    Targets nearby = 0;
  };

  /// Where a pair's senses are kept. Finding it reads none of them.
  struct Spot {
    /// `visible_bit` and `nearby_bit`.
    unsigned sense() const {
      return (senses->visible >> bit & 1U) * visible_bit |
             (senses->nearby >> bit & 1U) * nearby_bit;
    }

    const Senses* senses;
    unsigned bit;
  };

  /// Blocks are numbered in reading order.
  static std::size_t block_count(const Grid& grid) {
    return block_at(grid, {grid.map().width - 1, grid.map().height - 1}) + 1;
  }
  static std::size_t block_of(const Grid& grid, Cell cell) {
    return block_at(grid, grid.place(cell));
  }

  /// The steps into hiding take most of the memory, and few charts ask for them. Senses are the
  /// same both ways round, so a patch without them also has no places above its targets.
  enum Kind : std::uint8_t { without_hiding, with_hiding };

  /// For the block that holds `cell`.
  SensePatch(const Grid& grid, const Rules& rules, Cell cell, Kind kind);

  std::size_t bytes() const {
    return sizeof(SensePatch) + senses_.size() * sizeof(Senses) + hiding_.size() * sizeof(StepBits);
  }

  /// For these two, the target is in the block. The place is on the map, and at most
  /// Rules::reach() across and down from it.
  Spot spot(Point place, Point target) const {
    return {&senses_[number_of(place.x - target.x, place.y - target.y)], bit_of(target)};
  }
  Step hiding(Point place, Point target) const {
    const StepBits& step = hiding_[number_of(place.x - target.x, place.y - target.y)];
    const auto bit = [&](Targets targets) {
      return static_cast<Step>(targets >> bit_of(target) & 1U);
    };
    return bit(step[0]) | bit(step[1]) << 1 | bit(step[2]) << 2;
  }

 private:
  using StepBits = std::array<Targets, 3>;  // lowest first

  static std::size_t block_at(const Grid& grid, Point place) {
    const auto blocks = [](int places) { return static_cast<std::size_t>(places) / 8; };
    return blocks(place.y) * blocks(grid.map().width + 7) + blocks(place.x);
  }
  static unsigned bit_of(Point target) {
    return static_cast<unsigned>((target.y & 7) * 8 + (target.x & 7));
  }
  std::size_t number_of(int across, int down) const {
    const int number = (down + rows_above_) * side() + across + radius_;
    return static_cast<std::size_t>(number);
  }
  int side() const { return 2 * radius_ + 1; }

  std::vector<Targets> read_floor(const Grid& grid, Point corner) const;
  Targets clear_lines(const std::vector<Targets>& floor, Point from, Point to) const;
  void add_nearby(const std::vector<Targets>& floor, int near_steps);
  void add_hiding(const std::vector<Targets>& floor);

  int radius_;  // of the square of offsets, whose edge is neither visible nor nearby
  int rows_above_;
  std::vector<Senses> senses_;
  std::vector<StepBits> hiding_;
};

}  // namespace evochart::sim::chase
