#include "sim/chase/path_patch.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace evochart::sim::chase {
namespace {

// A set of the places around a target, 128 to a row. The target is bit 0 of `east[middle]`.
struct Window {
  static constexpr std::size_t middle = PathPatch::near_steps + 1;
  static constexpr std::size_t rows = 2 * middle + 1;

  // 32 places of a row, from `x` east of the target.
  std::uint64_t part(std::size_t row, int x) const {
    const std::uint64_t places = x < 0 ? west[row] >> (64 + x) | east[row] << -x : east[row] >> x;
    return places & 0xffff'ffff;
  }

  std::array<std::uint64_t, rows> west{};
  std::array<std::uint64_t, rows> east{};
};

// The places that are 0, 1 and 2 steps from the target, modulo 3.
std::array<Window, 3> search_window(const Grid& grid, Point target) {
  Window unreached;
  for (std::size_t row = 0; row < Window::rows; ++row) {
    const int y = target.y + static_cast<int>(row) - static_cast<int>(Window::middle);
    unreached.west[row] = grid.cells_from({target.x - 64, y});
    unreached.east[row] = grid.cells_from({target.x, y});
  }
  std::array<Window, 3> found;
  found[0].east[Window::middle] = 1;
  unreached.east[Window::middle] ^= 1;
  for (std::size_t steps = 1; steps <= PathPatch::near_steps; ++steps) {
    const auto& [west, east] = found[(steps - 1) % 3];
    Window& next = found[steps % 3];
    for (std::size_t row = Window::middle - steps; row <= Window::middle + steps; ++row) {
      const auto beside = [row](const auto& side) {
        return side[row - 1] | side[row + 1] | side[row] << 1 | side[row] >> 1;
      };
      const std::uint64_t new_west = unreached.west[row] & (beside(west) | east[row] << 63);
      const std::uint64_t new_east = unreached.east[row] & (beside(east) | west[row] >> 63);
      unreached.west[row] ^= new_west;
      unreached.east[row] ^= new_east;
      next.west[row] |= new_west;
      next.east[row] |= new_east;
    }
  }
  return found;
}

}  // namespace

constexpr std::array<std::uint8_t, 1024> PathPatch::steps_by_phases = [] {
  std::array<std::uint8_t, 1024> table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    constexpr std::array<unsigned, step_count> positions{1, 3, 2, 4, 0};
    const auto phase_after = [&](Step step) {
      return (bits >> positions[step] & 1) | (bits >> (positions[step] + 4) & 2);
    };
    const unsigned nearer = (phase_after(stay) + 1) % 3 + 1;
    unsigned steps = 0;
    for (Step step = 1; step < step_count; ++step)
      steps |= phase_after(step) == nearer ? 1U << step : 0;
    table[bits] = static_cast<std::uint8_t>(phase_after(stay) == 0 ? unreached : steps);
  }
  return table;
}();

void PathPatch::cover(Point first, Point last) {
  corner_ = first;
  width_ = static_cast<std::uint32_t>(last.x - first.x + 1);
  height_ = static_cast<std::uint32_t>(last.y - first.y + 1);
  words_.resize(word_of(width_ - 1, height_ - 1) + 2);
}

PathPatch::PathPatch(const Grid& grid, Cell target) {
  const Point centre = grid.place(target);
  const std::array<Window, 3> found = search_window(grid, centre);
  Window low;
  Window high;
  std::uint64_t west = 0;
  std::uint64_t east = 0;
  std::size_t top = Window::middle;
  std::size_t bottom = 0;
  for (std::size_t row = 0; row < Window::rows; ++row) {
    west |= low.west[row] = found[0].west[row] | found[2].west[row];
    east |= low.east[row] = found[0].east[row] | found[2].east[row];
    west |= high.west[row] = found[1].west[row] | found[2].west[row];
    east |= high.east[row] = found[1].east[row] | found[2].east[row];
    if ((low.west[row] | low.east[row] | high.west[row] | high.east[row]) == 0) continue;
    top = std::min(top, row);
    bottom = row;
  }
  const auto y_of = [&](std::size_t row) {
    return centre.y + static_cast<int>(row) - static_cast<int>(Window::middle);
  };
  cover({centre.x - 64 + std::countr_zero(west), y_of(top)},
        {centre.x + 63 - std::countl_zero(east), y_of(bottom)});
  for (std::uint32_t x = 0; x < width_; x += strip_width) {
    const int left = corner_.x - centre.x + static_cast<int>(x) - 1;
    std::size_t word = word_of(x, 0);
    for (std::size_t row = top; row <= bottom; ++row)
      words_[word++] = low.part(row, left) | high.part(row, left) << 32;
  }
}

PathPatch::PathPatch(const Grid& grid, std::span<const Cell> reached,
                     std::span<const std::int32_t> steps) {
  Point first = grid.place(reached.front());
  Point last = first;
  for (const Cell cell : reached) {
    const Point place = grid.place(cell);
    first = {std::min(first.x, place.x), std::min(first.y, place.y)};
    last = {std::max(last.x, place.x), std::max(last.y, place.y)};
  }
  cover(first, last);
  for (const Cell cell : reached) {
    const auto number = static_cast<Word>(1 + steps[cell] % 3);
    const Word bits = number % 2 | number / 2 << 32;
    const auto x = static_cast<std::uint32_t>(grid.place(cell).x - corner_.x);
    const auto y = static_cast<std::uint32_t>(grid.place(cell).y - corner_.y);
    const unsigned column = x % strip_width + 1;
    words_[word_of(x, y)] |= bits << column;
    // The strips to either side repeat this one's outer columns.
    if (column == 1 && x > 0) words_[word_of(x - 1, y)] |= bits << (strip_width + 1);
    if (column == strip_width && x + 1 < width_) words_[word_of(x + 1, y)] |= bits;
  }
}

}  // namespace evochart::sim::chase
