// What `run`, `resume` and `duel` share: taking an open run to its end, and reporting on it.
#pragma once

#include "app/runs/summary.hpp"
#include "evolve/run/parts.hpp"

namespace evochart::app {

/// Shows a run's long tasks and its messages on the terminal, and advises commands to type.
evolve::Host command_host(const evolve::Resources& resources);

/// Searches on all ranks until the run stops, and shows how it goes.
void search_with_progress(evolve::Run& run, Outcome& outcome);

/// For a run that has stopped normally: its results, once they and report.html are written.
evolve::FullResults finish_with_report(evolve::Run& run);

/// Prints the summary. Throws evolve::Interrupted, once the run is safe, if the user stopped it.
void run_to_end(evolve::Run run, bool as_json);

}  // namespace evochart::app
