// Scores for people to rely on: measured on test episodes, which nothing was chosen on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "evolve/options/options.hpp"
#include "evolve/results/statistics.hpp"
#include "evolve/scoring/resources.hpp"

namespace evochart::evolve {

inline constexpr std::uint32_t max_test_episodes = 100'000'000;

struct Assessment {
  double score = 0;
  /// The 95% interval of the score: a point in a deterministic world, and otherwise nothing after
  /// only one episode.
  std::optional<Interval> ci95;
  std::uint32_t episodes = 0;
  /// Means, in the palette's order.
  std::vector<std::pair<std::string, double>> metrics;
  /// The value of the config's objective, unless that is just the score.
  std::optional<double> objective;
};

/// Half the width of the 95% interval of a mean over episodes of this world.
std::optional<double> margin_in(const sim::World& world, const RunningMean& mean);

/// Plays the first `episodes` test episodes of `seed`, or one in a deterministic world.
/// The chart has been through sim::adopt().
Assessment assess(const hsm::Chart& chart, const sim::World& world, std::uint32_t episodes,
                  std::uint64_t seed, hsm::Engine engine, const Resources& resources,
                  const Objective& objective = {});

struct Contender {
  /// "champion", or a Baseline's.
  std::string role;
  hsm::Chart chart;
  Assessment test;
};

/// The champion, then each of baselines().
std::vector<Contender> compare(const hsm::Chart& champion, const sim::World& world,
                               const Options& options, const Resources& resources);

}  // namespace evochart::evolve
