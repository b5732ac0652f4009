// Reads a config, from a TOML file and the command line, into checked settings, and writes it back.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "evolve/log.hpp"
#include "sim/world.hpp"

namespace evochart::evolve {

using Worlds = std::span<const sim::WorldKind>;

inline constexpr std::string_view kind_key = "world.kind";
inline constexpr std::string_view generations_key = "evolution.generations";

/// A value for one key, as typed on the command line. One for a varied key ends its varying, as
/// does
/// "[]" for a member of [vary], or for all of them as "vary.*".
struct Override {
  std::string key;
  std::string value;
  /// What errors name in place of a file.
  std::string flag = "--set";
};

using Overrides = std::vector<Override>;

/// Reads a file's bytes, then applies the overrides. Files that it names become absolute paths.
sim::Settings read_config(std::string_view bytes, const std::string& file, Worlds worlds,
                          const Overrides& overrides = {}, const Log& log = {});

/// Reads what write_config() wrote, leaving paths as they are. A key that it lacks has the default
/// of edition 1.
sim::Settings read_resolved_config(std::string_view text, const std::string& file, Worlds worlds);

/// Files are relative to the current folder. Throws InputError for a change of `world.kind` or
/// `edition`.
void apply_overrides(sim::Settings& settings, const Overrides& overrides);

/// Every key with its help. Reading the result gives exactly the same values. A key that has
/// another value in `resolved` tells of that in a comment.
std::string write_config(const sim::Settings& settings,
                         const std::map<std::string, sim::Value>& resolved = {});

/// A config to edit. It sets the keys `in_force`, and shows as comments those `mentioned` and the
/// world's own.
std::string write_short_config(const sim::Settings& settings, const sim::Texts& in_force,
                               const sim::Texts& mentioned);

/// The names that have a value under a key: its own, or those of an open table's members.
sim::Texts names_under(const sim::Settings& settings, const sim::Key& key);

/// The value, or null for a member of an open table that was not set.
const sim::Value* value_if_set(const sim::Settings& settings, const std::string& name);

/// Splits typed text at each separator outside brackets and quotes, and trims the parts.
sim::Texts split_outside(std::string_view text, char separator, const Location& where);

/// The one text that a value is, or those of its list. None for any other value.
std::span<std::string> texts_in(sim::Value& value);

/// Texts if all the items are, and otherwise Literals.
sim::Value list_of(const std::vector<sim::Value>& items);

/// A value as a config spells it.
std::string toml_text(const sim::Value& value);

}  // namespace evochart::evolve
