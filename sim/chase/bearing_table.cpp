#include "sim/chase/bearing_table.hpp"

#include <span>

#include "sim/chase/sense_patch.hpp"

namespace evochart::sim::chase {
namespace {

// The first step that changes the cell's value by `change`, else `stay`.
Step first_step(const Grid& grid, std::span<const std::int32_t> values, Cell cell, int change) {
  Step first = stay;
  for (Step step = step_count - 1; step > stay; --step) {
    first = values[grid.after(cell, step)] == values[cell] + change ? step : first;
  }
  return first;
}

}  // namespace

std::vector<Bearing> survey_all(const Grid& grid, const Rules& rules) {
  const std::size_t cells = grid.size();
  std::vector<Bearing> rows(cells * cells);
  Distances distances(grid);
  std::vector<std::vector<Cell>> blocks(SensePatch::block_count(grid));
  for (Cell cell = 0; cell < cells; ++cell)
    blocks[SensePatch::block_of(grid, cell)].push_back(cell);
  for (const std::vector<Cell>& targets : blocks) {
    if (targets.empty()) continue;
    const SensePatch senses(grid, rules, targets.front());
    for (const Cell target : targets) {
      const std::span<const std::int32_t> steps = distances.from(target);
      const std::span row = std::span(rows).subspan(target * cells, cells);
      for (Cell cell = 0; cell < cells; ++cell) {
        row[cell].bits =
            static_cast<std::uint16_t>(first_step(grid, steps, cell, -1) |
                                       first_step(grid, steps, cell, 1) << Bearing::away_shift);
        if (grid.farther_than(cell, target, rules.reach())) continue;
        row[cell].bits |= static_cast<std::uint16_t>(
            senses.flags(grid.place(cell), grid.place(target)).bits |
            senses.hiding(grid.place(cell), grid.place(target)) << Bearing::hiding_shift);
      }
    }
  }
  return rows;
}

}  // namespace evochart::sim::chase
