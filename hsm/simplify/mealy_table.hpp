// Answers simplify()'s questions from one small table, for the charts that are Mealy machines.
//
// In such a chart, one leaf is active, only events trigger transitions, and only transitions act.
// So the transition that each leaf takes on each event tells all of its behaviour, and no engine
// has to step it. The answers are those of analyse(), behaviour_classes() and prove_equivalent().
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hsm/analysis/analysis.hpp"

namespace evochart::hsm {

class MealyTable {
 public:
  /// Nothing for any other chart, or for one so large that its work would have to be counted.
  /// `events` are as events_to_try() gives them for this chart, or for one that it was cut from.
  static std::optional<MealyTable> of(const Chart& chart, std::span<const std::string> events);

  /// Tells no reasons.
  Analysis dead_parts() const;
  std::vector<std::vector<std::uint64_t>> behaviour_classes() const;
  /// Both must be for the same events.
  bool behaves_as(const MealyTable& other) const;

 private:
  struct Step {
    /// `none` if the event is ignored.
    TransitionId transition = none;
    /// The row of the leaf that follows.
    std::uint32_t next = 0;
  };

  MealyTable(Chart chart, std::span<const std::string> events);

  const Step& step(std::size_t row, std::size_t event) const {
    return steps_[row * events_ + event];
  }
  std::span<const Action> actions_of(const Step& taken) const;

  Chart chart_;
  std::size_t events_;
  /// By row: the leaves that can be reached, starting with the first.
  std::vector<StateId> leaves_;
  std::vector<Step> steps_;
};

}  // namespace evochart::hsm
