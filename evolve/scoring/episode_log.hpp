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
};

/// Its scores are values of the config's objective. `world` and `options` must outlive it.
class EpisodeLog {
 public:
  /// The chart has been through sim::adopt().
  EpisodeLog(const hsm::Chart& chart, const sim::World& world, const Options& options);

  /// Equal for charts that provably behave alike.
  std::uint64_t signature() const { return signature_; }
  std::uint32_t played() const { return static_cast<std::uint32_t>(results_.rows()); }

  /// If this throws, as for a chart that loops, nothing is added. `scorer` has no group.
  void play_up_to(std::uint32_t episodes, Scorer& scorer);

  /// Both are on the first `episodes`, which are at least 1 and have been played.
  Assessment assessment(std::uint32_t episodes) const;
  Comparison against(const EpisodeLog& other, std::uint32_t episodes) const;

 private:
  Tally tally(std::uint32_t episodes) const;
  std::vector<double> worths(std::uint32_t episodes) const;

  const sim::World& world_;
  const Options& options_;
  hsm::Program program_;
  std::uint64_t signature_;
  Scores::Matrix<std::int32_t> results_;  // a row an episode: its score, then its metrics
};

}  // namespace evochart::evolve
