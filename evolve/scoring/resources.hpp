// What scoring may use of the machine, and how it is told to stop.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "evolve/log.hpp"
#include "evolve/scoring/stopwatch.hpp"

namespace evochart::evolve {

class ProcessGroup;

/// None of these changes a result.
struct Resources {
  /// 0 for one a core.
  std::uint32_t threads = 0;
  /// Once this is set, scoring gives up by throwing Interrupted.
  const std::atomic<bool>* interrupt = nullptr;
  /// Other processes that make the same calls, and share the breeding and playing.
  ProcessGroup* group = nullptr;
  /// Null, or a count that grows as this process plays episodes, for showing progress.
  std::atomic<std::uint64_t>* episodes_played = nullptr;
  /// Null, or where to add up the time spent.
  PhaseTimes* times = nullptr;
  Log log;
  /// If set, it is told of ticks as this process plays them, by any thread.
  std::function<void(std::uint64_t ticks)> on_ticks;
  /// The code for `evolution.own_operators`, by name. Only the config says which of it is used.
  std::map<std::string, OwnOperator> own_operators = {};
};

/// The same resources, which also add the ticks that they play to `count`.
inline Resources counting_ticks(Resources resources, std::atomic<std::uint64_t>& count) {
  resources.on_ticks = [&count, others = std::move(resources.on_ticks)](std::uint64_t ticks) {
    count += ticks;
    if (others) others(ticks);
  };
  return resources;
}

inline void heed_interrupt(const std::atomic<bool>* interrupt) {
  if (interrupt != nullptr && interrupt->load()) throw Interrupted();
}

inline constexpr std::uint32_t max_threads = 1024;

}  // namespace evochart::evolve
