#include "app/runs/run_to_end.hpp"

#include <chrono>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/cluster/cluster.hpp"
#include "app/long_step.hpp"
#include "app/runs/advice.hpp"
#include "app/runs/plan_text.hpp"
#include "app/runs/progress.hpp"
#include "app/runs/summary.hpp"
#include "app/runs/try_out.hpp"
#include "app/text.hpp"
#include "app/view/report.hpp"
#include "evolve/run/trust.hpp"
#include "sim/godot/godot.hpp"

namespace evochart::app {
namespace {

void announce(const evolve::RunFile& run, const Setup& setup) {
  const evolve::Options& options = setup.options;
  if (run.generations() >= options.stop.generations) return;
  const std::string span =
      options.stop.generations == evolve::StoppingRules::endless
          ? fmt::format("from generation {}", run.generations())
          : fmt::format("generations {} to {}", run.generations(), options.stop.generations - 1);
  log_info(fmt::format("{}: {}{}, with {} playing {} each, seed {}", run.folder().string(), span,
                       budget_text(options.stop), charts_text(options), episodes_text(options),
                       options.seed));
  for (const std::string& line : setup.world->describe()) log_info(line);
  for (const std::string& line : goal_lines(setup)) log_info(line);
  if (!setup.world->deterministic()) return;
  log_info(fmt::format("this world is deterministic: one episode is enough{}",
                       options.objective.scenarios > 1 ? " for each combination" : ""));
}

// The run is safe by now, and `view --html` can make the report at any time.
void leave_report(evolve::RunParts& run) {
  try {
    const LongStep step("making the report");
    // A program may take minutes over a replay, and nothing can call that off.
    std::optional<platform::ExitOnInterrupt> exit;
    if (evolve::starts_program(run.setup->settings)) exit.emplace();
    write_report(run);
  } catch (const evolve::Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    log_warning(fmt::format("the run is saved, but not its report: {}", error.what()));
  }
}

struct ShownTask {
  ShownTask(const std::string& doing, evolve::Resources* resources) : step(doing) {
    if (resources != nullptr) {
      *resources = step.counting(*resources);
    } else {
      exit.emplace();
    }
  }

  std::optional<platform::ExitOnInterrupt> exit;
  LongStep step;
};

}  // namespace

evolve::Host command_host(const evolve::Resources& resources) {
  evolve::Host host;
  host.resources = resources;
  host.begin_task = [](const std::string& doing, evolve::Resources* counted_in) {
    return std::make_shared<ShownTask>(doing, counted_in);
  };
  host.command_for = advised_command;
  host.on_failure = tell_how_to_go_on;
  return host;
}

void search_with_progress(evolve::Run& run, Outcome& outcome) {
  const auto began = std::chrono::steady_clock::now();
  ProgressDisplay display(evolve::RunParts::of(run).setup->options.stop);
  evolve::Resources& resources = evolve::RunParts::of(run).host.resources;
  const evolve::Resources uncounted = std::exchange(resources, display.counting(resources));
  try {
    outcome.stop = search_on_all_ranks(
        run, [&](const evolve::Progress& progress) { display.update(progress); });
  } catch (...) {
    resources = uncounted;
    throw;
  }
  resources = uncounted;
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  outcome.seconds = taken.count();
}

evolve::FullResults finish_with_report(evolve::Run& run) {
  evolve::FullResults results = evolve::RunParts::of(run).finish();
  leave_report(evolve::RunParts::of(run));
  return results;
}

void run_to_end(evolve::Run run, bool as_json) {
  const evolve::RunParts& parts = evolve::RunParts::of(run);
  announce(parts.file, *parts.setup);
  Outcome outcome;
  try {
    // A game that was not written for evochart often has luck that no seed decides.
    if (parts.file.generations() == 0 && sim::godot_game_in(*parts.setup->world) != nullptr) {
      abandonable("trying out the game", [&] { return try_out(*parts.setup, *parts.setup); });
    }
    search_with_progress(run, outcome);
    if (outcome.stop == evolve::Stop::interrupt) throw evolve::Interrupted();
    if (parts.file.generations() > 0) outcome.results = finish_with_report(run);
  } catch (const evolve::Interrupted& cause) {
    outcome.stop = evolve::Stop::interrupt;
    tell_how_to_go_on(parts.file, parts.setup->settings, cause);
    if (as_json) print_json(summary_json(parts, outcome));
    throw;
  } catch (const std::exception& cause) {
    tell_how_to_go_on(parts.file, parts.setup->settings, cause);
    throw;
  }
  if (parts.file.generations() == 0) {
    log_warning(fmt::format("{}, or go on with a higher limit:\n  {}{}",
                            no_generation_text(outcome.stop), command_line("resume", parts.file),
                            larger_budget(outcome.stop, parts.setup->options.stop, 10)));
  }
  if (as_json) return print_json(summary_json(parts, outcome));
  if (parts.file.generations() > 0) print(summary_text(parts.file, outcome, parts.setup->options));
}

}  // namespace evochart::app
