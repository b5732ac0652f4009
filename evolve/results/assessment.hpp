// Scores for people to rely on: measured on test episodes, which nothing was chosen on.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "evolve/options/options.hpp"
#include "evolve/results/baselines.hpp"
#include "evolve/results/statistics.hpp"
#include "evolve/scoring/resources.hpp"

namespace evochart::evolve {

inline constexpr std::uint32_t max_test_episodes = 100'000'000;

/// Half the width of the 95% interval of a mean over episodes of this world.
std::optional<double> margin_in(const sim::World& world, const RunningMean& mean);

/// The score is `mean`, with the interval that `spread` gives it. Both are `scale` times too large.
Assessment assessment_of(const Tally& tally, double mean, const RunningMean& spread, double scale,
                         const sim::World& world);

/// Such as "still_share is 0.42, which is 0.12 over its limit of 0.3".
std::string miss_in_words(const LimitCheck& limit);

/// Is given each episode's number and scenario, and its score and metrics in the world's own units.
/// Those of one scenario come in order.
using OnEpisode =
    std::function<void(std::uint32_t number, std::uint32_t scenario, const Tally& results)>;

/// Plays the first `episodes` test episodes of `seed` in each scenario, or one in a deterministic
/// world. The chart has been through sim::adopt().
Assessment assess(const hsm::Chart& chart, const sim::World& world, std::uint32_t episodes,
                  std::uint64_t seed, hsm::Engine engine, const Resources& resources,
                  const Objective& objective = {}, const OnEpisode& on_episode = {});

/// The same, on the config's test episodes.
Assessment test_chart(const hsm::Chart& chart, const sim::World& world, const Options& options,
                      const Resources& resources);

/// How many test episodes each of these charts is to play: the config's number, or for "auto" a
/// round one that their allowance pays for.
std::uint32_t affordable_tests(std::span<const hsm::Chart> charts, const sim::World& world,
                               const Options& options, const Resources& resources);

/// The champion, then each of the baselines.
std::vector<Contender> compare(const hsm::Chart& champion, std::span<const Baseline> baselines,
                               const sim::World& world, const Options& options,
                               const Resources& resources);

}  // namespace evochart::evolve
