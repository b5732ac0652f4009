// Test episodes to watch: which ones, and their recordings.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/world.hpp"

namespace evochart::evolve {

/// The episode that `score` plays as its `number`-th, counting from 0. Where it plays several
/// scenarios, they take turns here.
struct TestEpisode {
  TestEpisode(const sim::World& whole, std::uint64_t test_seed, std::uint32_t number);

  const sim::World& world;
  std::uint64_t seed;
  /// Nothing, or what to add to its outcome, such as " (world.coins = 4)".
  std::string remark;
};

sim::Recording record_test_episode(const sim::World& world, const hsm::Program& program,
                                   std::uint64_t test_seed, std::uint32_t number);

/// The number of a test episode on which the chart does well, but is not at its luckiest.
std::uint32_t good_episode(const sim::World& world, const hsm::Chart& chart,
                           std::uint64_t test_seed);

/// The numbers of at most `count` of the first `among` test episodes, from the chart's best to its
/// worst. Each way that its episodes end has one, if there is room, and common ways have more. So a
/// chart that seldom wins is still seen to win. A deterministic world has one for each scenario.
std::vector<std::uint32_t> choose_episodes(const sim::World& world, const hsm::Chart& chart,
                                           std::uint64_t test_seed, std::uint32_t among,
                                           std::uint32_t count);

}  // namespace evochart::evolve
