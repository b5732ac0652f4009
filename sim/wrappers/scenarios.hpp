// One world made of several that differ only in their rules, as a config's [vary] asks. Each of
// those is a *scenario*, and an episode plays the one that its seed picks.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sim/world.hpp"

namespace evochart::sim {

struct Scenario {
  /// Each varied key, with its value as TOML spells it.
  std::vector<std::pair<std::string, std::string>> values;
  std::unique_ptr<World> world;
};

/// Such as "world.coins = 4, world.sight = 8".
std::string scenario_label(std::span<const std::pair<std::string, std::string>> values);

/// Its senses and timers cover the ranges of all. Throws InputError at `where` if their palettes
/// differ in anything else, since one chart must suit them all.
std::unique_ptr<World> join_scenarios(std::vector<Scenario> scenarios, const Location& where);

/// None, unless the world is from join_scenarios().
std::span<const Scenario> scenarios_of(const World& world);

/// For these three, any other world is its own one scenario.
std::uint32_t scenario_count(const World& world);
/// Counts round and round them, so that it also takes an episode's seed.
const World& scenario_at(const World& world, std::uint64_t number);
/// A seed much like `seed` that picks that scenario.
std::uint64_t seed_in_scenario(std::uint64_t seed, std::uint64_t number, std::uint32_t count);

}  // namespace evochart::sim
