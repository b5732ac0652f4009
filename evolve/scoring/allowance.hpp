// Divides `scoring.validation_share` among the uses of ticks other than training.
#pragma once

#include <cstdint>
#include <limits>

#include "evolve/options/options.hpp"

namespace evochart::evolve {

/// Each value is a percentage. The rest is slack, since a race ends only between two stages.
enum class Use : std::uint8_t { validation = 30, pruning = 27, baselines = 10, tests = 20 };

inline constexpr std::uint64_t unlimited_ticks = std::numeric_limits<std::uint64_t>::max();

inline std::uint64_t allowance(Use use, std::uint64_t training_ticks, const Options& options) {
  const double share = options.validation_share;
  if (share == 0 || training_ticks == 0) return unlimited_ticks;
  return static_cast<std::uint64_t>(static_cast<double>(training_ticks) * share / (1 - share) *
                                    static_cast<int>(use) / 100);
}

/// For options that options_to_finish() has given. Others have no limit.
inline std::uint64_t allowance(Use use, const Options& options) {
  return allowance(use, options.training_ticks, options);
}

/// What explaining the champion may take at the end of a run, whatever the share.
inline std::uint64_t explaining_allowance(const Options& options) {
  return options.training_ticks / 25;
}

}  // namespace evochart::evolve
