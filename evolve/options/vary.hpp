// A config's [vary] table, which lists several values for keys of the world.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/settings.hpp"

namespace evochart::evolve {

/// "vary.world.coins" holds the values of "world.coins".
inline constexpr std::string_view vary_prefix = "vary.";
inline constexpr std::string_view vary_table = "vary.*";
inline constexpr std::size_t max_combinations = 64;

sim::Key vary_key();

/// The key that a member of [vary] stands for. Throws InputError unless that may vary.
const sim::Key& varied_key(const sim::Settings& settings, std::string_view member,
                           const Location& where);

/// The items of a list, or nothing for any other value.
std::optional<std::vector<sim::Value>> items_of(const sim::Value& list);

/// Sets a member of [vary]. Throws InputError for no values, for one that its key does not take,
/// and for one that comes twice.
void set_varied(sim::Settings& settings, const std::string& member, std::vector<sim::Value> values,
                const Location& where, const std::vector<Location>& places = {});

struct Combination {
  /// Each varied key, with its value as TOML spells it.
  std::vector<std::pair<std::string, std::string>> values;
  /// The config's, with those values in place.
  sim::Settings settings;
};

/// Keys count in the order of their names, and the last changes fastest. None if nothing varies.
/// Throws InputError for more than `max_combinations`.
std::vector<Combination> combinations_of(const sim::Settings& settings);

/// Takes a member out of [vary], if it is there. Its key keeps its own value if that was in the
/// list, and otherwise gets the first.
void stop_varying(sim::Settings& settings, const std::string& member);
/// With none left.
sim::Settings nominal_settings(sim::Settings settings);

/// The value of a key that names files, or of a member of [vary] that stands for one, with `change`
/// applied to each file. Nothing for any other.
std::optional<sim::Value> with_files_changed(const sim::Settings& settings, const std::string& name,
                                             const std::function<void(std::string&)>& change);
sim::Texts files_under(const sim::Settings& settings, const std::string& name);

}  // namespace evochart::evolve
