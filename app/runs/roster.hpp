// A run's roster on the command line: naming a cell, and drawing the grid.
#pragma once

#include <array>
#include <string>

#include "app/console.hpp"
#include "evolve/results/roster.hpp"

namespace evochart::app {

using Cell = std::array<std::uint32_t, 2>;

/// "3,0", as `--cell` takes it.
std::string cell_text(Cell cell);

/// The simplified chart of cell "X,Y". Throws InputError, listing the filled cells, if it has none.
hsm::Chart cell_chart(const evolve::RunFile& run, const std::string& typed);

Json axis_json(const evolve::Axis& axis);

/// A grid for people, with y rising.
std::string roster_text(const evolve::Roster& roster);

}  // namespace evochart::app
