// Scores a generation by racing: the charts play the episodes in stages, and those that are clearly
// behind after a stage play no more. That saves episodes on charts that are unlikely to win.
#pragma once

#include <limits>
#include <map>
#include <span>
#include <vector>

#include "evolve/scoring/scorer.hpp"

namespace evochart::evolve {

/// A chart to be scored.
struct RaceEntry {
  Genome genome;
  /// It is compared only with the charts of its own island.
  std::uint32_t island = 0;
  /// What comparisons subtract from its mean score for its size, in the world's own units.
  double penalty = 0;
  /// Whether it plays every episode however far behind it is.
  bool must_finish = false;
  /// Its hsm::signature(), if that is at hand.
  std::optional<std::uint64_t> signature;
};

struct RaceRules {
  /// Each chart is compared with the one of this rank on its island, where 1 is the best. 0 turns
  /// racing off.
  std::size_t place = 0;
  /// A chart drops out when it trails that one by this many standard errors.
  double margin = 0;
  /// Charts may drop out after an eighth, a quarter and half of the episodes, but not before this
  /// many.
  std::size_t shortest_stage = 16;
  bool keep_episode_scores = false;
  /// After so many episodes, a chart that has matched its rival in all can lose by its penalty.
  std::size_t matches_to_lose = std::numeric_limits<std::size_t>::max();
};

/// One chart's results.
struct RaceResult {
  /// Over the episodes that it played, which are always the first ones.
  Tally tally;
  std::vector<std::int32_t> episode_scores;
  std::uint64_t signature = 0;
  std::optional<LoopError> loop;
};

/// Returns a result for each entry. `known` holds, by hsm::signature(), the tallies of charts
/// that have already played these same episodes; those are not played again.
std::vector<RaceResult> race(std::span<const RaceEntry> entries,
                             std::span<const std::uint64_t> episodes, const RaceRules& rules,
                             const std::map<std::uint64_t, Tally>& known, Scorer& scorer);

}  // namespace evochart::evolve
