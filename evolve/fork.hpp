// Takes a stored search on under other rules: after a fork, or in a world that has changed.
#pragma once

#include <optional>
#include <string>

#include "evolve/options.hpp"
#include "evolve/resources.hpp"
#include "evolve/run_file.hpp"

namespace evochart::evolve {

/// Plays the checkpoint's champion again. If the world is not the one that the checkpoint was
/// scored in, returns a phrase that says how that shows. `options` are those that it was scored
/// under.
std::optional<std::string> world_change(const RunFile& file, const Checkpoint& checkpoint,
                                        const sim::World& world, const Options& options,
                                        const Resources& resources);

/// Whether the scores in a checkpoint still hold.
enum class StoredScores : std::uint8_t { valid, stale };

/// The generation that follows the checkpoint, made under the given world and options. If the
/// scores are stale, charts that the world cannot play are dropped first, and the others are scored
/// again. It is stored together with the new rules, so no run ever ends on scores of the old ones.
Increment first_step(const RunFile& file, const Checkpoint& checkpoint, StoredScores scores,
                     const sim::World& world, const Options& options, const Resources& resources);

}  // namespace evochart::evolve
