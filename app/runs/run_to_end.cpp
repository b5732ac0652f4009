#include "app/runs/run_to_end.hpp"

#include <chrono>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cluster/cluster.hpp"
#include "app/long_step.hpp"
#include "app/runs/advice.hpp"
#include "app/runs/champion.hpp"
#include "app/runs/plain_files.hpp"
#include "app/runs/progress.hpp"
#include "app/runs/summary.hpp"
#include "app/text.hpp"
#include "app/trust.hpp"
#include "app/view/exhibits.hpp"
#include "app/view/report.hpp"

namespace evochart::app {
namespace {

void announce(const evolve::RunFile& run, const Setup& setup) {
  const evolve::Options& options = setup.options;
  if (run.generations() >= options.stop.generations) return;
  log_info(fmt::format("{}: generations {} to {}, with {} playing {} each, seed {}",
                       run.folder().string(), run.generations(), options.stop.generations - 1,
                       counted(options.population, "chart"), counted(options.episodes, "episode"),
                       options.seed));
  for (const std::string& line : setup.world->describe()) log_info(line);
  if (setup.world->deterministic()) log_info("this world is deterministic: one episode is enough");
}

Outcome search(evolve::RunFile& run, const Setup& setup, const evolve::Resources& resources) {
  const auto began = std::chrono::steady_clock::now();
  ProgressDisplay display(setup.options.stop);
  PlainFileFollower files(run);
  const evolve::Stop stop =
      evolve_on_all_ranks(run, setup, resources, [&](const evolve::Progress& progress) {
        display.update(progress);
        files.update(progress);
      });
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  return {.stop = stop, .seconds = taken.count()};
}

void crown_and_compare(evolve::RunFile& run, const Setup& setup, const evolve::Resources& resources,
                       Outcome& outcome) {
  const evolve::Pruned pruned =
      settle_champion(run, setup, LongStep("pruning the champion").counting(resources));
  outcome.unsimplified_validation = pruned.before;
  LongStep step("scoring the champion and the baselines");
  outcome.unsimplified = test_chart(evolved_champion(run, setup), setup, step.counting(resources));
  outcome.contenders =
      evolve::compare(pruned.chart, *setup.world, setup.options, step.counting(resources));
}

// The run is safe by now, and `view --html` can make the report at any time.
void leave_report(evolve::RunFile& run, const Setup& setup, const Outcome& outcome,
                  const evolve::Resources& resources) {
  try {
    const LongStep step("making the report");
    // A program may take minutes over a replay, and nothing can call that off.
    std::optional<platform::ExitOnInterrupt> exit;
    if (starts_program(setup.settings)) exit.emplace();
    const std::uint64_t evaluations = run.generation(run.generations() - 1).evaluations;
    RunView view = view_of_finished_run(run.folder(), setup, outcome.contenders, outcome.roster,
                                        effort_after(evaluations * setup.options.episodes));
    // The scores first, lest the program fail at drawing.
    store_exhibits(run, view);
    choose_sample(view);
    std::string page = report_page({view}, resources);
    store_exhibits(run, view);
    write_report(run, std::move(page));
  } catch (const evolve::Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    log_warning(fmt::format("the run is saved, but not its report: {}", error.what()));
  }
}

}  // namespace

void conclude(evolve::RunFile& run, const Setup& setup, const evolve::Resources& resources,
              Outcome& outcome) {
  crown_and_compare(run, setup, resources, outcome);
  if (setup.options.roster) {
    outcome.roster =
        score_holders(read_holders(run), setup, LongStep("scoring the roster").counting(resources));
  }
  leave_report(run, setup, outcome, resources);
}

void run_to_end(evolve::RunFile& run, const Setup& setup, const evolve::Resources& resources,
                bool as_json) {
  write_plain_files(run);
  store_palette(run, setup);
  announce(run, setup);
  Outcome outcome;
  try {
    outcome = search(run, setup, resources);
    write_plain_files(run);
    if (outcome.stop == evolve::Stop::interrupt) throw evolve::Interrupted();
    conclude(run, setup, resources, outcome);
  } catch (const evolve::Interrupted& cause) {
    outcome.contenders.clear();
    outcome.stop = evolve::Stop::interrupt;
    tell_how_to_go_on(run, setup.settings, cause);
    if (as_json) print_json(summary_json(run, outcome));
    throw;
  } catch (const std::exception& cause) {
    try {
      write_plain_files(run);
    } catch (const std::exception& also) {
      log_warning(also.what());
    }
    tell_how_to_go_on(run, setup.settings, cause);
    throw;
  }
  if (as_json) return print_json(summary_json(run, outcome));
  print(summary_text(run, outcome, setup.options.stop));
}

}  // namespace evochart::app
