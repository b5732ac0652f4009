#include "sim/chase/grid.hpp"

#include <algorithm>
#include <utility>

namespace evochart::sim::chase {

constinit const std::array<std::uint32_t, 16> Grid::slots_by_exits = [] {
  std::array<std::uint32_t, 16> slots{};
  for (std::uint32_t exits = 1; exits < slots.size(); ++exits) {
    for (std::uint32_t slot = 0, turn = 0; slot < exit_slots; turn = (turn + 1) % 4) {
      if ((exits >> turn & 1) != 0) slots[exits] |= turn << (2 * slot++);
    }
  }
  return slots;
}();

Grid::Grid(Map map)
    : map_(std::move(map)), bits_(word_at({0, map_.height})), cells_(map_.tiles.size(), no_cell) {
  const std::vector<std::uint32_t> area = play_area(map_);
  places_.reserve(area.size());
  for (const std::uint32_t tile : area) {
    const Point at{static_cast<int>(tile) % map_.width, static_cast<int>(tile) / map_.width};
    cells_[tile] = size();
    places_.push_back(at);
    bits_[word_at(at)] |= std::uint64_t{1} << at.x % 64;
  }
  constexpr std::array<Point, step_count> offsets{{{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  neighbours_.resize(size());
  exits_.resize(size());
  for (Cell cell = 0; cell < size(); ++cell) {
    const Point at = place(cell);
    unsigned exits = 0;
    for (Step step = stay; step < step_count; ++step) {
      const Cell to = cell_at(at.x + offsets[step].x, at.y + offsets[step].y);
      neighbours_[cell][step] = to == no_cell ? cell : to;
      exits |= after(cell, step) != cell ? 1U << step : 0;
    }
    exits_[cell] = static_cast<std::uint8_t>(exits);
  }
}

void Distances::turn_to(const Grid& grid) {
  grid_ = &grid;
  if (steps_.size() >= grid.size()) return;
  steps_.resize(grid.size(), unreached);
  queue_.resize(std::size_t{grid.size()} + 1);
}

const std::vector<std::int32_t>& Distances::from(Cell source, std::int32_t limit) {
  for (const Cell cell : reached()) steps_[cell] = unreached;
  steps_[source] = 0;
  queue_[0] = source;
  next_ = 0;
  end_ = 1;
  extend(limit);
  return steps_;
}

void Distances::extend(std::int32_t limit) {
  std::size_t next = next_;
  std::size_t end = end_;
  for (; next < end && steps_[queue_[next]] < limit; ++next) {
    const Cell cell = queue_[next];
    const std::int32_t further = steps_[cell] + 1;
    for (Step step = 1; step < step_count; ++step) {
      // Written always and kept only if new: a branch here would be mispredicted half the time.
      const Cell to = grid_->after(cell, step);
      queue_[end] = to;
      end += steps_[to] == unreached ? 1 : 0;
      steps_[to] = std::min(steps_[to], further);
    }
  }
  next_ = next;
  end_ = end;
}

}  // namespace evochart::sim::chase
