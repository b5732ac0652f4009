// The exhaustive method of analyse(): runs the reference engine through every reachable
// configuration, and notes which states are entered and which transitions fire.
#pragma once

#include <optional>

#include "hsm/analysis/analysis.hpp"
#include "hsm/analysis/reach.hpp"

namespace evochart::hsm {

/// The events that a chart may receive: those from outside, and those found so far that it raises
/// or sends to itself.
class PossibleEvents {
 public:
  PossibleEvents(Chart chart, const AnalysisOptions& options);

  /// Also adds the sequences that can now be completed.
  void add(EventId event);
  /// Adds what the action itself raises or sends, if anything.
  void add(const Action& action);

  /// In the order they were added.
  const std::vector<EventId>& all() const { return all_; }
  /// Whether a transition on events hears one of them.
  bool reach(const Transition& transition) const;

 private:
  Chart chart_;
  std::vector<EventId> all_;
  Flags added_;
  Flags heard_;  // by descriptor
};

/// `outrun_by` holds, for each timer, a transition that always leaves the timer's state before it
/// is due, or `none`. Returns nothing if the budget runs out.
std::optional<Analysis> explore(const Chart& chart, const AnalysisOptions& options,
                                std::span<const TransitionId> outrun_by);

}  // namespace evochart::hsm
