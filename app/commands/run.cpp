// `evochart run` and `evochart tune`: start a run from a config.
#include <utility>

#include <fmt/format.h>

#include "app/commands/command.hpp"
#include "app/runs/folder.hpp"
#include "app/runs/run_to_end.hpp"
#include "evolve/options/editions.hpp"
#include "evolve/run/trust.hpp"
#include "sim/quoting.hpp"

namespace evochart::app {
namespace {

// `name` is that of the folder, if none is given.
void start_and_finish(const evolve::CheckedConfig& checked, const std::string& name,
                      const Arguments& arguments, const evolve::Host& host) {
  // All input has been checked by now, so none that is bad leaves a folder behind.
  const std::optional<std::string> out = arguments.text("--out");
  const std::filesystem::path folder = out ? std::filesystem::path(*out) : claim_fresh_folder(name);
  run_to_end(evolve::start_run(checked, folder, host), arguments.json);
}

void perform_run(const Arguments& arguments, Worlds worlds) {
  const std::string config = *arguments.text("CONFIG");
  const evolve::Host host = command_host(claim_resources(arguments));
  const evolve::CheckedConfig checked =
      evolve::check_config(config, {}, worlds, search_overrides(arguments), host);
  const std::int64_t edition = checked.setup->settings.integer(evolve::edition_key);
  if (const std::size_t newest = evolve::editions().size(); std::cmp_less(edition, newest)) {
    log_info(fmt::format(
        "this config has the defaults of edition {}; put `edition = {}` at its top for the newest",
        edition, newest));
  }
  start_and_finish(checked, std::filesystem::path(config).stem().string(), arguments, host);
}

void perform_tune(const Arguments& arguments, Worlds worlds) {
  const std::string chart = *arguments.text("CHART");
  const std::optional<std::string> config = arguments.text("--config");
  if (!config) throw InputError("tune needs the world to play in; add --config CONFIG");
  Overrides overrides = search_overrides(arguments);
  overrides.push_back({"evolution.start", sim::toml_list({&chart, 1}), evolve::tuning_origin});
  overrides.push_back({"evolution.only_numbers", "true", evolve::tuning_origin});
  const evolve::Host host = command_host(claim_resources(arguments));
  start_and_finish(evolve::check_config(*config, {}, worlds, overrides, host),
                   std::filesystem::path(chart).stem().string() + "-tuned", arguments, host);
}

std::vector<Parameter> with_run_options(std::vector<Parameter> parameters) {
  parameters.insert(
      parameters.end(),
      {Parameter{"--out", "DIR", "A new or empty folder (default: a fresh one in runs/)"},
       Parameter{"--seed", "N", "Short for --set seed=N"}, generations_parameter(),
       threads_parameter(), set_parameter(), trust_parameter()});
  return parameters;
}

}  // namespace

Command tune_command() {
  return {.name = "tune",
          .summary = "Improve a chart's numbers, and change nothing else",
          .parameters = with_run_options({Parameter{"CHART", "", "A chart file", Count::one},
                                          Parameter{"--config", "CONFIG", "The world to play in"}}),
          .details =
              R"(Tunes the named numbers within their ranges. With none, it tunes every threshold,
delay and argument, from half to double its value. CHART itself is not changed:
the tuned chart, with its comments, is best.chart in the run's folder.

Examples:
  evochart tune configs/charts/ambush.chart --config configs/chase.toml
  evochart tune configs/charts/ambush.chart --config configs/chase.toml \
      --set objective.targets.catch_rate=0.3 --out runs/easy)",
          .perform = perform_tune,
          .searches = true};
}

Command run_command() {
  return {.name = "run",
          .summary = "Evolve charts from a config",
          .parameters = with_run_options({Parameter{"CONFIG", "", "A TOML file", Count::one}}),
          .details = R"(Ends with the champion, and its test score beside the baselines.
Ctrl-C stops cleanly, and 'evochart resume' goes on from there.

Examples:
  evochart run configs/chase.toml
  evochart run configs/chase.toml --seed 7 --out runs/seven
  evochart run configs/chase.toml --set world.maps=[keep.txt,yard.txt])",
          .perform = perform_run,
          .searches = true};
}

}  // namespace evochart::app
