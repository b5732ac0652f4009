// Medians and their intervals, against values worked out by hand.
#include "evolve/results/statistics.hpp"

#include <array>
#include <cmath>

#include <gtest/gtest.h>

namespace evochart::evolve {
namespace {

std::array<double, 3> estimate_of(const std::vector<double>& sample) {
  const Estimate estimate = Bootstrap(sample.size()).estimate(sample);
  return {estimate.median, estimate.ci95.value().low, estimate.ci95.value().high};
}

TEST(Bootstrap, GivesNoIntervalForOneValue) {
  const Estimate estimate = Bootstrap(1).estimate({4});
  EXPECT_EQ(estimate.median, 4);
  EXPECT_FALSE(estimate.ci95);
}

TEST(RunningMean, HasTheSameMarginBesideHugeValues) {
  for (const double offset : {0.0, 2e9, -2e9}) {
    RunningMean mean;
    mean.add(offset + 1);
    EXPECT_FALSE(mean.margin());
    for (const double value : {2, 3}) mean.add(offset + value);
    EXPECT_EQ(mean.value(), offset + 2);
    // The standard deviation is 1, and Student's t for 2 degrees of freedom is 4.3027.
    EXPECT_NEAR(mean.margin().value(), 4.3027 / std::sqrt(3), 1e-6);
  }
}

TEST(Bootstrap, TakesTheMedianOfTwoBetweenThem) {
  // A quarter of all resamples hold either value twice.
  EXPECT_EQ(estimate_of({3, 1}), (std::array{2.0, 1.0, 3.0}));
}

TEST(Bootstrap, CutsWhereTheBinomialTailsPassTwoAndAHalfPercent) {
  // Of 7, a resample's median is the least with P(Bin(7, 1/7) >= 4) = 1.0%, and among the least two
  // with P(Bin(7, 2/7) >= 4) = 10.8%.
  EXPECT_EQ(estimate_of({70, 10, 40, 20, 60, 30, 50}), (std::array{40.0, 20.0, 60.0}));
  // Of 5 it is the least with P(Bin(5, 1/5) >= 3) = 5.8%.
  EXPECT_EQ(estimate_of({1, 2, 3, 4, 100}), (std::array{3.0, 1.0, 100.0}));
}

TEST(ScoreAfter, HoldsEachImprovementUntilTheNext) {
  const std::vector<Improvement> curve = {{10, 0.1}, {30, 0.5}};
  EXPECT_EQ(score_after(curve, 10), 0.1);
  EXPECT_EQ(score_after(curve, 29), 0.1);
  EXPECT_EQ(score_after(curve, 30), 0.5);
  EXPECT_EQ(score_after(curve, 999), 0.5);
}

}  // namespace
}  // namespace evochart::evolve
