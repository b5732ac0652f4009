// Random streams that are the same on every machine, each keyed by what it is for.
#pragma once

#include <array>
#include <cstdint>
#include <iterator>

namespace evochart::sim {

/// The numbers are part of every fingerprint: add to them, and never change one.
enum class Purpose : std::uint32_t {
  breeding = 1,
  training = 2,
  validation = 3,
  test = 4,
  map = 5,
  episode = 6,
  duel = 7,
};

/// Philox 4x32. Streams with different keys are independent, so none is ever shared.
class Random {
 public:
  Random(std::uint64_t seed, Purpose purpose, std::uint32_t generation = 0, std::uint32_t slot = 0)
      : seed_(seed), counter_{0, static_cast<std::uint32_t>(purpose), generation, slot} {}

  std::uint32_t next() {
    if (used_ == block_.size()) refill();
    return block_[used_++];
  }

  std::uint64_t next64() {
    const std::uint64_t high = next();
    return high << 32 | next();
  }

  /// From 0 to `bound` - 1, biased by under `bound` / 2^32. `bound` is from 1 to 2^32.
  std::uint32_t below(std::size_t bound) {
    return static_cast<std::uint32_t>(next() * static_cast<std::uint64_t>(bound) >> 32);
  }

  /// In [0, 1).
  double unit() { return next() * 0x1p-32; }
  bool chance(double probability) { return unit() < probability; }

  /// One element of a container that is not empty.
  template <typename Container>
  decltype(auto) pick(Container& container) {
    return container[below(std::size(container))];
  }

 private:
  void refill();

  std::uint64_t seed_;
  std::array<std::uint32_t, 4> counter_;
  std::array<std::uint32_t, 4> block_{};
  std::size_t used_ = block_.size();
};

}  // namespace evochart::sim
