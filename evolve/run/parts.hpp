// What a Run is made of, and the ways to make one that only evochart's own command needs.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "evolve/results/prune.hpp"
#include "evolve/results/stored.hpp"
#include "evolve/run.hpp"
#include "evolve/run/host.hpp"
#include "evolve/run/plain_files.hpp"
#include "evolve/run/stepper.hpp"

namespace evochart::evolve {

struct RunParts {
  RunParts(RunFile opened, std::shared_ptr<const Setup> its_setup, Host its_host);
  RunParts(const RunParts&) = delete;
  RunParts& operator=(const RunParts&) = delete;
  ~RunParts();

  static RunParts& of(const Run& run) { return *run.parts_; }
  static Run into_run(std::unique_ptr<RunParts> parts) { return Run(std::move(parts)); }

  /// Ends the search, if one is going, and stores all that it has made.
  void rest();
  /// The same on the way out with an error, which a second one must not hide.
  void rest_or_warn() noexcept;
  /// The file, once it holds every finished generation.
  const RunFile& committed();

  /// Prunes the champion, and stores it.
  Pruned settle_champion();
  /// What Run::finish() does, with all that it finds.
  FullResults finish();

  /// A Run's own copies, if it has any. The world may refer to what their `make` has captured.
  std::vector<sim::WorldKind> kinds;
  RunFile file;
  /// That of file.recipe().
  std::shared_ptr<const Setup> setup;
  Host host;
  PlainFiles plain_files;
  PhaseTimes times{};
  /// Set by Run::stop(). It serves as the interrupt, unless the host has its own.
  std::atomic<bool> stopping = false;
  /// From a search's first step until it stops.
  std::optional<Stepper> stepper;
};

/// Brings the files beside run.db up to date, and so may throw.
Run run_of(RunFile file, std::shared_ptr<const Setup> setup, const Host& host);

/// A config that has passed every check, with its world built.
struct CheckedConfig {
  std::shared_ptr<const Setup> setup;
  Recipe recipe;
};

/// Reads `file`, or with none takes `text`.
CheckedConfig check_config(const std::string& file, const std::string& text, Worlds worlds,
                           const Overrides& overrides, const Host& host);

Run start_run(const CheckedConfig& config, const std::filesystem::path& folder, const Host& host);

}  // namespace evochart::evolve
