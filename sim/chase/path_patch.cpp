#include "sim/chase/path_patch.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace evochart::sim::chase {
namespace {

// A search has a row for each step up and down, and an empty one at either end.
constexpr std::size_t middle_row = PathPatch::most_quick_steps + 1;
constexpr std::size_t search_rows = 2 * middle_row + 1;

// The places of a row, by how far east of the target they are: 0 to 63, and -64 to -1.
struct WideRow {
  // 32 places, from `x`.
  std::uint64_t part(int x) const {
    return (x < 0 ? west >> (64 + x) | east << -x : east >> x) & 0xffff'ffff;
  }

  std::uint64_t west = 0;
  std::uint64_t east = 0;
};

// Each step changes colour on a chessboard, so a search meets one colour at a time. All of a row's
// places of one colour fit in a word, with place x at bit x modulo 63. `own` has the bits at which
// the places east of the target have that colour.
std::uint64_t fold(WideRow row, std::uint64_t own) {
  return (row.east & own) | (row.west >> 1 & ~own);
}
WideRow unfold(std::uint64_t folded, std::uint64_t other_colour, std::uint64_t own) {
  return {((folded & ~own) | (other_colour & own)) << 1, (folded & own) | (other_colour & ~own)};
}
std::uint64_t targets_colour(std::size_t row) {
  return std::uint64_t{0x5555'5555'5555'5555} << (row + middle_row) % 2;
}

using FoldedRows = std::array<std::uint64_t, search_rows>;

// The places that are 0 to 5 steps from the target, modulo 6.
std::array<FoldedRows, 6> search_by_rows(const Grid& grid, Point target, std::size_t limit) {
  std::array<FoldedRows, 2> unreached{};
  for (std::size_t row = middle_row - limit; row <= middle_row + limit; ++row) {
    const int y = target.y + static_cast<int>(row) - static_cast<int>(middle_row);
    const WideRow cells{grid.cells_from({target.x - 64, y}), grid.cells_from({target.x, y})};
    unreached[0][row] = fold(cells, targets_colour(row));
    unreached[1][row] = fold(cells, ~targets_colour(row));
  }
  std::array<FoldedRows, 6> found{};
  found[0][middle_row] = 1;
  unreached[0][middle_row] ^= 1;
  for (std::size_t steps = 1; steps <= limit; ++steps) {
    const FoldedRows& last = found[(steps - 1) % 6];
    for (std::size_t row = middle_row - steps; row <= middle_row + steps; ++row) {
      const std::uint64_t sideways =
          last[row] << 1 | last[row] >> 62 | last[row] >> 1 | (last[row] & 1) << 62;
      const std::uint64_t fresh =
          unreached[steps % 2][row] & (last[row - 1] | last[row + 1] | sideways);
      unreached[steps % 2][row] ^= fresh;
      found[steps % 6][row] |= fresh;
    }
  }
  return found;
}

}  // namespace

constinit const std::array<std::uint8_t, 1024> PathPatch::steps_by_phases = [] {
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

PathPatch::PathPatch(const Grid& grid, Cell target, int steps) {
  const Point centre = grid.place(target);
  const auto found = search_by_rows(grid, centre, static_cast<std::size_t>(steps));
  // The two bits of each phase, for the rows that were reached.
  std::array<WideRow, search_rows> low;
  std::array<WideRow, search_rows> high;
  std::uint32_t rows = 0;
  WideRow columns;
  int top = centre.y;
  for (std::size_t row = 0; row < search_rows; ++row) {
    const auto at = [&](std::size_t remainder) { return found[remainder][row]; };
    if ((at(0) | at(1) | at(2) | at(3) | at(4) | at(5)) == 0) continue;
    low[rows] = unfold(at(0) | at(2), at(3) | at(5), targets_colour(row));
    high[rows] = unfold(at(4) | at(2), at(1) | at(5), targets_colour(row));
    columns.west |= low[rows].west | high[rows].west;
    columns.east |= low[rows].east | high[rows].east;
    top -= row < middle_row ? 1 : 0;
    ++rows;
  }
  cover({centre.x - 64 + std::countr_zero(columns.west), top},
        {centre.x + 63 - std::countl_zero(columns.east), top + static_cast<int>(rows) - 1});
  for (std::uint32_t x = 0; x < width_; x += strip_width) {
    const int left = corner_.x - centre.x + static_cast<int>(x) - 1;
    Word* const strip = &words_[word_of(x, 0)];
    for (std::uint32_t y = 0; y < rows; ++y)
      strip[y] = low[y].part(left) | high[y].part(left) << 32;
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
