// `evochart history`: one row for each generation of a run.
#include "evolve/results/history.hpp"

#include <nlohmann/json.hpp>

#include "app/commands/command.hpp"
#include "app/runs/folder.hpp"
#include "app/text.hpp"

namespace evochart::app {
namespace {

void perform_history(const Arguments& arguments, Worlds /*worlds*/) {
  const std::vector<evolve::Generation> history =
      read_run(run_folder(*arguments.text("DIR"))).history();
  if (arguments.json) return print_json(evolve::history_json(history));
  print(tabulate(evolve::history_cells(history, true), 0));
}

}  // namespace

Command history_command() {
  return {.name = "history",
          .summary = "List a run's generations",
          .parameters = {{"DIR", "", "The run's folder; the run may still be going", Count::one}},
          .details = R"(Columns:
  best, mean            training scores after the size penalty; the episodes are
                        fresh each generation, so best may fall
  states, transitions   the size of the generation's best chart
  training, validation  its scores without the penalty
  champion              the generation whose best chart has done best on validation
  evaluations           charts submitted for scoring so far
  fingerprint           a hash of the population and its scores
  ticks                 the world's ticks so far, in training and validation

Examples:
  evochart history runs/chase-1
  evochart history runs/chase-1 --json)",
          .perform = perform_history};
}

}  // namespace evochart::app
