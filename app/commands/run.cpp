// `evochart run`: starts a run from a config.
#include <utility>

#include <fmt/format.h>

#include "app/commands/command.hpp"
#include "app/runs/folder.hpp"
#include "app/runs/run_to_end.hpp"
#include "evolve/options/editions.hpp"

namespace evochart::app {
namespace {

void perform_run(const Arguments& arguments, Worlds worlds) {
  const std::string config = *arguments.text("CONFIG");
  const std::optional<std::string> out = arguments.text("--out");
  const evolve::Host host = command_host(claim_resources(arguments));
  const evolve::CheckedConfig checked =
      evolve::check_config(config, {}, worlds, search_overrides(arguments), host);
  const std::int64_t edition = checked.setup->settings.integer(evolve::edition_key);
  if (const std::size_t newest = evolve::editions().size(); std::cmp_less(edition, newest)) {
    log_info(fmt::format(
        "this config has the defaults of edition {}; put `edition = {}` at its top for the newest",
        edition, newest));
  }

  // All input has been checked by now, so none that is bad leaves a folder behind.
  const std::filesystem::path folder =
      out ? std::filesystem::path(*out)
          : claim_fresh_folder(std::filesystem::path(config).stem().string());
  run_to_end(evolve::start_run(checked, folder, host), arguments.json);
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .summary = "Evolve charts from a config",
          .parameters = {{"CONFIG", "", "A TOML file", Count::one},
                         {"--out", "DIR", "A new or empty folder (default: a fresh one in runs/)"},
                         {"--seed", "N", "Short for --set seed=N"},
                         generations_parameter(),
                         threads_parameter(),
                         set_parameter(),
                         trust_parameter()},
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
