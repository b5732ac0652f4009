#include "sim/chase/patches.hpp"

namespace evochart::sim::chase {
namespace {

// The usual spread of an episode. Searching less far would only mean searching again.
constexpr int least_patch_steps = 48;
static_assert(least_patch_steps >= most_sensed_steps, "a cell that a patch lacks is past the cap");

}  // namespace

Step BearingCache::hiding(Cell cell, Cell target) {
  if (grid_->farther_than(cell, target, rules_.sight)) return stay;
  return fetch_senses(target, SensePatch::with_hiding)
      .hiding(grid_->place(cell), grid_->place(target));
}

// It may give `unknown` for a path of `most_sensed_steps` or more.
[[gnu::noinline]] std::int32_t BearingCache::measure(Cell cell, Cell target,
                                                     const PathLength& last) {
  if (grid_->open_steps(cell, target) >= most_sensed_steps) return PathLength::unknown;
  const PathPatch& patch = fetch_paths(target, target);
  const auto nearer_from = [&](Cell from) { return patch.spot(grid_->place(from)).nearer_steps(); };
  const unsigned nearer = nearer_from(cell);
  if (nearer == PathPatch::unreached) return PathLength::unknown;
  if (last.target == target && last.steps != PathLength::unknown) {
    unsigned back = 0;
    for (Step step = 1; step < step_count; ++step) {
      back |= grid_->after(cell, step) == last.cell ? 1U << step : 0;
    }
    if (back != 0) return last.steps + ((nearer & back) != 0 ? 1 : -1);
  }
  std::int32_t steps = 0;
  for (; cell != target; ++steps) cell = grid_->after(cell, first_step_of(nearer_from(cell)));
  return steps;
}

SensePatch::Spot BearingCache::fetch_sense_spot(Cell cell, Cell target) {
  const auto [first, last] = std::minmax(cell, target);
  return fetch_senses(first, SensePatch::without_hiding)
      .spot(grid_->place(last), grid_->place(first));
}

const SensePatch& BearingCache::fetch_senses(Cell target, SensePatch::Kind kind) {
  const std::size_t number = store_->sense_number(target, kind);
  if (const SensePatch* kept = store_->senses.find(number)) return *kept;
  if (const SensePatch* spare = sense_overflow_.find({store_, number})) return *spare;
  SensePatch patch(*grid_, rules_, target, kind);
  if (const SensePatch* kept = store_->senses.keep(number, patch)) return *kept;
  return sense_overflow_.add({store_, number}, std::move(patch));
}

const PathPatch& BearingCache::fetch_paths(Cell cell, Cell target) {
  const PathPatch* latest = store_->paths.find(target);
  if (latest != nullptr && latest->reaches(grid_->place(cell))) return *latest;
  const PathPatch* spare = path_overflow_.find({store_, target});
  if (spare != nullptr && spare->reaches(grid_->place(cell))) return *spare;
  PathPatch patch = survey_paths(cell, target);
  if (const PathPatch* kept = store_->paths.keep(target, patch)) return *kept;
  return path_overflow_.add({store_, target}, std::move(patch));
}

PathPatch BearingCache::survey_paths(Cell cell, Cell target) {
  for (const int steps : {least_patch_steps, PathPatch::most_quick_steps}) {
    if (grid_->open_steps(cell, target) > steps) continue;
    PathPatch patch(*grid_, target, steps);
    if (patch.reaches(grid_->place(cell))) return patch;
  }
  if (!distances_) distances_.emplace(*grid_);
  distances_->turn_to(*grid_);
  const std::vector<std::int32_t>& steps = distances_->from(target, 0);
  for (std::int32_t limit = 0; steps[cell] == Distances::unreached;) {
    limit += least_patch_steps;
    distances_->extend(limit);
  }
  // A little beyond `cell`, so that a walk away from the target takes fewer searches.
  distances_->extend(steps[cell] + steps[cell] / 8);
  return {*grid_, distances_->reached(), steps};
}

}  // namespace evochart::sim::chase
