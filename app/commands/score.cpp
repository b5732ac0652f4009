// `evochart score`: plays one chart on test episodes.

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/commands/command.hpp"
#include "app/commands/parts/subject.hpp"
#include "app/long_step.hpp"
#include "app/results/assessment.hpp"
#include "app/text.hpp"
#include "evolve/options/vary.hpp"
#include "evolve/results/replays.hpp"
#include "evolve/results/stored.hpp"
#include "evolve/run/trust.hpp"
#include "hsm/ascii.hpp"
#include "sim/external/program.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::app {
namespace {

constexpr std::uint32_t most_listed_episodes = 1'000'000;

struct Listed {
  std::uint32_t episode = 0;
  std::uint32_t scenario = 0;
  evolve::Tally results;
  /// What the world's program was given, if it has one.
  std::optional<std::uint64_t> seed;
};

// Scenarios count from 0, in the order of their table.
std::string episodes_table(const std::vector<Listed>& each, const sim::World& world) {
  const bool varies = !sim::scenarios_of(world).empty();
  std::vector<Row> rows = {evolve::measure_names(world.palette())};
  if (varies) rows.front().insert(rows.front().begin(), "combination");
  if (each.front().seed) rows.front().insert(rows.front().begin(), "seed");
  rows.front().insert(rows.front().begin(), "episode");
  for (const auto& [episode, scenario, results, seed] : each) {
    Row row = {std::to_string(episode)};
    if (seed) row.push_back(std::to_string(*seed));
    if (varies) row.push_back(std::to_string(scenario));
    for (std::size_t measure = 0; measure < results.totals.size(); ++measure)
      row.push_back(fmt::format("{}", results.mean(measure, world.palette())));
    rows.push_back(std::move(row));
  }
  return tabulate(rows, 0) + "\n";
}

Json episodes_json(const std::vector<Listed>& each, const sim::World& world) {
  const sim::Palette& palette = world.palette();
  Json list = Json::array();
  for (const auto& [episode, scenario, results, seed] : each) {
    Json metrics = Json::object();
    for (std::size_t measure = 1; const sim::Metric& metric : palette.metrics)
      metrics[metric.name] = results.mean(measure++, palette);
    list.push_back({{"episode", episode},
                    {"score", results.mean(0, palette)},
                    {"metrics", std::move(metrics)}});
    if (!sim::scenarios_of(world).empty()) list.back()["scenario"] = scenario;
    if (seed) list.back()["seed"] = *seed;
  }
  return list;
}

// Each `--set`, and then each `--vary`. Those take the place of the config's whole [vary].
Overrides scoring_overrides(const Arguments& arguments) {
  Overrides overrides = arguments.assignments();
  if (arguments.flag("--vary")) {
    overrides.insert(overrides.begin(), {std::string(evolve::vary_table), "[]", "--vary"});
  }
  for (const std::string& text : arguments.all("--vary")) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || hsm::trimmed(text.substr(equals + 1)).empty()) {
      throw InputError({"--vary"}, fmt::format("write key=a,b, not '{}'", text));
    }
    const std::string key(hsm::trimmed(text.substr(0, equals)));
    const std::string member = std::string(evolve::vary_prefix) + key;
    if (std::ranges::any_of(
            overrides, [&](const Override& one) { return one.key == key || one.key == member; })) {
      throw InputError({"--vary"},
                       fmt::format("{} is also set or varied by another option; remove one", key));
    }
    overrides.push_back({member, text.substr(equals + 1), "--vary"});
  }
  return overrides;
}

void perform_score(const Arguments& arguments, Worlds worlds) {
  const evolve::Resources resources = claim_resources(arguments);
  const auto episodes = arguments.number("--episodes", 1, evolve::max_test_episodes);
  const auto seed = arguments.seed();
  Subject subject = open_subject(*arguments.text("SOURCE"), arguments);
  const Setup setup = setup_to_play(subject, arguments, worlds, scoring_overrides(arguments));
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
  if (lists && count > most_listed_episodes / options.objective.scenarios) {
    throw InputError({"--each"}, fmt::format("at most {} episodes can be listed; lower --episodes",
                                             most_listed_episodes));
  }

  std::vector<Listed> each;
  const evolve::OnEpisode keep = [&](std::uint32_t number, std::uint32_t scenario,
                                     const evolve::Tally& results) {
    each.push_back({number, scenario, results});
    if (!evolve::starts_program(setup.settings)) return;
    const evolve::TestEpisode episode(*setup.world, seed.value_or(options.test_seed), number);
    each.back().seed = sim::external::seed_for_program(episode.seed, sim::Split::test);
  };
  const evolve::Assessment assessment =
      evolve::assess(sim::adopt(setup.palette(), subject.chart), *setup.world, count,
                     seed.value_or(options.test_seed), options.engine,
                     LongStep("scoring on " + counted(count, "episode")).counting(resources),
                     options.objective, lists ? keep : nullptr);
  std::ranges::stable_sort(each, {}, &Listed::episode);
  if (!arguments.json)
    return print((lists ? episodes_table(each, *setup.world) : "") +
                 assessment_text(assessment, setup.world->deterministic()));
  Json result = assessment_json(assessment);
  if (lists) result["each"] = episodes_json(each, *setup.world);
  print_json(result);
}

}  // namespace

Command score_command() {
  return {.name = "score",
          .summary = "Play one chart on test episodes",
          .parameters = {source_parameter(),
                         generation_parameter(),
                         simplified_parameter(),
                         cell_parameter(),
                         {"--config", "CONFIG",
                          "The world to play in (default: the run's own, or for "
                          "a chart file the default world)"},
                         {"--episodes", "N", "How many to play (default: scoring.test_episodes)"},
                         {"--seed", "N", "Picks the episodes (default: scoring.test_seed)"},
                         {"--each", "", "Also list each episode's score and metrics"},
                         {"--vary", "KEY=A,B",
                          "Score it under each value of a world's key; repeat it for a grid",
                          Count::any},
                         threads_parameter(),
                         set_parameter(),
                         trust_parameter()},
          .details = R"(Charts scored with the same seed in the same world play the same episodes.
'evochart replay --episode N' shows one of those that --each lists.
Every combination of --vary plays them all. It replaces the config's [vary].

Examples:
  evochart score runs/chase-1
  evochart score runs/chase-1 --set world.maps=keep.txt --episodes 50000
  evochart score runs/chase-1 --vary world.bob.crouch_seen_steps=3,4,5
  evochart score configs/charts/bob.chart --config configs/chase.toml)",
          .perform = perform_score};
}

}  // namespace evochart::app
