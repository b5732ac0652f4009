// What `run` and `resume` say when they stop, for people and as JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/console.hpp"
#include "app/runs/roster.hpp"
#include "evolve/run/stepper.hpp"

namespace evochart::app {

struct Outcome {
  evolve::Stop stop = evolve::Stop::generations;
  /// Spent on the search by this command.
  double seconds = 0;
  /// As evolve::compare() gives them. Empty after an interruption.
  std::vector<evolve::Contender> contenders;
  /// Nothing after an interruption, or if the config asks for none.
  std::optional<Roster> roster;
  /// The champion as it evolved, on the same test episodes.
  std::optional<evolve::Assessment> unsimplified;
  std::optional<double> unsimplified_validation;
};

/// A contender's role, for people.
std::string role_label(const std::string& role);

/// [low, high], or null.
Json interval_json(const std::optional<evolve::Interval>& interval);
Json assessment_json(const evolve::Assessment& assessment);
Json summary_json(const evolve::RunFile& run, const Outcome& outcome);

/// For a run that was not interrupted.
std::string summary_text(const evolve::RunFile& run, const Outcome& outcome,
                         const evolve::StoppingRules& rules);

}  // namespace evochart::app
