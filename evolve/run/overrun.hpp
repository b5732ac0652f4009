// Calls off a generation that has gone well past the run's limit on time or ticks.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

#include "evolve/options/options.hpp"
#include "evolve/run/ticker.hpp"
#include "evolve/scoring/resources.hpp"

namespace evochart::evolve {

/// The most ticks that a run may have after this generation, which is dropped if it takes more.
std::uint64_t most_ticks_after(std::uint32_t generation, const Options& options);

class OverrunWatch {
 public:
  /// With neither limit it does nothing.
  OverrunWatch(const StoppingRules& rules, Resources resources);

  /// The same ones, but that an overrun interrupts them too.
  const Resources& resources() const { return resources_; }
  /// The time limit counts from the first call.
  void begin_generation(std::uint64_t ticks_left);
  /// What this process has played since then.
  std::uint64_t ticks() const { return ticks_; }
  /// The rule that was overrun, if one was.
  std::optional<Stop> cause() const;

 private:
  using Clock = std::chrono::steady_clock;

  void look();

  double seconds_;
  const std::atomic<bool>* interrupt_;
  Resources resources_;
  std::atomic<bool> giving_up_ = false;
  std::atomic<Stop> cause_ = Stop::interrupt;
  std::atomic<std::uint64_t> ticks_ = 0;
  std::atomic<std::uint64_t> most_ticks_;
  std::atomic<Clock::time_point> deadline_ = Clock::time_point::max();
  std::optional<Ticker> ticker_;
};

}  // namespace evochart::evolve
