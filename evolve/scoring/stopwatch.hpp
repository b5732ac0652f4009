// Where this process's searches spend their time. It is only reported, and decides nothing.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>

namespace evochart::evolve {

enum class Phase : std::uint8_t { simulating, compiling, breeding, storing };

inline constexpr std::array phase_names = {"simulating", "compiling", "breeding", "storing"};

/// Adds its own lifetime, in elapsed time, to a phase.
class Stopwatch {
 public:
  explicit Stopwatch(Phase phase) : phase_(static_cast<std::size_t>(phase)) {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() { totals[phase_] += (Clock::now() - began_).count(); }

  /// By position in `phase_names`.
  static double seconds(std::size_t phase) {
    return std::chrono::duration<double>(Clock::duration(totals[phase].load())).count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  static inline std::array<std::atomic<Clock::rep>, phase_names.size()> totals{};

  std::size_t phase_;
  Clock::time_point began_ = Clock::now();
};

}  // namespace evochart::evolve
