// `evochart run`: starts a run from a config.
#include "app/commands/command.hpp"
#include "app/long_step.hpp"
#include "app/runs/edits.hpp"
#include "app/runs/folder.hpp"
#include "app/runs/run_to_end.hpp"

namespace evochart::app {
namespace {

void perform_run(const Arguments& arguments, Worlds worlds) {
  const std::string config = *arguments.text("CONFIG");
  const std::optional<std::string> out = arguments.text("--out");
  const evolve::Resources resources = claim_resources(arguments);
  std::string bytes;
  const Setup setup = abandonable(setting_up, [&] {
    bytes = hsm::read_file(config);
    return set_up(read_config(bytes, config, worlds, search_overrides(arguments)), worlds);
  });
  evolve::Recipe recipe = recipe_for(setup);
  remember_source(recipe, config, bytes);
  if (*resources.interrupt) throw evolve::Interrupted();

  // All input has been checked by now, so none that is bad leaves a folder behind.
  const std::filesystem::path folder =
      out ? std::filesystem::path(*out)
          : claim_fresh_folder(std::filesystem::path(config).stem().string());
  evolve::RunFile run = evolve::RunFile::create(folder, recipe);
  run_to_end(run, setup, resources, arguments.json);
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
