// The charts that exports are tried on, each with steps to play and the trace that we give.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hsm/analysis/trace.hpp"
#include "tests/hsm/random_charts.hpp"

namespace evochart::exports {

struct Case {
  /// Says where the chart came from, with its seed: "evolved-12".
  std::string name;
  hsm::Chart chart;
  std::vector<hsm::TraceStep> steps;
  /// Holds every guard of the chart.
  hsm::GuardValues guards;
  std::vector<hsm::TraceEntry> expected;
};

using Cases = std::vector<Case>;

/// Draws steps and guard values. Nothing if the chart loops on them, or its trace is very long.
std::optional<Case> random_case(std::string name, const hsm::Chart& chart, std::uint64_t seed);

/// A chart in our notation, with steps as `evochart trace` takes them. Other guards are false.
Case written_case(std::string name, std::string_view notation,
                  const std::vector<std::string>& steps, hsm::GuardValues guards = {});

/// Guards in arithmetic, orderings and assignments. Each driver's hosts answer with numbers,
/// objects and nulls as well as booleans, by the guard's place, and here there are enough guards
/// for all.
Cases guard_number_cases();

/// Every chart in configs/charts.
Cases shipped_cases();

/// Exactly `count`, named after `mix` and their seeds.
Cases random_cases(const std::string& mix, const hsm::RandomChartOptions& options,
                   std::size_t count);

/// Links in chains of mutations on the chase's palette.
Cases evolved_cases(std::size_t count);

/// The shipped charts and the guards as numbers, then `each` evolved ones and `each` of every
/// random mix: "plain" (a tree with guards, actions and timers), "regions" (with parallel, history
/// and final states), "data" (a tree with variables, branches, raise and send), "all", "sequences"
/// (regions, with declared sequences) and "hostile" (all, with odd names).
Cases corpus(std::size_t each);

}  // namespace evochart::exports
