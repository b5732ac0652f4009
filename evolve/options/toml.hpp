// TOML as a flat list of located values, so that the parser's headers stay in one source file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/settings.hpp"

namespace evochart::evolve {

struct TomlEntry {
  /// Dotted.
  std::string name;
  Location where;
  /// Empty for what no key can hold.
  std::optional<sim::Value> value;
  /// What it is, if only a key of any type can hold it, or none.
  std::string description;
  std::vector<Location> items;
  /// A table is an entry too, before those within it.
  bool is_table = false;
};

/// In the order of the text. Throws InputError for what is not TOML.
std::vector<TomlEntry> read_toml(std::string_view text, const std::string& file);

/// Empty unless all of `text` is one TOML value that a key could hold.
std::optional<sim::Value> read_toml_value(std::string_view text);

}  // namespace evochart::evolve
