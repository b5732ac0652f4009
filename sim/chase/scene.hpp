// All that changes during an episode of the chase, and what it scores.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sim/chase/grid.hpp"
#include "sim/chase/vocabulary.hpp"
#include "sim/world.hpp"

namespace evochart::sim::chase {

enum class Outcome : std::uint8_t { playing, caught, down, coins_gone, time_up };

/// What the score and the metrics are made from.
struct Totals {
  std::int32_t tick = 0;
  Outcome outcome = Outcome::playing;
  std::int32_t coins_taken = 0;
  std::int32_t ticks_seen = 0;
  std::int32_t distance = 0;
  std::int32_t bobs_down = 0;
  std::int32_t shouts = 0;
  /// Those of all the agents whose chart is being scored.
  std::int32_t agent_ticks = 0;
};

/// Ann's, as she or a Bob knows it.
struct Magazine {
  std::int32_t shots_fired = 0;  // since she last reloaded
  std::int32_t reloaded_at = 0;

  bool is_reloading(std::int32_t tick) const { return tick < reloaded_at; }
  std::int32_t shots_left(std::int32_t tick, const Rules& rules) const {
    return is_reloading(tick) ? 0 : rules.shots - shots_fired;
  }
};

/// Where and when someone was last seen or heard.
struct Memory {
  Cell cell = 0;
  std::int32_t tick = 0;  // 0 for never
};

struct Bob {
  Cell cell = 0;
  std::int32_t hits = 0;
  Move move = Move::stand;
  Posture posture = Posture::upright;
  bool is_down = false;
  bool arrived = false;
  /// Whether he shouted on his last turn, which the others hear on the next tick.
  bool shouted = false;
  Step heading = stay;  // of his wandering
  std::int32_t stepped_at = 0;

  // What he knows.
  std::uint32_t senses = 0;  // visible_bit and nearby_bit
  Memory seen;
  Memory noise;
  Magazine magazine;
  /// Those of this tick, by bit_of().
  std::uint32_t events = 0;
};

struct Ann {
  Cell cell = 0;
  Walk walk = Walk::collect;
  Gun gun = Gun::fire;
  Magazine magazine;
  std::int32_t ready_at = 0;  // the first tick on which she can shoot
  std::int32_t fired_at = 0;
  std::int32_t stepped_at = 0;

  // What she knows.
  bool sees = false;
  bool aims = false;       // whether she has him in range too
  std::size_t target = 0;  // the nearest Bob in sight, when she last saw any
  Memory seen;
  std::int32_t warned_until = 0;
  /// Since her last turn, by bit_of().
  std::uint32_t events = 0;
};

struct Scene : Totals {
  Ann ann;
  /// The first Rules::bobs of them.
  std::array<Bob, max_bobs> bobs;
};

/// Of Rules::side.
inline std::int32_t score_of(const Totals& end, const Rules& rules) {
  if (rules.scores_coins) {
    const std::int32_t hers =
        end.outcome == Outcome::down ? score_scale : end.coins_taken * score_scale / rules.coins;
    return rules.side == anns_side ? hers : score_scale - hers;
  }
  std::int32_t his = end.outcome == Outcome::down ? rules.down_score : rules.escape_score;
  if (end.outcome == Outcome::caught) {
    his = rules.catch_score - end.tick * score_scale / rules.ticks_per_point;
  }
  return rules.side == bobs_side ? his : -his;
}

inline std::size_t metrics_under(const Rules& rules) {
  return rules.is_squad() ? squad_metric_count : metric_count;
}

/// In the palette's order.
inline void write_metrics(const Totals& end, std::span<std::int32_t> metrics) {
  const std::array<std::int32_t, squad_metric_count> all = {end.outcome == Outcome::caught ? 1 : 0,
                                                            end.outcome == Outcome::down ? 1 : 0,
                                                            end.tick,
                                                            end.coins_taken,
                                                            end.ticks_seen * score_scale / end.tick,
                                                            end.distance,
                                                            end.bobs_down,
                                                            end.shouts};
  std::copy_n(all.begin(), metrics.size(), metrics.begin());
}

/// The lanes keep no record of events, so a chase's trace has only its ticks.
inline void report_end(const Totals& end, const Rules& rules, const Results& results,
                       std::size_t at) {
  results.scores[at] = score_of(end, rules);
  write_metrics(end, results.metrics.subspan(at * metrics_under(rules), metrics_under(rules)));
  results.set_trace(at, {.ticks = static_cast<std::uint32_t>(end.agent_ticks)});
}

}  // namespace evochart::sim::chase
