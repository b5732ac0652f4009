// What `run` and `resume` say when they stop, for people and as JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/console.hpp"
#include "app/results/assessment.hpp"
#include "app/runs/roster.hpp"
#include "evolve/run/parts.hpp"

namespace evochart::app {

struct Outcome {
  evolve::Stop stop = evolve::Stop::generations;
  /// Spent on the search by this command.
  double seconds = 0;
  /// Empty after an interruption.
  evolve::FullResults results;
};

Json summary_json(const evolve::RunParts& parts, const Outcome& outcome);

/// For a run that was not interrupted.
std::string summary_text(const evolve::RunFile& run, const Outcome& outcome,
                         const evolve::Options& options);

}  // namespace evochart::app
