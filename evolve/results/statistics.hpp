// The statistics of results: medians over runs with bootstrap intervals, and Student's t for means.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "evolve/records.hpp"

namespace evochart::evolve {

/// The mean of values that come one at a time.
class RunningMean {
 public:
  /// Values of one `cluster` share its luck, as the episodes on one generated map do.
  void add(double value, std::optional<std::uint32_t> cluster = std::nullopt);

  double value() const { return origin_ + sum_ / count_; }
  /// Half the width of the mean's 95% interval, by Student's t. One value gives none. With two
  /// clusters or more, it is the wider of that over the values and that over the clusters.
  std::optional<double> margin() const;

 private:
  struct Cluster {
    std::uint32_t count = 0;
    double sum = 0;
    double squares = 0;
  };

  std::map<std::uint32_t, Cluster> clusters_;
  std::uint32_t count_ = 0;
  /// The sums are of distances from this, so that a small spread is not lost beside huge values. It
  /// is a round number near the first value, and 0 unless that is huge.
  double origin_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

struct Estimate {
  double median = 0;
  /// The 95% interval of the median. One value gives none.
  std::optional<Interval> ci95;
};

/// Draws its resamples once, from a fixed seed, so equal samples always give equal intervals.
class Bootstrap {
 public:
  static constexpr std::size_t resamples = 10'000;
  /// A smaller sample gives its whole range, which holds the median less often than 95 times in
  /// 100.
  static constexpr std::size_t fewest_for_confidence = 6;

  /// For samples of `size` values, at least 1.
  explicit Bootstrap(std::size_t size);

  Estimate estimate(std::vector<double> sample) const;

 private:
  // A resample's median depends only on the ranks of its two middle values.
  struct Middle {
    std::uint32_t lower = 0;
    std::uint32_t upper = 0;
    std::size_t count = 0;
  };

  std::vector<Middle> middles_;
};

/// From `evaluations` on, a run's best score was `score`.
struct Improvement {
  std::uint64_t evaluations = 0;
  double score = 0;
};

/// Takes a run's improvements in order. `evaluations` is not before the first.
double score_after(std::span<const Improvement> curve, std::uint64_t evaluations);

}  // namespace evochart::evolve
