#include "evolve/results/finishing.hpp"

#include <algorithm>

#include "evolve/search/state.hpp"

namespace evochart::evolve {
namespace {

// Of all that the search has gained over its founders.
constexpr double tolerated_share = 0.008;
// Random controllers fail so badly that the gain over them dwarfs all later ones.
constexpr double steered_tolerated_share = 0.001;

}  // namespace

Options options_to_finish(const RunFile& run, Options options) {
  const Generation last = run.generation(std::max(run.generations(), 1U) - 1);
  if (last.validation_episodes > 0) options.validation_episodes = last.validation_episodes;
  options.training_ticks = last.ticks - last.validation_ticks;
  if (options.adapting.tolerance) {
    const double founders = run.generation(run.recipe_start(last.number)).mean;
    const double share = options.steered ? steered_tolerated_share : tolerated_share;
    options.tolerance = share * std::max(0.0, last.champion_validation - founders);
  }
  return options;
}

bool never_scored(const RunFile& run) {
  const std::optional<Checkpoint> checkpoint = run.last_checkpoint();
  return checkpoint && read_state(checkpoint->state, run_file_in(run.folder())).pace.all_tied;
}

}  // namespace evochart::evolve
