// Plays a list of events and waits on a chart, and tells by name what each one did.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/program.hpp"

namespace evochart::hsm {

/// An event, or, where `event` is empty, a wait.
struct TraceStep {
  std::string event;
  Tick ticks = 0;
};

/// Takes an event's name or "+N". Throws InputError for anything else.
TraceStep parse_step(std::string_view text);

struct TraceEntry {
  /// The step as parse_step takes it. Empty for the start.
  std::string input;
  /// The active leaf states, in document order.
  std::vector<std::string> active;
  /// These three are in the order they happened. `actions` are the host's alone.
  std::vector<std::string> exited;
  std::vector<std::string> entered;
  std::vector<std::string> actions;
  /// One for each channel that has one, the main channel first.
  std::vector<std::string> activities;
  /// In the order of the chart's variables.
  std::vector<std::int64_t> variables;

  friend bool operator==(const TraceEntry&, const TraceEntry&) = default;
};

/// A guard that is not listed is false. Names that the chart lacks are not looked at.
using GuardValues = std::map<std::string, bool>;

/// A trace that records more transitions, states and actions than this is refused.
inline constexpr std::size_t max_trace_length = 2'000'000;

/// The start, then one entry a step. Throws InputError if the chart loops.
std::vector<TraceEntry> trace(const Program& program, std::span<const TraceStep> steps,
                              const GuardValues& guards = {});

}  // namespace evochart::hsm
