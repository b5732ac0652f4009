// How much of a chart ran in recorded episodes, over all the agents that ran it.
#pragma once

#include <cstdint>
#include <vector>

#include "hsm/chart.hpp"
#include "sim/replay/agents.hpp"

namespace evochart::sim {

struct Usage {
  std::uint32_t episodes = 0;
  /// By state: the ticks that ended with it active, or 1 if it was only passed through.
  std::vector<std::uint64_t> ticks;
  /// By transition.
  std::vector<std::uint64_t> firings;
};

/// Takes one recording at a time, as each may be large. The chart must outlive it.
class UsageCount {
 public:
  explicit UsageCount(const hsm::Chart& chart);

  void add(const Recording& recording);
  Usage finish() &&;

 private:
  void add_life(const Life& life);
  void pass_through(hsm::StateId id);
  void pass_into(hsm::StateId id);

  const hsm::Chart& chart_;
  Usage usage_;
  // The last tick that each state was counted for: regions share their ancestors.
  std::vector<std::uint64_t> counted_at_;
  std::uint64_t tick_ = 0;
};

}  // namespace evochart::sim
