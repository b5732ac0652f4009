// What the viewer knows of one run. The run file is open only for the moments that it is read.
#pragma once

#include <filesystem>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/runs/roster.hpp"
#include "app/setup.hpp"
#include "app/view/plays.hpp"
#include "evolve/results/assessment.hpp"
#include "evolve/results/presentation.hpp"
#include "evolve/store/run_file.hpp"

namespace evochart::app {

/// How much of a run to give. The defaults give all.
struct Effort {
  /// Best charts with replays and exports in a report, besides those of the story.
  std::size_t playable = std::numeric_limits<std::size_t>::max();
  /// Episodes a chart, as in Sample.
  std::uint32_t counted = 32;
  std::uint32_t replayed = 6;
};

/// The champion or a baseline.
struct ShownContender {
  /// Also its key in documents.
  std::string role;
  hsm::Chart chart;
  std::optional<evolve::Assessment> test;
};

/// One step in the champion's line of descent.
struct ShownAncestor {
  std::uint32_t generation = 0;
  double score = 0;
  std::size_t states = 0;
  std::vector<std::string> changes;
};

/// The file of a run's own writer, lent to threads that take turns to read it.
struct LentFile {
  explicit LentFile(const evolve::RunFile& lent) : file(lent) {}

  const evolve::RunFile& file;
  std::mutex mutex;
};

class StoredReplays;

struct RunView {
  std::filesystem::path folder;
  std::string name;
  Effort effort;
  /// If this is null, each read opens the file.
  std::shared_ptr<LentFile> writer;

  std::string world;
  std::uint64_t seed = 0;
  sim::Palette palette;
  /// Null if this program cannot build the run's world, or may not.
  std::shared_ptr<const Setup> setup;
  /// Null unless that world is a program. With a setup, replays are added as they are made; with
  /// none, these are all that there are.
  std::shared_ptr<StoredReplays> stored_replays;
  Sample sample;

  /// The first generation under the present rules.
  std::uint32_t rules_since = 0;
  /// Whether the curves are of an objective other than the score.
  bool has_objective = false;
  evolve::Presentation presentation;

  bool live = false;
  /// Whether it came to a stopping rule after its last generation, and so has a pruned champion.
  bool finished = false;
  std::vector<evolve::Generation> history;
  std::vector<evolve::OperatorCount> operators;
  /// The generations whose best chart is another than in the one before.
  std::vector<std::uint32_t> changes;
  /// Those of them whose charts are given, if a report has no room for all.
  std::optional<std::vector<std::uint32_t>> held;
  /// As story_of() gives it.
  std::vector<std::uint32_t> story;

  std::vector<ShownContender> contenders;
  /// Why they have no scores, if they have none.
  std::string unscored;
  /// The champion's, as JSON, if the run has stored it.
  std::optional<std::string> explanation;
  std::vector<ShownAncestor> ancestry;
  std::optional<evolve::Roster> roster;
  /// How many generations the run had when those were last brought up to date.
  std::size_t scored_generations = 0;

  /// The keys that have replays, unless all have.
  std::optional<std::vector<std::string>> playable;
  std::vector<std::string> notices;
};

/// Throws InputError for a folder that holds no run.
RunView view_of_folder(const std::filesystem::path& folder, Worlds worlds,
                       const evolve::Resources& resources);

/// For the run's own writer, which has the world at hand and has stored the results. `file` must
/// outlive the view.
RunView view_of_finished_run(const evolve::RunFile& file, std::shared_ptr<const Setup> setup,
                             const Effort& effort);

/// Takes in what a writer has added. Scores are read from a finished run, and else measured
/// for each new champion.
void refresh(RunView& view, Worlds worlds, const evolve::Resources& resources);

/// At most `count` of `items`, evenly spaced, with the first and, from two on, the last.
std::vector<std::uint32_t> evenly(std::span<const std::uint32_t> items, std::size_t count);

}  // namespace evochart::app
