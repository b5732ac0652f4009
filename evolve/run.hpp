// The search as a library: start or open a run, step it, watch it, stop it and read its results.
//
//   const auto worlds = evochart::sim::built_in_worlds();
//   auto run = evochart::evolve::Run::start({.file = "configs/chase.toml"}, worlds);
//   run.search();
//   const evochart::evolve::Results results = run.finish();
//
// It prints nothing and handles no signal, and runs share no state, so several may go at once.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "evolve/records.hpp"
#include "sim/world.hpp"

namespace evochart::evolve {

/// Values by key, each as `--set` takes it: {{"evolution.population", "64"}}.
using KeyValues = std::map<std::string, std::string>;

struct Config {
  /// A TOML file, or else its `text`, whose paths are relative to the current folder.
  std::filesystem::path file;
  std::string text;
  /// These take the place of the config's own.
  KeyValues values;
};

/// What a run needs beside its config. The two callbacks are called on the thread that called it.
struct RunOptions {
  /// 0 for one a core.
  std::uint32_t threads = 0;
  /// Whether a run's folder may start the program that it names as its world, as with `--trust`.
  bool trust = false;
  /// After each generation. It may read the run, and call stop().
  std::function<void(const Progress&)> on_generation;
  /// It must not throw, since a run's destructor may call it.
  std::function<void(Severity, const std::string&)> on_message;
  /// The code for each name under `evolution.own_operators`.
  std::map<std::string, OwnOperator> own_operators = {};
};

struct RunParts;

/// Throws InputError for a config or a folder that is wrong, and whatever the world throws. Only
/// stop() may be called while another thread is in a call.
class Run {
 public:
  /// The first of `worlds` is the default for `world.kind`. With a `folder`, which must be new or
  /// empty, the run is stored there as by `evochart run`, but for report.html. With none, it lives
  /// in memory.
  static Run start(const Config& config, std::span<const sim::WorldKind> worlds,
                   const std::filesystem::path& folder = {}, const RunOptions& options = {});
  /// Takes a stored run up as `evochart resume` does, and is its one writer until destroyed.
  /// `values` may change only keys that alter no generation, such as the stopping rules.
  static Run open(const std::filesystem::path& folder, std::span<const sim::WorldKind> worlds,
                  const KeyValues& values = {}, const RunOptions& options = {});

  Run(Run&&) noexcept;
  Run& operator=(Run&&) noexcept;
  /// Stores every finished generation.
  ~Run();

  /// Makes one generation and returns nothing, or returns why it made none.
  std::optional<Stop> step();
  /// Steps until it stops.
  Stop search();
  /// Gives results() if there are any. Else it prunes the champion so far, tests it and the
  /// baselines, and stores the results. The search may go on afterwards. Throws Interrupted if it
  /// is stopped.
  Results finish();
  /// Makes the step or finish() that is under way, or else the next one, give up. The run can then
  /// go on, with the result that it would have had. Any thread or signal handler may call this.
  void stop();

  std::vector<Generation> history() const;
  /// As it evolved.
  hsm::Chart best_chart(std::uint32_t generation) const;
  /// The best on validation so far, simplified; after finish(), also pruned.
  hsm::Chart champion() const;
  /// What finish() gave, unless a generation or other test settings have come since.
  std::optional<Results> results() const;

 private:
  friend struct RunParts;

  explicit Run(std::unique_ptr<RunParts> parts);

  std::unique_ptr<RunParts> parts_;
};

}  // namespace evochart::evolve
