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

constexpr std::uint32_t most_listed_episodes = 1'000'000;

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

std::string episodes_table(const std::vector<evolve::Tally>& each, const sim::Palette& palette) {
  std::vector<Row> rows = {evolve::measure_names(palette)};
  rows.front().insert(rows.front().begin(), "episode");
  for (const evolve::Tally& results : each) {
    Row row = {std::to_string(rows.size() - 1)};
    for (std::size_t measure = 0; measure < results.totals.size(); ++measure)
      row.push_back(fmt::format("{}", results.mean(measure, palette)));
    rows.push_back(std::move(row));
  }
  return tabulate(rows, 0) + "\n";
}

Json episodes_json(const std::vector<evolve::Tally>& each, const sim::Palette& palette) {
  Json list = Json::array();
  for (const evolve::Tally& results : each) {
    Json metrics = Json::object();
    for (std::size_t measure = 1; const sim::Metric& metric : palette.metrics)
      metrics[metric.name] = results.mean(measure++, palette);
    list.push_back({{"episode", list.size()},
                    {"score", results.mean(0, palette)},
                    {"metrics", std::move(metrics)}});
  }
  return list;
}

void perform_score(const Arguments& arguments, Worlds worlds) {
  const evolve::Resources resources = claim_resources(arguments);
  const auto episodes = arguments.number("--episodes", 1, evolve::max_test_episodes);
  const auto seed = arguments.seed();
  Subject subject = open_subject(*arguments.text("SOURCE"), arguments);
  const Setup setup = setup_to_play(subject, arguments, worlds);
  const evolve::Options& options = setup.options;
  std::uint32_t usual = options.test_episodes;
  // As many as the run's own tests had, so that the two agree.
  if (subject.run && options.adapting.test_episodes) {
    if (const auto results = evolve::stored_results(*subject.run))
      usual = results->contenders.front().test.episodes;
  }
  subject.run.reset();
  const auto count = static_cast<std::uint32_t>(episodes.value_or(usual));
  const bool lists = arguments.flag("--each");
  if (lists && count > most_listed_episodes) {
    throw InputError({"--each"}, fmt::format("at most {} episodes can be listed; lower --episodes",
                                             most_listed_episodes));
  }

  std::vector<evolve::Tally> each;
  const evolve::OnEpisode keep = [&](std::uint32_t /*number*/, const evolve::Tally& results) {
    each.push_back(results);
  };
  const evolve::Assessment assessment =
      evolve::assess(sim::adopt(setup.palette(), subject.chart), *setup.world, count,
                     seed.value_or(options.test_seed), options.engine,
                     LongStep("scoring on " + counted(count, "episode")).counting(resources),
                     options.objective, lists ? keep : nullptr);
  const sim::Palette& palette = setup.world->palette();
  if (!arguments.json)
    return print((lists ? episodes_table(each, palette) : "") +
                 assessment_text(assessment, *setup.world));
  Json result = assessment_json(assessment);
  if (lists) result["each"] = episodes_json(each, palette);
  print_json(result);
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
                         {"--each", "", "Also list each episode's score and metrics"},
                         threads_parameter(),
                         set_parameter(),
                         trust_parameter()},
          .details = R"(Charts scored with the same seed in the same world play the same episodes.
'evochart replay --episode N' shows one of those that --each lists.

Examples:
  evochart score runs/chase-1
  evochart score runs/chase-1 --set world.maps=keep.txt --episodes 50000
  evochart score configs/charts/bob.chart --config configs/chase.toml)",
          .perform = perform_score};
}

}  // namespace evochart::app
