// What a world that takes time to make tells those who would make many, and play each only briefly.
#pragma once

#include <cstdint>

namespace evochart::sim {

class CostlyToMake {
 public:
  virtual ~CostlyToMake() = default;

  /// Very roughly, how many of its ticks take as long as making it does.
  virtual std::uint64_t ticks_to_make() const = 0;
  /// Has it skip any preparation that a few hundred episodes would not repay. No result changes.
  virtual void expect_few_episodes() {}
};

}  // namespace evochart::sim
