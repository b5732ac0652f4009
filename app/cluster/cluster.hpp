// Spreads searches over the ranks of an MPI job. Rank 0 carries out the command, and alone prints
// and uses files. The others follow each of its searches, and breed and play their share.
#pragma once

#include <functional>

#include "app/setup.hpp"
#include "evolve/run.hpp"

namespace evochart::app {

/// Calls `perform` once in the whole job: in a lone process, or on rank 0. If it `searches`, the
/// other ranks serve until it has ended.
void perform_once(bool searches, Worlds worlds, const std::function<void()>& perform);

/// Whether other ranks serve this process. They follow one search at a time, from the main thread.
bool leads_cluster();

using OnGeneration = std::function<void(const evolve::Progress&)>;

/// Run::search(), with the help of the other ranks if there are any.
evolve::Stop search_on_all_ranks(evolve::Run& run, const OnGeneration& on_generation);

}  // namespace evochart::app
