// `evochart score`: plays one chart on test episodes.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/commands/command.hpp"
#include "app/commands/parts/subject.hpp"
#include "app/long_step.hpp"
#include "app/runs/summary.hpp"
#include "app/text.hpp"

namespace evochart::app {
namespace {

std::string assessment_text(const evolve::Assessment& assessment, const sim::World& world) {
  std::vector<Row> rows;
  rows.reserve(assessment.metrics.size() + 1);
  if (assessment.objective)
    rows.push_back({"objective", fmt::format("{:.4f}", *assessment.objective)});
  for (const auto& [name, mean] : assessment.metrics) {
    rows.push_back({"  " + name, fmt::format("{:.4f}", mean)});
  }
  std::string certainty = "too few episodes for an interval";
  if (world.deterministic()) {
    certainty = "exact, as this world is deterministic";
  } else if (const auto& ci95 = assessment.ci95) {
    certainty = fmt::format("95% interval {:.4f} to {:.4f}", ci95->low, ci95->high);
  }
  return fmt::format("score {:.4f} ({}) on {}\n{}", assessment.score, certainty,
                     counted(assessment.episodes, "test episode"), tabulate(rows, 1));
}

void perform_score(const Arguments& arguments, Worlds worlds) {
  const evolve::Resources resources = claim_resources(arguments);
  const auto episodes = arguments.number("--episodes", 1, evolve::max_test_episodes);
  const auto seed = arguments.seed();
  Subject subject = open_subject(*arguments.text("SOURCE"), arguments);
  const Setup setup = setup_to_play(subject, arguments, worlds);
  subject.run.reset();

  const evolve::Options& options = setup.options;
  const auto count = static_cast<std::uint32_t>(episodes.value_or(options.test_episodes));
  const evolve::Assessment assessment = evolve::assess(
      sim::adopt(setup.palette(), subject.chart), *setup.world, count,
      seed.value_or(options.test_seed), options.engine,
      LongStep("scoring on " + counted(count, "episode")).counting(resources), options.objective);
  if (arguments.json) return print_json(assessment_json(assessment));
  print(assessment_text(assessment, *setup.world));
}

}  // namespace

Command score_command() {
  return {.name = "score",
          .summary = "Play one chart on test episodes",
          .parameters = {{"SOURCE", "", "A run's folder, for its champion, or a chart file",
                          Count::one},
                         generation_parameter(),
                         simplified_parameter(),
                         cell_parameter(),
                         {"--config", "CONFIG",
                          "The world to play in (default: the run's own, or for "
                          "a chart file the default world)"},
                         {"--episodes", "N", "How many to play (default: scoring.test_episodes)"},
                         {"--seed", "N", "Picks the episodes (default: scoring.test_seed)"},
                         threads_parameter(),
                         set_parameter(),
                         trust_parameter()},
          .details = R"(Charts scored with the same seed in the same world play the same episodes.

Examples:
  evochart score runs/chase-1
  evochart score runs/chase-1 --set world.maps=keep.txt --episodes 50000
  evochart score configs/charts/bob.chart --config configs/chase.toml)",
          .perform = perform_score};
}

}  // namespace evochart::app
