// What `run` and `resume` share: taking an open run to its end, and reporting on it.
#pragma once

#include "app/runs/summary.hpp"
#include "app/setup.hpp"

namespace evochart::app {

/// For a search that has stopped normally: settles and scores its champion, and writes its report.
void conclude(evolve::RunFile& run, const Setup& setup, const evolve::Resources& resources,
              Outcome& outcome);

/// Throws evolve::Interrupted, once all is saved, if the user stopped it.
void run_to_end(evolve::RunFile& run, const Setup& setup, const evolve::Resources& resources,
                bool as_json);

}  // namespace evochart::app
