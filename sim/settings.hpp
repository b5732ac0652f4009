// Config keys as worlds and the search declare them, and their checked values.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "hsm/error.hpp"

namespace evochart::sim {

using Texts = std::vector<std::string>;

/// A list that holds more than texts, as only a key of `any_type` may. Each item is spelt as in
/// both TOML and JSON: `0.5`, `true`, `"word"` or `[1, 2]`.
struct Literals : Texts {};

using Value = std::variant<bool, std::int64_t, double, std::string, Texts, Literals>;

/// A key that allows it takes this text in place of a number, which its reader then works out.
inline constexpr std::string_view automatic = "auto";
enum class Automatic : std::uint8_t { never, allowed, by_default };

struct Key {
  /// Dotted, as `--set` takes it: "world.ann.reload_ticks". A name such as "sequences.*" declares
  /// an open table, whose members users name and this key describes. So does "world.*.chart".
  std::string name;
  /// The default, which also gives the key its type.
  Value fallback;
  /// A phrase, with no full stop.
  std::string help;
  /// For numbers, both included.
  double lowest = -std::numeric_limits<double>::infinity();
  double highest = std::numeric_limits<double>::infinity();
  /// For a text, if it is one of a few.
  Texts choices;
  /// Whether the texts name files, which the config's reader makes absolute.
  bool names_files = false;
  /// Among files, an entry that starts with this is not one.
  std::string built_in_prefix;
  /// Whether the texts are a program and its arguments. One text does not serve as such a list, and
  /// a world with such a key is built from a run's folder only if the user trusts that.
  bool names_program = false;
  /// Whether a value of any type will do.
  bool any_type = false;
  /// Whether no episode's result depends on it, as with a timeout. `resume` may then change it.
  bool changes_no_result = false;
  Automatic automatic = Automatic::never;
  /// Whether a world's number is a rule of the game, which `explain` nudges. A seed is not, nor is
  /// what an outcome scores.
  bool is_rule = true;
  /// For an open table: whether its members' names may have dots.
  bool nests = false;
  /// Among files, this one word is not one.
  std::string built_in_word = {};
  /// Whether it picks the role that evolves, and so can neither vary nor change within a run.
  bool picks_role = false;

  Value default_value() const {
    return automatic == Automatic::by_default ? std::string(sim::automatic) : fallback;
  }
  bool is_open_table() const {
    return name.ends_with(".*") || name.find(".*.") != std::string::npos;
  }
};

/// Holds a value of the right type and range for every declared key.
class Settings {
 public:
  explicit Settings(std::vector<Key> keys);

  std::span<const Key> keys() const { return keys_; }
  /// Throws InputError at `where`, with a suggestion, for an unknown name. For a member of an open
  /// table, returns the table's key.
  const Key& key(std::string_view name, const Location& where = {}) const;
  /// The dotted names that were set under an open table's key, such as "sequences.*", sorted.
  Texts members(std::string_view open_key) const;

  /// Throws InputError at `where` for an unknown key, a wrong type or a value out of range.
  /// An integer serves as a number, and one text as a list of one. `items` locates a list's
  /// entries.
  void set(std::string_view name, Value value, Location where = {},
           std::vector<Location> items = {});
  /// Takes a member out of its open table, if it is there.
  void unset(const std::string& member) { members_.erase(member); }

  const Value& value(std::string_view name) const;
  bool is_automatic(std::string_view name) const {
    return value(name) == Value(std::string(automatic));
  }
  bool flag(std::string_view name) const { return std::get<bool>(value(name)); }
  std::int64_t integer(std::string_view name) const { return std::get<std::int64_t>(value(name)); }
  double number(std::string_view name) const { return std::get<double>(value(name)); }
  const std::string& text(std::string_view name) const {
    return std::get<std::string>(value(name));
  }
  const Texts& texts(std::string_view name) const { return std::get<Texts>(value(name)); }

  /// Where a key was set, for errors found later. Empty for a default.
  const Location& where(std::string_view name) const;
  const Location& where(std::string_view name, std::size_t item) const;

 private:
  struct Entry {
    Value value;
    Location where;
    std::vector<Location> items;
  };

  std::size_t position(std::string_view name, const Location& where = {}) const;
  const Entry& entry(std::string_view name) const;

  std::vector<Key> keys_;
  std::vector<Entry> entries_;  // by key
  std::map<std::string, Entry, std::less<>> members_;
};

}  // namespace evochart::sim
