// The shortest paths to one target from the cells around it, in two bits a cell.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/chase/grid.hpp"

namespace evochart::sim::chase {

/// A rectangle of the map. Each cell has a *phase*: 1 + its steps to the target modulo 3, which is
/// enough to tell a nearer neighbour from a farther one. It is 0 if the search did not reach it.
class PathPatch {
 public:
  /// The farthest that a search by rows can go.
  static constexpr int most_quick_steps = 62;

  /// The rectangle is kept in upright strips, so that a walk stays in few cache lines. A word is
  /// one row of a strip and the place to either side: the low bits of 32 phases, then the high
  /// bits.
  using Word = std::uint64_t;

  /// No set of steps, since it has the bit of `stay`.
  static constexpr unsigned unreached = 1;

  /// Where a place's phase is kept. Finding it reads none of the phases.
  struct Spot {
    /// A bit for each Step that shortens the path from here, or `unreached`.
    unsigned nearer_steps() const {
      constexpr Word both = Word{1} << 32 | 1;
      const Word around = (word[0] >> shift & 7 * both) | (word[-1] >> shift & 2 * both) << 2 |
                          (word[1] >> shift & 2 * both) << 3;
      return steps_by_phases[(around | around >> 27) % steps_by_phases.size()];
    }

    const Word* word;
    unsigned shift;  // to the phase on its west
  };

  /// A spot that no search reached.
  static Spot nowhere() {
    static constexpr std::array<Word, 3> empty{};
    return {&empty[1], 0};
  }

  /// Searches up to `most_quick_steps` from the target, a whole row at a time.
  PathPatch(const Grid& grid, Cell target, int steps);
  /// From a search of any length by Distances.
  PathPatch(const Grid& grid, std::span<const Cell> reached, std::span<const std::int32_t> steps);

  std::size_t bytes() const { return sizeof(PathPatch) + words_.size() * sizeof(Word); }

  Spot spot(Point place) const {
    const auto x = static_cast<std::uint32_t>(place.x - corner_.x);
    const auto y = static_cast<std::uint32_t>(place.y - corner_.y);
    return x < width_ && y < height_ ? Spot{&words_[word_of(x, y)], x % strip_width} : nowhere();
  }
  bool reaches(Point place) const { return spot(place).nearer_steps() != unreached; }

 private:
  static constexpr unsigned strip_width = 30;
  // By the low bits of the phases to the west, here, east, north and south, then their high bits.
  static const std::array<std::uint8_t, 1024> steps_by_phases;

  // An empty word lies above and below each strip.
  std::size_t word_of(std::uint32_t x, std::uint32_t y) const {
    return x / strip_width * (height_ + 1) + y + 1;
  }
  void cover(Point first, Point last);

  Point corner_;
  std::uint32_t width_ = 0;
  std::uint32_t height_ = 0;
  std::vector<Word> words_;
};

}  // namespace evochart::sim::chase
