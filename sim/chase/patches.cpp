#include "sim/chase/patches.hpp"

namespace evochart::sim::chase {
namespace {

// The usual spread of an episode. Searching less far would only mean searching again.
constexpr int least_patch_steps = 48;
// A few times what all the lanes use at once.
constexpr std::size_t most_overflow_senses = 128;
constexpr std::size_t most_overflow_paths = 512;

}  // namespace

Step BearingCache::hiding(Cell cell, Cell target) {
  if (grid_->farther_than(cell, target, rules_.sight)) return stay;
  return fetch_senses(target).hiding(grid_->place(cell), grid_->place(target));
}

SensePatch::Spot BearingCache::fetch_sense_spot(Cell cell, Cell target) {
  const auto [first, last] = std::minmax(cell, target);
  return fetch_senses(first).spot(grid_->place(last), grid_->place(first));
}

const SensePatch& BearingCache::fetch_senses(Cell target) {
  const std::size_t block = SensePatch::block_of(*grid_, target);
  if (const SensePatch* kept = store_->senses.find(block)) return *kept;
  const auto found = sense_overflow_.find({store_, block});
  if (found != sense_overflow_.end()) return found->second;
  SensePatch patch(*grid_, rules_, target);
  if (const SensePatch* kept = store_->senses.keep(block, patch)) return *kept;
  if (sense_overflow_.size() == most_overflow_senses) sense_overflow_.clear();
  return sense_overflow_.insert_or_assign({store_, block}, std::move(patch)).first->second;
}

const PathPatch& BearingCache::fetch_paths(Cell cell, Cell target) {
  const PathPatch* latest = store_->paths.find(target);
  if (latest != nullptr && latest->reaches(grid_->place(cell))) return *latest;
  const auto found = path_overflow_.find({store_, target});
  if (found != path_overflow_.end() && found->second.reaches(grid_->place(cell)))
    return found->second;
  PathPatch patch = survey_paths(cell, target);
  if (const PathPatch* kept = store_->paths.keep(target, patch)) return *kept;
  if (path_overflow_.size() == most_overflow_paths) path_overflow_.clear();
  return path_overflow_.insert_or_assign({store_, target}, std::move(patch)).first->second;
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
  // Half as far again as `cell`, so that a walk away from the target takes few searches.
  distances_->extend(steps[cell] + steps[cell] / 2);
  return {*grid_, distances_->reached(), steps};
}

}  // namespace evochart::sim::chase
