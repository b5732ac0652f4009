// The bearing of every cell on every other, for grids small enough.
#pragma once

#include <vector>

#include "sim/chase/bearing.hpp"
#include "sim/chase/rules.hpp"

namespace evochart::sim::chase {

/// A row for each target, with every cell's bearing on it.
std::vector<Bearing> survey_all(const Grid& grid, const Rules& rules);

/// A view of survey_all().
struct BearingTable {
  const Bearing* rows = nullptr;
  std::size_t cells = 0;

  Bearing of(Cell cell, Cell target) const { return rows[target * cells + cell]; }

  // What a Game asks, of this or of a BearingCache.
  Bearing sense(Cell cell, Cell target) const { return of(cell, target); }
  Step towards(Cell cell, Cell target) const { return of(cell, target).towards(); }
  Step away(Cell cell, Cell target) const { return of(cell, target).away(); }
  Step hiding(Cell cell, Cell target) const { return of(cell, target).hiding(); }
};

}  // namespace evochart::sim::chase
