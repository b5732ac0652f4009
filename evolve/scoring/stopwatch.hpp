// Where a search spends its time. It is only reported, and decides nothing.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>

namespace evochart::evolve {

enum class Phase : std::uint8_t { simulating, compiling, breeding, storing };

inline constexpr std::array phase_names = {"simulating", "compiling", "breeding", "storing"};

/// Elapsed seconds, by position in `phase_names`.
using PhaseTimes = std::array<double, phase_names.size()>;

/// Adds the times of a task that ran on one of so many threads, unless `times` is null.
inline void add_share(PhaseTimes* times, const PhaseTimes& task, std::size_t threads) {
  for (std::size_t phase = 0; times != nullptr && phase < task.size(); ++phase) {
    (*times)[phase] += task[phase] / static_cast<double>(threads);
  }
}

/// Adds its own lifetime to a phase, unless `times` is null.
class Stopwatch {
 public:
  Stopwatch(PhaseTimes* times, Phase phase) : times_(times), phase_(phase) {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() {
    const std::chrono::duration<double> taken = Clock::now() - began_;
    if (times_ != nullptr) (*times_)[static_cast<std::size_t>(phase_)] += taken.count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  PhaseTimes* times_;
  Phase phase_;
  Clock::time_point began_ = Clock::now();
};

}  // namespace evochart::evolve
