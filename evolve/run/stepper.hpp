// Drives a search to its stopping rules, committing it to a run file as it goes.
#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>

#include "evolve/options/options.hpp"
#include "evolve/run/overrun.hpp"
#include "evolve/scoring/resources.hpp"
#include "evolve/search/search.hpp"
#include "evolve/store/run_file.hpp"

namespace evochart::evolve {

/// The world does not repeat what a run has stored.
struct ReplayMismatch : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Goes on from the file's last generation, or starts if it has none. `world` and `options` are
/// those of file.recipe(). All three must outlive it.
class Stepper {
 public:
  Stepper(RunFile& file, const sim::World& world, const Options& options, Resources resources)
      : file_(file), world_(world), options_(options), watch_(options.stop, std::move(resources)) {}

  /// Makes one generation and returns nothing, or returns why it made none. When it stops or
  /// throws, every finished generation has been committed, and it is of no further use.
  std::optional<Stop> step();
  /// Generations are otherwise committed in batches.
  void commit();

  const Progress& progress() const { return progress_; }
  /// Whether the file holds every generation that has been made.
  bool is_committed() const { return waiting_.generations.empty(); }

 private:
  using Clock = std::chrono::steady_clock;

  void begin();
  std::optional<Stop> reason_to_stop();
  bool is_on_target(const Champion& champion);
  void make_generation();

  RunFile& file_;
  const sim::World& world_;
  const Options& options_;
  OverrunWatch watch_;
  /// The generation of the last champion that only seemed to have reached the target.
  std::optional<std::uint32_t> short_of_target_;
  std::optional<Search> search_;
  Progress progress_;
  /// What is still to be committed.
  Increment waiting_;
  Clock::time_point began_;
  Clock::time_point last_commit_;
};

/// What RunFile::fork needs to branch after a generation that has a checkpoint. Else nothing.
std::optional<Increment> stored_at(const RunFile& file, std::uint32_t generation);

/// What RunFile::fork needs to branch after a generation, replayed from the checkpoint before it.
/// `world` and `options` are those of file.recipe_of(generation). Throws ReplayMismatch.
Increment replay_to(const RunFile& file, std::uint32_t generation, const sim::World& world,
                    const Options& options, const Resources& resources);

}  // namespace evochart::evolve
