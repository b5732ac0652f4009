// The numbers of the chase, and the config keys that set them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/settings.hpp"

namespace evochart::sim::chase {

inline constexpr std::int32_t score_scale = 1024;
/// Chances are out of this.
inline constexpr std::int32_t certain = 1 << 16;
inline constexpr std::size_t max_coins = 100;
inline constexpr std::size_t max_bobs = 8;
/// Bob's senses of distance and of time stop at these, and have them until he sees or hears Ann.
inline constexpr std::int32_t most_sensed_steps = 40;
inline constexpr std::int32_t most_sensed_ticks = 100;

/// Positions among the world's roles.
enum Side : std::uint8_t { bobs_side, anns_side };

/// The keys' help texts say what each means.
struct Rules {
  std::int32_t ticks = 0;
  std::int32_t coins = 0;
  std::int32_t bobs = 1;
  std::int32_t sight = 0;
  std::int32_t near_steps = 0;
  std::int32_t start_steps = 0;
  std::int32_t spread_steps = 0;
  std::int32_t neighbourhoods = 0;

  std::int32_t range_steps = 0;
  std::int32_t shot_ticks = 0;
  std::int32_t hit_chance = 0;
  std::int32_t shots = 0;
  std::int32_t reload_ticks = 0;
  std::int32_t stumble_chance = 0;

  std::int32_t hit_points = 0;
  std::int32_t wounded_hits = 0;
  std::int32_t turn_chance = 0;
  std::int32_t crouch_step_ticks = 0;
  std::int32_t crouch_seen_steps = 0;
  std::int32_t hearing = 0;
  std::int32_t warning_ticks = 0;

  std::int32_t catch_score = 0;
  std::int32_t ticks_per_point = 0;
  std::int32_t down_score = 0;
  std::int32_t escape_score = 0;
  bool scores_coins = false;
  /// Whose chart is being scored.
  Side side = bobs_side;

  bool is_squad() const { return bobs > 1; }
  /// Cells farther apart than this, in a straight line, are neither visible nor near.
  std::int32_t reach() const { return std::max(sight, near_steps); }
};

std::vector<Key> rule_keys();
Rules read_rules(const Settings& settings);

}  // namespace evochart::sim::chase
