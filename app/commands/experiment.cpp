// `evochart experiment`: runs a grid of settings over many seeds, and compares the groups.
#include <nlohmann/json.hpp>

#include "app/commands/command.hpp"
#include "app/experiments/results.hpp"
#include "app/experiments/trials.hpp"
#include "app/long_step.hpp"
#include "app/runs/folder.hpp"
#include "evolve/store/folder_lock.hpp"

namespace evochart::app {
namespace {

void perform_experiment(const Arguments& arguments, Worlds worlds) {
  const evolve::Resources resources = claim_resources(arguments);
  const ExperimentPlan plan =
      abandonable(setting_up, [&] { return read_experiment_plan(arguments, worlds); });
  check_experiment_folder(plan, worlds);
  if (*resources.interrupt) throw evolve::Interrupted();

  make_folder(plan.folder);
  const evolve::FolderLock lock(plan.folder);
  try {
    run_trials(plan, worlds, resources);
  } catch (const evolve::Interrupted&) {
    log_info("Interrupted, with every run saved. The same command goes on from here.");
    throw;
  }
  const Json summary =
      abandonable("writing the results", [&] { return write_experiment_results(plan); });
  if (arguments.json) return print_json(summary);
  print(experiment_summary_text(summary));
}

}  // namespace

Command experiment_command() {
  return {
      .name = "experiment",
      .summary = "Compare settings over many seeds",
      .parameters = {{"CONFIG", "", "A TOML file", Count::one},
                     {"--seeds", "LIST", "A range or a list: 1..30, or 1,2,7..9"},
                     {"--vary", "KEY=A,B", "Try each value; repeat it for a grid", Count::any},
                     {"--out", "DIR", "The experiment's folder (default: runs/NAME-experiment)"},
                     generations_parameter(),
                     threads_parameter(),
                     set_parameter(),
                     trust_parameter()},
      .details =
          R"(Prints each group's medians and the differences between groups, seed by seed.
Writes runs.csv, curves.csv, differences.csv and experiment.html.
Started again, it skips finished runs and resumes the others.

In --vary, a+b sets several keys of one table alike, NAME: before them names the column,
and the value 'unchanged' leaves them as the config has them.

Examples:
  evochart experiment configs/chase.toml --seeds 1..30 --vary evolution.flat=false,true
  evochart experiment configs/chase.toml --seeds 1..30 --out runs/regions \
      --vary regions:evolution.weights.add_region+remove_region=0,unchanged)",
      .perform = perform_experiment,
      .searches = true};
}

}  // namespace evochart::app
