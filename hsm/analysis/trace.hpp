// Plays a list of events and waits on a chart, and tells by name what each one did.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/program.hpp"

namespace evochart::hsm {

/// An event, a new value for a sense, or with neither name a wait.
struct TraceStep {
  std::string event;
  Tick ticks = 0;
  std::string sense = {};
  double value = 0;
};

/// Takes an event's name or "+N". Throws InputError for anything else.
TraceStep parse_step(std::string_view text);

/// Also takes "SENSE=VALUE", if the chart has senses and no event of that very name.
TraceStep parse_step(std::string_view text, const Chart& chart);

/// As parse_step() takes it.
std::string write_step(const TraceStep& step);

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
  /// By activity and name, for those of `activities` that have any.
  std::map<std::string, std::map<std::string, double>> arguments = {};

  friend bool operator==(const TraceEntry&, const TraceEntry&) = default;
};

/// A guard that is not listed is false. Names that the chart lacks are not looked at.
using GuardValues = std::map<std::string, bool>;

/// A trace that records more transitions, states and actions than this is refused.
inline constexpr std::size_t max_trace_length = 2'000'000;
/// So is one that waits for more ticks than this in all, if each must be offered to `when` rules.
inline constexpr Tick max_offered_ticks = 10'000'000;

/// The start, then one entry a step. Senses start at 0. Throws InputError if the chart loops.
std::vector<TraceEntry> trace(const Program& program, std::span<const TraceStep> steps,
                              const GuardValues& guards = {});

}  // namespace evochart::hsm
