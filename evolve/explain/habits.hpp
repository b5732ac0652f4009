// What really happens in each state of a chart, counted in recorded episodes.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "hsm/chart.hpp"
#include "sim/replay/agents.hpp"

namespace evochart::evolve {

/// How often each transition did something.
using Counts = std::map<hsm::TransitionId, std::uint64_t>;

/// A *visit* lasts from coming into a state to leaving it for another, and has at least one frame.
struct Habit {
  std::uint64_t ticks = 0;
  /// The sum, over the episodes, of its share of each one's ticks.
  double shares = 0;
  /// The visits that began with the episode, and those that ended with it.
  std::uint64_t starts = 0;
  std::uint64_t ends = 0;
  /// The visits that began in the same tick as the one before ended.
  std::uint64_t returns = 0;
  /// The ticks of each visit.
  std::vector<std::uint32_t> stays;
  /// What began and ended the other visits.
  Counts ways_in;
  Counts ways_out;
  /// What called an action during a visit, and did not end it.
  Counts reactions;
  /// What led here in a tick that ended elsewhere, and what did so during a visit.
  Counts passes;
  Counts restarts;
  /// The ticks on which each activity ran.
  std::map<std::string, std::uint64_t> running;
};

/// Takes one recording at a time. The chart must outlive it.
class Habits {
 public:
  explicit Habits(const hsm::Chart& chart) : chart_(chart), habits_(chart.states().size()) {}

  void add(const sim::Recording& recording);

  const Habit& of(hsm::StateId id) const { return habits_[id]; }
  std::uint64_t ticks() const { return habits_[hsm::root].ticks; }

 private:
  void add_life(const sim::Life& life);
  void add_tick(hsm::StateId id, const sim::Frame& frame, bool was_active, bool is_active);

  const hsm::Chart& chart_;
  std::vector<Habit> habits_;
};

}  // namespace evochart::evolve
