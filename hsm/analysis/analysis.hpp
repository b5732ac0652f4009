// Finds the states that a chart can never enter and the transitions that can never fire.
//
// Such parts are called dead. All that it reports is truly dead, provided that a host's guards and
// senses keep their values while one event's transitions are chosen. It does not follow the values
// of variables or named numbers, nor the order in which events may come, so a chart may have more
// dead parts than are found. A `when` rule that wins is alive, even if it then does nothing.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

struct DeadTransition {
  enum class Reason : std::uint8_t {
    unreachable_source,
    never_sent,   // neither the world nor the chart sends an event that it hears
    false_guard,  // its guard never holds while its source is active
    shadowed,     // whenever it could fire, `rival` or another such does instead
    outrun,       // `rival` always leaves its source first: an earlier timer, or an eventless one
    finished,     // the chart has ended whenever its source is active
  };

  TransitionId id = none;
  Reason reason = Reason::unreachable_source;
  TransitionId rival = none;
};

struct Analysis {
  /// Both are in order of id. A history state is unreachable if nothing that fires leads to it.
  std::vector<StateId> unreachable;
  std::vector<DeadTransition> dead;
  /// Whether every configuration was visited. If not, each state was judged on its own.
  bool exhaustive = false;
  /// What it took, as hsm/analysis/work.hpp counts it.
  std::uint64_t work = 0;
};

/// The events that may come from outside. If not given, any may.
using OutsideEvents = std::optional<std::vector<std::string>>;

struct AnalysisOptions {
  OutsideEvents events;
  /// Bounds the visit to the configurations, in work as hsm/analysis/work.hpp counts it.
  std::uint64_t budget = 20'000'000;
};

Analysis analyse(const Chart& chart, const AnalysisOptions& options = {});

}  // namespace evochart::hsm
