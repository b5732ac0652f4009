// Takes a stored search on under other rules: after a fork, or in a world that has changed.
#pragma once

#include <optional>
#include <string>

#include "evolve/options/options.hpp"
#include "evolve/scoring/resources.hpp"
#include "evolve/search/state.hpp"
#include "evolve/store/run_file.hpp"

namespace evochart::evolve {

struct WorldChange {
  /// A phrase that says how it shows.
  std::string sign;
  /// Whether the world can still play all the stored charts.
  bool charts_fit = true;
};

/// A change that shows with no episode played: in the names that charts may use, or in the number
/// of metrics.
std::optional<WorldChange> palette_change(const SearchState& state, const sim::World& world,
                                          const Options& options);

/// Also plays the checkpoint's champion again, to tell whether the world is still the one that it
/// was scored in. `options` are those that it was scored under.
std::optional<WorldChange> world_change(const RunFile& file, const Checkpoint& checkpoint,
                                        const sim::World& world, const Options& options,
                                        const Resources& resources);

/// In place of replay_to(), where the world no longer repeats the run: the population of the last
/// checkpoint before `generation`, with that generation's best chart and champion. Its scores are
/// stale.
Increment pieced_together(const RunFile& file, std::uint32_t generation);

/// Whether the scores in a checkpoint still hold.
enum class StoredScores : std::uint8_t { valid, stale };

/// The generation that follows the checkpoint, made under the given world and options. If the
/// scores are stale, charts that the world cannot play are dropped first, and the others are scored
/// again. It is stored together with the new rules, so no run ever ends on scores of the old ones.
Increment first_step(const RunFile& file, const Checkpoint& checkpoint, StoredScores scores,
                     const sim::World& world, const Options& options, const Resources& resources);

}  // namespace evochart::evolve
