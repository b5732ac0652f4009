#include "evolve/results/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "sim/random.hpp"

namespace evochart::evolve {
namespace {

// The 97.5% point. Exact for few degrees of freedom, then by its expansion about the normal's
// (Abramowitz and Stegun 26.7.5), which is within 0.001 from there on.
double student_t(std::uint32_t freedom) {
  constexpr std::array<double, 5> few = {12.7062, 4.3027, 3.1824, 2.7764, 2.5706};
  if (freedom <= few.size()) return few[freedom - 1];
  const double r = 1.0 / freedom;
  return 1.959964 + r * (2.372271 + r * (2.822499 + r * (2.555850 + r * 1.589534)));
}

}  // namespace

void RunningMean::add(double value, std::optional<std::uint32_t> cluster) {
  constexpr double round_number = 1 << 20;
  if (count_++ == 0) origin_ = std::trunc(value / round_number) * round_number;
  const double distance = value - origin_;
  sum_ += distance;
  squares_ += distance * distance;
  if (!cluster) return;
  Cluster& own = clusters_[*cluster];
  own = {own.count + 1, own.sum + distance, own.squares + distance * distance};
}

std::optional<double> RunningMean::margin() const {
  if (count_ < 2) return std::nullopt;
  const double mean = sum_ / count_;
  const double variance = std::max(0.0, (squares_ - count_ * mean * mean) / (count_ - 1));
  const double over_values = student_t(count_ - 1) * std::sqrt(variance / count_);
  if (clusters_.size() < 2) return over_values;
  // The cluster-robust variance: a cluster's residuals are summed before they are squared.
  double squares = variance * (count_ - 1);
  for (const auto& [number, own] : clusters_) {
    const double residual = own.sum - own.count * mean;
    squares += residual * residual - (own.squares - 2 * mean * own.sum + own.count * mean * mean);
  }
  const auto freedom = static_cast<std::uint32_t>(clusters_.size() - 1);
  const double error = std::sqrt(std::max(0.0, squares) * (freedom + 1) / freedom) / count_;
  return std::max(over_values, student_t(freedom) * error);
}

Bootstrap::Bootstrap(std::size_t size) {
  sim::Random random(0, sim::Purpose::test);
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> counts;
  std::vector<std::uint32_t> ranks(size);
  const auto upper = ranks.begin() + std::ssize(ranks) / 2;
  for (std::size_t i = 0; i < resamples; ++i) {
    for (std::uint32_t& rank : ranks) rank = random.below(size);
    std::ranges::nth_element(ranks, upper);
    ++counts[{size % 2 == 1 ? *upper : *std::max_element(ranks.begin(), upper), *upper}];
  }
  for (const auto& [middle, count] : counts) {
    middles_.push_back({middle.first, middle.second, count});
  }
}

Estimate Bootstrap::estimate(std::vector<double> sample) const {
  if (sample.size() == 1) return {sample.front()};
  std::ranges::sort(sample);
  const auto between = [&](std::size_t a, std::size_t b) { return (sample[a] + sample[b]) / 2; };
  std::vector<std::pair<double, std::size_t>> medians;
  medians.reserve(middles_.size());
  for (const Middle& middle : middles_) {
    medians.emplace_back(between(middle.lower, middle.upper), middle.count);
  }
  std::ranges::sort(medians);
  const auto at_rank = [&](std::size_t rank) {
    auto next = medians.begin();
    for (; rank >= next->second; ++next) rank -= next->second;
    return next->first;
  };
  constexpr std::size_t tail = resamples / 40;
  return {.median = between((sample.size() - 1) / 2, sample.size() / 2),
          .ci95 = Interval{at_rank(tail), at_rank(resamples - 1 - tail)}};
}

double score_after(std::span<const Improvement> curve, std::uint64_t evaluations) {
  return (std::ranges::upper_bound(curve, evaluations, {}, &Improvement::evaluations) - 1)->score;
}

}  // namespace evochart::evolve
