// Bob's conduct in one episode: his activities, as sim/wrappers/conduct.hpp counts them, and how
// much he stands still. lanes/tick.cpp counts the same.
#pragma once

#include <algorithm>
#include <array>

#include "sim/chase/vocabulary.hpp"
#include "sim/wrappers/conduct.hpp"

namespace evochart::sim::chase {

inline constexpr std::size_t move_count = 7;
/// A crouching step takes two ticks, so shorter pauses are part of walking.
inline constexpr std::int32_t shortest_stop = 3;

inline std::vector<Metric> stillness_metrics() {
  return {{"still_share", share_scale, "The share of ticks that Bob spent in stops of 3 or more."},
          {"longest_still", 1, "The most ticks in a row on which Bob took no step."}};
}

struct Conduct {
  std::int32_t ticks = 0;
  std::int32_t switches = 0;
  std::array<std::int32_t, move_count> move_ticks{};
  std::int32_t crouch_ticks = 0;
  std::int32_t still_ticks = 0;
  std::int32_t longest_stop = 0;
  // As of the last tick.
  std::int32_t stop = 0;
  Move last_move = Move::stand;
  Posture last_posture = Posture::upright;

  void add_tick(Move move, Posture posture, bool stepped) {
    if (++ticks > 1 && (move != last_move || posture != last_posture)) ++switches;
    last_move = move;
    last_posture = posture;
    ++move_ticks[static_cast<std::size_t>(move)];
    if (posture == Posture::crouch) ++crouch_ticks;
    stop = stepped ? 0 : stop + 1;
    if (stop >= shortest_stop) still_ticks += stop == shortest_stop ? shortest_stop : 1;
    longest_stop = std::max(longest_stop, stop);
  }

  void report(const Results& results, std::size_t at) const {
    auto next = conduct_at(results, at).begin();
    next = std::ranges::copy(std::array{ticks, switches}, next).out;
    next = std::ranges::copy(move_ticks, next).out;
    std::ranges::copy(
        std::array{ticks - crouch_ticks, crouch_ticks, share_of(still_ticks, ticks), longest_stop},
        next);
  }
};

}  // namespace evochart::sim::chase
