#include "evolve/results/finishing.hpp"

#include <algorithm>
#include <cmath>

namespace evochart::evolve {
namespace {

// Of all that the search has gained over its founders.
constexpr double tolerated_share = 0.008;

}  // namespace

Options options_to_finish(const RunFile& run, Options options) {
  const Generation last = run.generation(std::max(run.generations(), 1U) - 1);
  if (last.validation_episodes > 0) options.validation_episodes = last.validation_episodes;
  options.training_ticks = last.ticks - last.validation_ticks;
  if (options.adapting.tolerance) {
    const double founders = run.generation(run.recipe_start(last.number)).mean;
    options.tolerance = tolerated_share * std::max(0.0, last.champion_validation - founders);
  }
  return options;
}

bool never_scored(const RunFile& run, const Options& options) {
  const Generation last = run.generation(std::max(run.generations(), 1U) - 1);
  const Generation first = run.generation(run.recipe_start(last.number));
  // The history's scores are after the size penalty, which is all that parts tied charts.
  const auto largest = static_cast<double>(options.limits.states + options.limits.transitions);
  const double rounding = 1e-9 * std::abs(first.best);
  return first.best - first.mean <= options.size_penalty * largest + rounding &&
         first.training == first.validation && last.training == first.training &&
         last.champion_validation == first.validation;
}

}  // namespace evochart::evolve
