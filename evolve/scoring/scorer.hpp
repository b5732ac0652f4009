// Plays charts on episodes, in parallel, into a matrix of scores.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include <Eigen/Core>

#include "evolve/options/objective.hpp"
#include "evolve/scoring/resources.hpp"
#include "evolve/scoring/workers.hpp"
#include "sim/world.hpp"

namespace evochart::evolve {

/// The seeds of episodes `first` to `first + count - 1` of a split: training, validation or test.
/// Only training episodes differ by generation.
std::vector<std::uint64_t> episode_seeds(std::uint64_t seed, sim::Split split, std::uint32_t count,
                                         std::uint32_t generation = 0, std::uint32_t first = 0);

/// One row a chart. All is in integers, so that no sum depends on the order of its terms.
struct Scores {
  template <typename T>
  using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  Matrix<std::int32_t> by_episode;
  Matrix<std::int64_t> metric_totals;
  /// Empty unless it came from Scorer::play_alone(). One row an episode.
  Matrix<std::int32_t> episode_metrics;
  /// Set for a chart that looped in some episode. Its rows then mean nothing.
  std::vector<std::optional<LoopError>> loops;

  std::int64_t total(std::size_t chart) const {
    return by_episode.row(static_cast<Eigen::Index>(chart)).cast<std::int64_t>().sum();
  }
  Tally tally(std::size_t chart) const;
};

/// Compiled charts. Those with the same hsm::signature() behave alike, and share one program.
struct CompiledCharts {
  std::vector<hsm::Program> programs;
  std::vector<std::uint64_t> signatures;  // by program
  std::vector<std::size_t> program_of;    // by chart
};

class Scorer {
 public:
  Scorer(const sim::World& world, hsm::Engine engine, const Resources& resources);

  /// Compiles the charts, but for repeats and those of the last two calls. A caller that has their
  /// hsm::behaviour_hash() gives it in `behaviours`.
  CompiledCharts prepare(std::span<const hsm::Chart> charts,
                         std::vector<std::uint64_t> behaviours = {});
  Scores play_programs(std::span<const hsm::Program> programs, sim::Split split,
                       std::span<const std::uint64_t> episodes);
  /// Both of the above, with a row for each chart.
  Scores play(std::span<const hsm::Chart> charts, sim::Split split,
              std::span<const std::uint64_t> episodes);
  /// Plays one program on episodes `first` to `first + count - 1` of a split, and keeps each one's
  /// metrics unless a group shares the work. Throws LoopError if it loops.
  Scores play_alone(const hsm::Program& program, std::uint64_t seed, sim::Split split,
                    std::uint32_t first, std::uint32_t count);

  /// What a chart's row is worth, or minus infinity if it looped.
  double value(const Scores& scores, std::size_t chart, const Objective& objective) const;
  /// Plays the charts on validation episodes, and returns the value of each.
  std::vector<double> validate(std::span<const hsm::Chart> charts,
                               std::span<const std::uint64_t> episodes, const Objective& objective);

  std::uint64_t episodes_played() const { return episodes_played_; }
  const Resources& resources() const { return resources_; }
  Workers& workers() { return workers_; }

 private:
  struct Compiled {
    std::optional<hsm::Program> program;
    std::uint64_t signature = 0;
    std::uint64_t last_use = 0;  // a value of `prepare_calls_`
  };
  /// Episodes sorted by World::locality(), and the place that each had before.
  struct Ordering {
    std::vector<std::uint64_t> given;
    std::vector<std::uint64_t> sorted;
    std::vector<Eigen::Index> columns;  // empty if they are played as given
  };

  const Ordering& order(sim::Split split, std::span<const std::uint64_t> episodes);
  Scores play_in_order(sim::Batch batch, bool keep_metrics);
  Scores play_here(const sim::Batch& batch, bool keep_metrics);

  const sim::World& world_;
  hsm::Engine engine_;
  Resources resources_;
  Workers workers_;
  std::uint64_t episodes_played_ = 0;
  std::uint64_t prepare_calls_ = 0;
  std::map<std::uint64_t, Compiled> compiled_;  // by hsm::behaviour_hash()
  std::map<sim::Split, Ordering> last_orderings_;
};

}  // namespace evochart::evolve
