// Scores a generation, spending episodes only where they can decide something.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "evolve/scoring/scorer.hpp"

namespace evochart::evolve {

struct Runner {
  hsm::Chart chart;
  /// It races only against others of its heat.
  std::uint32_t heat = 0;
  /// Taken from its mean score, in the world's own units.
  double handicap = 0;
  bool must_finish = false;
};

struct RaceRules {
  /// Charts are compared with the one in this place of their heat, counting from 1. 0 for no
  /// racing.
  std::size_t place = 0;
  /// A chart drops out when it trails that one by this many standard errors.
  double margin = 0;
  bool keep_episode_scores = false;
};

struct Standing {
  /// Over the episodes that it played, which are always the first ones.
  Tally tally;
  std::vector<std::int32_t> episode_scores;
  std::uint64_t signature = 0;
  std::optional<LoopError> loop;
};

/// Plays the training episodes in stages: an eighth, a quarter, half, all. A chart whose signature
/// is in `known` has already played these same episodes, and is not played again.
std::vector<Standing> race(std::span<const Runner> runners, std::span<const std::uint64_t> episodes,
                           const RaceRules& rules, const std::map<std::uint64_t, Tally>& known,
                           Scorer& scorer);

}  // namespace evochart::evolve
