// A run's roster as users get it: each filled cell's chart, with a score on test episodes.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/console.hpp"
#include "app/setup.hpp"
#include "evolve/results/assessment.hpp"

namespace evochart::app {

using Cell = std::array<std::uint32_t, 2>;

struct Holder {
  Cell cell{};
  /// Its means on the two axes, over the episodes that confirmed it.
  std::array<double, 2> place{};
  /// Simplified exactly, and named.
  hsm::Chart chart;
  evolve::Assessment test;
  /// As the search holds it.
  std::optional<hsm::Chart> evolved;
};

struct Roster {
  evolve::Axes axes;
  std::vector<Holder> holders;
};

/// "3,0", as `--cell` takes it.
std::string cell_text(Cell cell);

/// Those of the last generation, in order of x and then y. It needs no world.
std::vector<evolve::RosterMember> read_holders(const evolve::RunFile& run);

/// The simplified chart of cell "X,Y". Throws InputError, listing the filled cells, if it has none.
hsm::Chart cell_chart(const evolve::RunFile& run, const std::string& typed);

/// For a setup that has a roster. A chart that is among `known` is not played again.
Roster score_holders(std::span<const evolve::RosterMember> members, const Setup& setup,
                     const evolve::Resources& resources, std::span<const Holder> known = {});

Json axis_json(const evolve::Axis& axis);

/// A grid for people, with y rising.
std::string roster_text(const Roster& roster);

}  // namespace evochart::app
