// Plays charts on episodes, in parallel, into a matrix of scores.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include <Eigen/Core>

#include "evolve/options/options.hpp"
#include "evolve/scoring/program_cache.hpp"
#include "evolve/scoring/resources.hpp"
#include "evolve/scoring/workers.hpp"
#include "evolve/variation/genome.hpp"
#include "sim/world.hpp"

namespace evochart::evolve {

/// The seeds of episodes `first` to `first + count - 1` of a split: training, validation or test.
/// Only training episodes differ by generation.
std::vector<std::uint64_t> episode_seeds(std::uint64_t seed, sim::Split split, std::uint32_t count,
                                         std::uint32_t generation = 0, std::uint32_t first = 0);
/// The same for a world that may have scenarios, which then take turns.
std::vector<std::uint64_t> episode_seeds(const sim::World& world, std::uint64_t seed,
                                         sim::Split split, std::uint32_t count,
                                         std::uint32_t generation = 0, std::uint32_t first = 0);

/// One row a chart. All is in integers, so that no sum depends on the order of its terms.
struct Scores {
  template <typename T>
  using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  Matrix<std::int32_t> by_episode;
  Matrix<std::int64_t> metric_totals;
  /// No columns, unless the objective judges by the worst. Then for each scenario: its episodes,
  /// and its totals by measure.
  Matrix<std::int64_t> scenario_totals;
  /// Empty unless it came from Scorer::play_alone(). One row an episode.
  Matrix<std::int32_t> episode_metrics;
  std::vector<Traces> traces;
  /// Set for a chart that looped in some episode. Its rows then mean nothing.
  std::vector<std::optional<LoopError>> loops;

  std::int64_t total(std::size_t chart) const {
    return by_episode.row(static_cast<Eigen::Index>(chart)).cast<std::int64_t>().sum();
  }
  Tally tally(std::size_t chart) const;
  void add_to(Tally& tally, std::size_t chart) const;
};

/// A block of a matrix of scores.
struct Tile {
  std::size_t first_chart = 0;
  std::size_t charts = 0;
  std::size_t first_episode = 0;
  std::size_t episodes = 0;
};

class Scorer {
 public:
  /// It measures what the objective needs, which by default is every metric.
  Scorer(const sim::World& world, hsm::Engine engine, const Resources& resources,
         Objective objective = {});
  Scorer(const sim::World& world, const Options& options, const Resources& resources)
      : Scorer(world, options.engine, resources, options.objective) {}

  /// Plays the charts in this process, as a round of programs(). Of those that behave alike, it
  /// plays one.
  Scores play(std::span<const hsm::Chart> charts, sim::Split split,
              std::span<const std::uint64_t> episodes);
  /// Plays every genome, sharing the work with the group if there is one.
  Scores play_shared(std::span<const Genome> genomes, sim::Split split,
                     std::span<const std::uint64_t> episodes);
  /// Plays one program on episodes `first` to `first + count - 1` of a split, and keeps each one's
  /// metrics. Throws LoopError if it loops.
  Scores play_alone(const hsm::Program& program, std::uint64_t seed, sim::Split split,
                    std::uint32_t first, std::uint32_t count);

  /// What a chart's row is worth. One that looped has the lowest standing.
  Standing standing(const Scores& scores, std::size_t chart) const;
  /// Plays the charts on validation episodes, and returns the standing of each.
  std::vector<Standing> validate(std::span<const hsm::Chart> charts,
                                 std::span<const std::uint64_t> episodes);

  /// The program of each genome, which lasts until the next round of programs().
  std::vector<const Compiled*> compile(std::span<const Genome> genomes);

  std::uint64_t episodes_played() const { return episodes_played_; }
  /// Of the whole group. Charts that looped do not count, so this is the same on any threads.
  std::uint64_t ticks_played() const { return ticks_played_; }
  const sim::World& world() const { return world_; }
  const Objective& objective() const { return objective_; }
  const Resources& resources() const { return resources_; }
  Workers& workers() { return workers_; }
  ProgramCache& programs() { return programs_; }

 private:
  /// Episodes sorted by World::locality(), and the place that each had before.
  struct Ordering {
    std::vector<std::uint64_t> given;
    std::vector<std::uint64_t> sorted;
    std::vector<Eigen::Index> columns;  // empty if they are played as given
  };

  const Ordering& order(sim::Split split, std::span<const std::uint64_t> episodes);
  Scores play_in_order(sim::Batch batch, bool keep_metrics);
  Scores counted(Scores scores);
  Scores play_here(const sim::Batch& batch, bool keep_metrics);

  const sim::World& world_;
  hsm::Engine engine_;
  Objective objective_;
  std::size_t metrics_;  // how many of the world's first are measured
  Resources resources_;
  Workers workers_;
  std::uint64_t episodes_played_ = 0;
  std::uint64_t ticks_played_ = 0;
  ProgramCache programs_;
  std::map<sim::Split, Ordering> last_orderings_;
};

}  // namespace evochart::evolve
