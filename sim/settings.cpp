#include "sim/settings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "hsm/ascii.hpp"

namespace evochart::sim {
namespace {

constexpr std::array<std::string_view, std::variant_size_v<Value>> type_names = {
    "true or false", "a whole number", "a number", "a text", "a list of texts", "a list"};

std::string shown(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return fmt::format("{}", *flag);
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return fmt::format("{}", *integer);
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{:#}", *number);
  if (const auto* text = std::get_if<std::string>(&value)) {
    return fmt::format("the text \"{}\"", *text);
  }
  return "a list";
}

std::string_view hint_for(const Value& refused) {
  const auto* text = std::get_if<std::string>(&refused);
  const bool is_number_with_comma = text != nullptr && text->find(',') != std::string::npos &&
                                    text->find_first_not_of("0123456789+-.,") == std::string::npos;
  return is_number_with_comma ? "; write numbers without a comma, as 0.5 or 1000" : "";
}

Value widened(Value value, const Value& wanted) {
  const auto* integer = std::get_if<std::int64_t>(&value);
  if (integer != nullptr && std::holds_alternative<double>(wanted)) {
    return static_cast<double>(*integer);
  }
  const auto* text = std::get_if<std::string>(&value);
  if (text != nullptr && std::holds_alternative<Texts>(wanted)) return Texts{*text};
  return value;
}

void check_range(std::string_view name, const Key& key, const Value& value, const Location& where) {
  const auto* integer = std::get_if<std::int64_t>(&value);
  if (integer == nullptr && !std::holds_alternative<double>(value)) return;
  const double number =
      integer != nullptr ? static_cast<double>(*integer) : std::get<double>(value);
  if (number >= key.lowest && number <= key.highest) return;
  std::string range = fmt::format("from {} to {}", key.lowest, key.highest);
  if (std::isinf(key.highest)) range = fmt::format("at least {}", key.lowest);
  if (std::isinf(key.highest) && std::isinf(key.lowest)) range = "a number";
  throw InputError(where, fmt::format("{} must be {}, not {}", name, range, shown(value)));
}

std::string_view last_part(std::string_view name) { return name.substr(name.rfind('.') + 1); }

bool takes_member(const Key& key, std::string_view name) {
  if (!key.is_open_table()) return false;
  const std::size_t star = key.name.rfind('*');
  const std::string_view before = std::string_view(key.name).substr(0, star);
  const std::string_view after = std::string_view(key.name).substr(star + 1);
  if (!name.starts_with(before) || !name.substr(star).ends_with(after)) return false;
  return key.nests || name.find('.', star) >= name.size() - after.size();
}

// These are TOML's bare keys, so a member is spelt the same in a file and after --set.
void check_member_name(std::string_view name, const Location& where) {
  const auto is_plain = [](char c) { return hsm::is_alphanumeric(c) || c == '_' || c == '-'; };
  const std::string_view member = last_part(name);
  if (!member.empty() && std::ranges::all_of(member, is_plain)) return;
  throw InputError(
      where,
      fmt::format("'{}' cannot name a key; use only a to z, A to Z, digits, _ and -", member));
}

// A key is misspelt, or stands under the wrong table, or both.
std::string suggest_key(std::string_view name, std::span<const Key> keys) {
  Texts names;
  Texts last_parts;
  for (const Key& key : keys) {
    if (key.nests || (key.is_open_table() && !key.name.ends_with('*'))) continue;
    if (last_part(key.name) == last_part(name)) {
      return fmt::format("; did you mean '{}'?", key.name);
    }
    names.push_back(key.name);
    if (key.is_open_table()) names.back().replace(key.name.size() - 1, 1, last_part(name));
    last_parts.emplace_back(last_part(key.name));
  }
  const std::string* close = closest(name, names);
  if (const std::string* part = closest(last_part(name), last_parts);
      close == nullptr && part != nullptr) {
    close = &names[static_cast<std::size_t>(part - last_parts.data())];
  }
  return close != nullptr ? fmt::format("; did you mean '{}'?", *close) : "";
}

}  // namespace

Settings::Settings(std::vector<Key> keys) : keys_(std::move(keys)) {
  for (const Key& declared : keys_) entries_.push_back({.value = declared.default_value()});
}

std::size_t Settings::position(std::string_view name, const Location& where) const {
  auto found = std::ranges::find(keys_, name, &Key::name);
  if (found == keys_.end()) {
    found = std::ranges::find_if(keys_, [&](const Key& key) { return takes_member(key, name); });
  }
  if (found != keys_.end()) return static_cast<std::size_t>(found - keys_.begin());
  throw InputError(where, fmt::format("unknown key '{}'{}", name, suggest_key(name, keys_)));
}

const Key& Settings::key(std::string_view name, const Location& where) const {
  return keys_[position(name, where)];
}

Texts Settings::members(std::string_view open_key) const {
  Texts names;
  for (const auto& member : members_) {
    if (key(member.first).name == open_key) names.push_back(member.first);
  }
  return names;
}

const Settings::Entry& Settings::entry(std::string_view name) const {
  const auto member = members_.find(name);
  return member != members_.end() ? member->second : entries_[position(name)];
}

void Settings::set(std::string_view name, Value value, Location where,
                   std::vector<Location> items) {
  const std::size_t at = position(name, where);
  const Key& declared = keys_[at];
  if (declared.is_open_table()) check_member_name(name, where);
  if (declared.names_program && std::holds_alternative<std::string>(value)) {
    throw InputError(where, fmt::format("{} must be a list of arguments, such as [\"python3\", "
                                        "\"game.py\"], not {}: no shell is used to split it",
                                        name, shown(value)));
  }
  if (!declared.any_type) value = widened(std::move(value), declared.fallback);
  const bool takes_auto = declared.automatic != Automatic::never;
  const bool is_auto = takes_auto && value == Value(std::string(automatic));
  if (!declared.any_type && !is_auto && value.index() != declared.fallback.index()) {
    throw InputError(
        where,
        fmt::format(
            "{} must be {}, not {}{}", name, type_names[declared.fallback.index()], shown(value),
            takes_auto && hint_for(value).empty() ? "; or write \"auto\"" : hint_for(value)));
  }
  check_range(name, declared, value, where);
  if (const auto* text = std::get_if<std::string>(&value);
      text != nullptr && !declared.choices.empty() &&
      std::ranges::count(declared.choices, *text) == 0) {
    throw InputError(where, fmt::format("{} cannot be '{}'{}", name, *text,
                                        suggestion(*text, declared.choices)));
  }
  Entry& slot = declared.is_open_table() ? members_[std::string(name)] : entries_[at];
  slot = {std::move(value), std::move(where), std::move(items)};
}

const Value& Settings::value(std::string_view name) const { return entry(name).value; }

const Location& Settings::where(std::string_view name) const { return entry(name).where; }

const Location& Settings::where(std::string_view name, std::size_t item) const {
  const Entry& found = entry(name);
  return item < found.items.size() ? found.items[item] : found.where;
}

}  // namespace evochart::sim
