// Drives a search to its stopping rules, committing it to a run file as it goes.
#pragma once

#include <functional>
#include <stdexcept>

#include "evolve/options/options.hpp"
#include "evolve/scoring/resources.hpp"
#include "evolve/store/run_file.hpp"

namespace evochart::evolve {

enum class Stop : std::uint8_t { generations, time, target, interrupt };

/// The world does not repeat what a run has stored.
struct ReplayMismatch : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Progress {
  Generation latest;
  /// The champion's validation score.
  double champion = 0;
  /// Since this call began.
  std::uint32_t generations_made = 0;
  std::uint64_t episodes_played = 0;
  double seconds = 0;
  /// Whether the file holds `latest` yet.
  bool committed = false;
};

/// Goes on from the file's last generation, or starts if it has none. `world` and `options` are
/// those of file.recipe(). Whichever way it stops, every finished generation has been committed.
Stop evolve(RunFile& file, const sim::World& world, const Options& options,
            const Resources& resources, const std::function<void(const Progress&)>& report = {});

/// What RunFile::fork needs to branch after a generation that has a checkpoint. Else nothing.
std::optional<Increment> stored_at(const RunFile& file, std::uint32_t generation);

/// What RunFile::fork needs to branch after a generation, replayed from the checkpoint before it.
/// `world` and `options` are those of file.recipe_of(generation). Throws ReplayMismatch.
Increment replay_to(const RunFile& file, std::uint32_t generation, const sim::World& world,
                    const Options& options, const Resources& resources);

}  // namespace evochart::evolve
