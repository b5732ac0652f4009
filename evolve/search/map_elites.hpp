// MAP-Elites: a search for many different good charts. Two measures, such as a chart's size and one
// of the world's metrics, span a grid, and the best chart is kept for each cell. The charts so kept
// are the archive, which the config and the manual call the roster.
//
// Scores are noisy, so a new chart is at first only a challenger for its cell. Its first score is
// discarded, as it may have been picked for its luck. It can become the cell's holder once it has
// been scored on fresh episodes in later generations, called rounds. Holders go on being scored
// too, so as their means settle they may change cell or be displaced.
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

std::vector<sim::Key> map_elites_keys();

/// Nothing if the config names no axes. Throws InputError for an unknown metric or an empty range.
std::optional<Axes> read_map_elites(const sim::Settings& settings, const sim::Palette& palette);

/// Whether it has played enough fresh episodes to hold a cell.
bool is_confirmed(const ArchiveMember& member);

/// The positions of the `count` members that most need scoring again, alternating between
/// challengers and holders.
std::vector<std::size_t> due_for_scoring(const std::vector<ArchiveMember>& archive,
                                         std::size_t count);

/// Sets the member's place on each axis, and its cell, from its tally.
void locate(ArchiveMember& member, const Axes& axes, const sim::Palette& palette);

/// Leaves in each cell its holder, and at most one challenger that is ahead of it.
void thin(std::vector<ArchiveMember>& archive);

}  // namespace evochart::evolve
