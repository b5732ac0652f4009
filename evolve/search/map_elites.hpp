// A roster: MAP-Elites over two measures, which keeps the best chart for each cell of a grid.
//
// A new chart starts as a cell's challenger. The score that got it in is thrown away, since it
// was picked for its luck, and it holds the cell once fresh episodes have confirmed it. Holders go
// on being scored too, and move or fall as their means settle.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "evolve/search/state.hpp"

namespace evochart::evolve {

struct Axis {
  /// "states", "size" (states and transitions), "score", or one of the world's metrics.
  std::string metric;
  /// Values beyond these fall in the end cells.
  double low = 0;
  double high = 0;
  std::uint32_t cells = 0;
};

using Axes = std::array<Axis, 2>;

/// The round that a member came in on, and three fresh ones.
inline constexpr std::uint32_t rounds_to_confirm = 4;

std::vector<sim::Key> roster_keys();

/// Nothing if the config asks for no roster. Throws InputError for an unknown metric or an empty
/// range.
std::optional<Axes> read_roster(const sim::Settings& settings, const sim::Palette& palette);

/// Whether it has played enough fresh episodes to hold a cell.
bool is_confirmed(const RosterMember& member);

/// The positions of the `count` members that most need scoring again: challengers and holders in
/// turn.
std::vector<std::size_t> due_for_scoring(const std::vector<RosterMember>& roster,
                                         std::size_t count);

/// Sets the member's place on each axis, and its cell, from its tally.
void locate(RosterMember& member, const Axes& axes, const sim::Palette& palette);

/// Leaves in each cell its holder, and at most one challenger that is ahead of it.
void thin(std::vector<RosterMember>& roster);

}  // namespace evochart::evolve
