// One chart's results on validation episodes, gathered a few at a time and kept one by one, so that
// two charts can be compared episode by episode.
#pragma once

#include <cstdint>
#include <vector>

#include "evolve/results/assessment.hpp"
#include "evolve/scoring/scorer.hpp"

namespace evochart::evolve {

enum class Verdict : std::uint8_t { better, worse, same, unclear };

/// A mean, and half the width of its 95% interval if there is one.
struct Mean {
  double value = 0;
  std::optional<double> margin;
};

struct Comparison {
  Mean gain;
  /// `same` if every episode gave both charts the same result.
  Verdict verdict = Verdict::unclear;
  /// Whether just one of the two keeps to the objective's limits, which then outweighs the gain.
  bool by_limits = false;
};

/// Its scores are values of the config's objective. `world` and `options` must outlive it.
class EpisodeLog {
 public:
  /// The chart has been through sim::adopt().
  EpisodeLog(const hsm::Chart& chart, const sim::World& world, const Options& options);

  /// Equal for charts that provably behave alike.
  std::uint64_t signature() const { return compiled_.signature; }
  std::uint32_t played() const { return static_cast<std::uint32_t>(results_.rows()); }

  /// If this throws, as for a chart that loops, nothing is added. `scorer` has no group.
  void play_up_to(std::uint32_t episodes, Scorer& scorer);

  /// Of all the episodes played.
  std::uint64_t ticks() const { return ticks_; }

  /// These are on the first `episodes`, which are at least 1 and have been played.
  Tally tally(std::uint32_t episodes) const;
  /// A mean counts as within a limit only if its interval is too, so that a chart chosen here is
  /// likely to keep to the limit on other episodes.
  Standing standing(std::uint32_t episodes) const;
  Assessment assessment(std::uint32_t episodes) const;
  /// In the objective's value, episode by episode, whatever the limits.
  Mean gain_over(const EpisodeLog& other, std::uint32_t episodes) const;
  Comparison against(const EpisodeLog& other, std::uint32_t episodes) const;

 private:
  /// For a limit, each sample's Limit::excess() and the margin of that.
  std::vector<Mean> excesses(const Objective::Limit& limit, std::uint32_t episodes) const;
  /// Whether a mean lies past a limit by more than so many of its margins.
  bool breaks_a_limit(std::uint32_t episodes, double margins) const;
  std::vector<double> worths(std::uint32_t episodes) const;
  RunningMean mean_of(const std::vector<double>& sample) const;
  /// 1, or the number of scenarios. Episode `n` belongs to the sample `n` modulo this.
  std::uint32_t samples() const {
    return options_.objective.judges_worst ? options_.objective.scenarios : 1;
  }

  const sim::World& world_;
  const Options& options_;
  Compiled compiled_;
  std::uint64_t ticks_ = 0;
  std::vector<std::optional<std::uint32_t>> levels_;  // by episode: its World::sampled_level()
  Scores::Matrix<std::int32_t> results_;  // a row an episode: its score, then its metrics
};

}  // namespace evochart::evolve
