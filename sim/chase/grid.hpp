// A map's play area as numbered cells, with the steps between them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <span>
#include <vector>

#include "sim/maps/map.hpp"
#include "sim/recording.hpp"

namespace evochart::sim::chase {

/// Cells are numbered in reading order.
using Cell = std::uint32_t;
inline constexpr Cell no_cell = std::numeric_limits<Cell>::max();

/// `stay`, or 1 to 4 for north, east, south and west. Of equally good steps the lowest is taken.
using Step = std::uint32_t;
inline constexpr Step stay = 0;
inline constexpr Step step_count = 5;

/// The lowest of a set of steps, which has a bit for each, or `stay` for none.
inline Step first_step_of(unsigned steps) {
  return static_cast<Step>(std::countr_zero(steps | 1U << 8)) % 8;
}

class Grid {
 public:
  /// Throws InputError if the map has no room to play.
  explicit Grid(Map map);

  const Map& map() const { return map_; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(places_.size()); }
  Point place(Cell cell) const { return places_[cell]; }
  /// `no_cell` outside the play area.
  Cell cell_at(int x, int y) const {
    return map_.is_passable(x, y) ? cells_[map_.index(x, y)] : no_cell;
  }

  /// A step into a wall stays.
  Cell after(Cell cell, Step step) const { return neighbours_[cell][step]; }

  /// A bit for each Step that leads out of a cell.
  unsigned exits(Cell cell) const { return exits_[cell]; }
  /// One of the steps that lead out of a cell, each as likely, for a `roll` from 0 to 255.
  Step random_exit(Cell cell, std::uint32_t roll) const {
    return 1 + (slots_by_exits[exits(cell) / 2] >> (2 * (roll * exit_slots >> 8)) & 3);
  }

  /// The steps between two cells if there were no walls.
  int open_steps(Cell a, Cell b) const {
    return std::abs(places_[a].x - places_[b].x) + std::abs(places_[a].y - places_[b].y);
  }

  /// Whether the straight line between two cells is longer than `length`.
  bool farther_than(Cell a, Cell b, int length) const {
    const std::int64_t across = places_[a].x - places_[b].x;
    const std::int64_t down = places_[a].y - places_[b].y;
    return across * across + down * down > std::int64_t{length} * length;
  }

  /// A bit for each of 64 places from `first` eastwards, set if it is a cell. Any may be off the
  /// map.
  std::uint64_t cells_from(Point first) const {
    if (first.y < 0 || first.y >= map_.height || first.x < -64 || first.x >= map_.width) return 0;
    const auto shift = static_cast<unsigned>(first.x) % 64;
    return bits_[word_at(first)] >> shift | bits_[word_at(first) + 1] << 1 << (63 - shift);
  }

 private:
  // Any number of exits, from 1 to 4, divides it.
  static constexpr std::uint32_t exit_slots = 12;
  // Two bits a slot, with the exits over and over.
  static const std::array<std::uint32_t, 16> slots_by_exits;

  // Each row of `bits_` has an empty word at either end.
  std::size_t word_at(Point place) const {
    const auto words = [](int places) { return static_cast<std::size_t>(places) / 64; };
    return static_cast<std::size_t>(place.y) * (words(map_.width) + 3) + words(place.x + 64);
  }

  Map map_;
  std::vector<std::uint64_t> bits_;
  std::vector<Cell> cells_;  // by tile
  std::vector<Point> places_;
  std::vector<std::array<Cell, step_count>> neighbours_;
  std::vector<std::uint8_t> exits_;
};

/// The shortest path that was last measured. The next is quicker to measure if it is much the same.
struct PathLength {
  static constexpr std::int32_t unknown = std::numeric_limits<std::int32_t>::max();

  Cell cell = no_cell;
  Cell target = no_cell;
  std::int32_t steps = unknown;
};

/// Finds the lengths of shortest paths, reusing its memory.
class Distances {
 public:
  static constexpr std::int32_t unreached = std::numeric_limits<std::int32_t>::max();

  explicit Distances(const Grid& grid) { turn_to(grid); }

  /// Makes later searches run on `grid`.
  void turn_to(const Grid& grid);

  /// The steps from `source` to each cell within `limit`, valid until the next search. The cost
  /// depends on the cells reached, not on the grid's size.
  const std::vector<std::int32_t>& from(Cell source, std::int32_t limit = unreached);
  /// Carries the last search on to a greater limit.
  void extend(std::int32_t limit);
  /// Nearest first.
  std::span<const Cell> reached() const { return {queue_.data(), end_}; }

 private:
  const Grid* grid_ = nullptr;
  std::vector<std::int32_t> steps_;
  std::vector<Cell> queue_;
  std::size_t next_ = 0;
  std::size_t end_ = 0;
};

}  // namespace evochart::sim::chase
