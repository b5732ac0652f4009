// The conduct of the side being scored, in one episode: activities, as sim/wrappers/conduct.hpp
// counts them, and standing still. lanes/tick.cpp counts the same for a lone Bob.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "sim/chase/scene.hpp"
#include "sim/wrappers/conduct.hpp"

namespace evochart::sim::chase {

inline constexpr std::size_t move_count = 7;
inline constexpr std::size_t walk_count = 4;
/// A crouching step takes two ticks, so shorter pauses are part of walking.
inline constexpr std::int32_t shortest_stop = 3;

inline std::vector<Metric> stillness_metrics(Side side) {
  const std::string name = side == bobs_side ? "Bob" : "Ann";
  return {{"still_share", share_scale,
           "The share of ticks that " + name + " spent in stops of 3 or more."},
          {"longest_still", 1, "The most ticks in a row on which " + name + " took no step."}};
}

/// Summed over a squad.
struct Conduct {
  std::int32_t ticks = 0;
  std::int32_t switches = 0;
  /// By activity, on the first channel and on the second.
  std::array<std::int32_t, move_count> move_ticks{};
  std::array<std::int32_t, 3> posture_ticks{};
  std::int32_t still_ticks = 0;
  std::int32_t longest_stop = 0;

  void report(Side side, const Results& results, std::size_t at) const {
    auto next = conduct_at(results, at).begin();
    next = std::ranges::copy(std::array{ticks, switches}, next).out;
    next = std::copy_n(move_ticks.begin(), side == bobs_side ? move_count : walk_count, next);
    next = std::copy_n(posture_ticks.begin(), side == bobs_side ? 2 : 3, next);
    std::ranges::copy(std::array{share_of(still_ticks, ticks), longest_stop}, next);
  }
};

class ConductCount {
 public:
  /// After each tick. A Bob's last is the one on which he falls.
  void add_tick(const Scene& scene, const Rules& rules) {
    if (rules.side == anns_side)
      return add(agents_[0], scene.tick, scene.ann.walk, scene.ann.gun, scene.ann.stepped_at);
    for (std::size_t member = 0; member < static_cast<std::size_t>(rules.bobs); ++member) {
      const Bob& bob = scene.bobs[member];
      if (std::exchange(agents_[member].is_down, bob.is_down)) continue;
      add(agents_[member], scene.tick, bob.move, bob.posture, bob.stepped_at);
    }
  }
  const Conduct& conduct() const { return sum_; }

 private:
  // As of the last tick.
  struct Agent {
    std::pair<std::size_t, std::size_t> doing;
    std::int32_t stop = 0;
    bool is_down = false;
  };

  void add(Agent& agent, std::int32_t tick, auto move, auto posture, std::int32_t stepped_at) {
    const std::pair doing{static_cast<std::size_t>(move), static_cast<std::size_t>(posture)};
    ++sum_.ticks;
    if (std::exchange(agent.doing, doing) != doing && tick > 1) ++sum_.switches;
    ++sum_.move_ticks[doing.first];
    ++sum_.posture_ticks[doing.second];
    agent.stop = stepped_at == tick ? 0 : agent.stop + 1;
    if (agent.stop >= shortest_stop)
      sum_.still_ticks += agent.stop == shortest_stop ? shortest_stop : 1;
    sum_.longest_stop = std::max(sum_.longest_stop, agent.stop);
  }

  std::array<Agent, max_bobs> agents_{};
  Conduct sum_;
};

}  // namespace evochart::sim::chase
