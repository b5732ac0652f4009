#include "sim/chase/sense_patch.hpp"

#include <algorithm>
#include <cstdlib>

namespace evochart::sim::chase {

SensePatch::SensePatch(const Grid& grid, const Rules& rules, Cell cell, Kind kind)
    : radius_(std::min(rules.reach(), std::max(grid.map().width, grid.map().height)) + 1),
      rows_above_(radius_),
      senses_(number_of(radius_, radius_) + 1) {
  const std::vector<Targets> floor =
      read_floor(grid, {grid.place(cell).x & ~7, grid.place(cell).y & ~7});
  for (int down = 1 - radius_; down < radius_; ++down) {
    for (int across = 1 - radius_; across < radius_; ++across) {
      if (across * across + down * down > rules.sight * rules.sight) continue;
      const Point end{across, down};
      senses_[number_of(across, down)].visible = number_of(across, down) < number_of(0, 0)
                                                     ? clear_lines(floor, end, {})
                                                     : clear_lines(floor, {}, end);
    }
  }
  add_nearby(floor, rules.near_steps);
  if (kind == with_hiding) {
    add_hiding(floor);
  } else {
    senses_ = std::vector<Senses>(&senses_[number_of(-radius_, 0)],
                                  &senses_[number_of(-radius_, radius_)]);
    rows_above_ = 0;
  }
}

// For each offset, the targets from which it is a cell.
std::vector<SensePatch::Targets> SensePatch::read_floor(const Grid& grid, Point corner) const {
  std::vector<Targets> floor(senses_.size());
  for (int across = -radius_; across <= radius_; ++across) {
    Targets rows = 0;
    for (int down = -radius_ - 7; down <= radius_; ++down) {
      rows = rows >> 8 | grid.cells_from({corner.x + across, corner.y + down + 7}) << 56;
      if (down >= -radius_) floor[number_of(across, down)] = rows;
    }
  }
  return floor;
}

// The targets for which the Bresenham line meets no wall, and slips between no two that touch at a
// corner. `from` comes first in reading order, so that a line is the same both ways round.
SensePatch::Targets SensePatch::clear_lines(const std::vector<Targets>& floor, Point from,
                                            Point to) const {
  const int across = std::abs(to.x - from.x);
  const int down = to.y - from.y;
  const int sideways = to.x < from.x ? -1 : 1;
  Targets clear = floor[number_of(from.x, from.y)] & floor[number_of(to.x, to.y)];
  Point at = from;
  for (int error = across - down; at != to && clear != 0;) {
    const Point last = at;
    const int doubled = 2 * error;
    if (doubled > -down) {
      error -= down;
      at.x += sideways;
    }
    if (doubled < across) {
      error += across;
      ++at.y;
    }
    clear &= floor[number_of(at.x, at.y)] &
             (floor[number_of(last.x, at.y)] | floor[number_of(at.x, last.y)]);
  }
  return clear;
}

// Round `steps` writes the offsets that are as many steps off in open ground, or fewer by twos. It
// reads only their neighbours, so no path grows by more than a step in a round.
void SensePatch::add_nearby(const std::vector<Targets>& floor, int near_steps) {
  const auto nearby = [&](int across, int down) -> Targets& {
    return senses_[number_of(across, down)].nearby;
  };
  nearby(0, 0) = floor[number_of(0, 0)];
  for (int steps = 1; steps <= near_steps; ++steps) {
    const int rows = std::min(steps, radius_ - 1);
    for (int down = -rows; down <= rows; ++down) {
      const int widest = steps - std::abs(down);
      for (int across = -widest; across <= widest; across += 2) {
        if (std::abs(across) >= radius_) continue;
        nearby(across, down) =
            floor[number_of(across, down)] & (nearby(across, down - 1) | nearby(across + 1, down) |
                                              nearby(across, down + 1) | nearby(across - 1, down));
      }
    }
  }
}

// Searches breadth first from the hidden cells into the visible ones.
void SensePatch::add_hiding(const std::vector<Targets>& floor) {
  hiding_.resize(floor.size());
  std::vector<Targets> reached(floor.size());
  std::vector<std::size_t> exposed;
  for (std::size_t at = 0; at < floor.size(); ++at) {
    reached[at] = floor[at] & ~senses_[at].visible;
    if (senses_[at].visible != 0) exposed.push_back(at);
  }
  const auto row = static_cast<std::size_t>(side());
  for (std::vector<Targets> before; before != reached;) {
    before = reached;
    for (const std::size_t at : exposed) {
      if ((senses_[at].visible & ~reached[at]) == 0) continue;
      const std::array around{at - row, at + 1, at + row, at - 1};
      for (Step step = 1; step < step_count; ++step) {
        const Targets found = senses_[at].visible & ~reached[at] & before[around[step - 1]];
        reached[at] |= found;
        for (unsigned bit = 0; bit < 3; ++bit) hiding_[at][bit] |= found * (step >> bit & 1U);
      }
    }
  }
}

}  // namespace evochart::sim::chase
