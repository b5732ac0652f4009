#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include <fmt/format.h>

#include "evolve/options/config.hpp"
#include "evolve/options/editions.hpp"
#include "evolve/options/options.hpp"
#include "evolve/options/toml.hpp"
#include "evolve/options/vary.hpp"
#include "hsm/ascii.hpp"
#include "hsm/formats/foreign.hpp"
#include "platform/host.hpp"

namespace evochart::evolve {
namespace {

constexpr std::size_t largest_config = std::size_t{1} << 20;

std::string absolute_entry(const std::string& entry, const sim::Key& key,
                           const std::filesystem::path& base) {
  if (entry.empty() || entry == key.built_in_word ||
      (!key.built_in_prefix.empty() && entry.starts_with(key.built_in_prefix))) {
    return entry;
  }
  // A shell leaves the ~ of "--set key=~/file" alone.
  const bool from_home = entry.size() > 1 && *std::filesystem::path(entry).begin() == "~";
  const std::filesystem::path home = from_home ? platform::home_folder() : "";
  const std::filesystem::path path =
      std::filesystem::absolute(home.empty() ? base / entry : home / entry.substr(2));
  // Only the folder is resolved: a link's own name says which format it is in.
  std::error_code failure;
  const std::filesystem::path folder = weakly_canonical(path.parent_path(), failure);
  if (failure) return path.generic_string();
  return (path.filename() == "." ? folder : folder / path.filename()).generic_string();
}

sim::Value with_absolute_files(sim::Value value, const sim::Key& key,
                               const std::filesystem::path& base) {
  if (!key.names_files) return value;
  for (std::string& text : texts_in(value)) text = absolute_entry(text, key, base);
  return value;
}

// What is left of ["a.txt", "b.txt"] once a shell has taken the quotes.
sim::Texts bare_list(std::string_view inside) {
  sim::Texts words;
  while (!hsm::trimmed(inside).empty()) {
    const std::size_t end = std::min(inside.find(','), inside.size());
    words.emplace_back(hsm::trimmed(inside.substr(0, end)));
    inside.remove_prefix(std::min(end + 1, inside.size()));
  }
  return words;
}

sim::Value plain_value(std::string_view text) {
  if (auto integer = hsm::parse_number<std::int64_t>(text)) return *integer;
  if (auto number = hsm::parse_number<double>(text)) return *number;
  return read_toml_value(text).value_or(std::string(text));
}

// The key's type decides what a bare word means. Settings::set() refuses what still does not fit.
sim::Value typed_value(std::string_view typed, const sim::Key& key) {
  const std::string_view text = hsm::trimmed(typed);
  const bool bracketed = text.starts_with('[') && text.ends_with(']');
  const std::string_view inside = bracketed ? text.substr(1, text.size() - 2) : "";
  const bool wants_list = std::holds_alternative<sim::Texts>(key.fallback);
  if (key.any_type && bracketed) {
    if (auto value = read_toml_value(text)) return *value;
    if (inside.find_first_of("[]{}\"") != std::string_view::npos) return std::string(text);
    std::vector<sim::Value> items;
    for (const std::string& word : bare_list(inside)) items.push_back(plain_value(word));
    return list_of(items);
  }
  if (wants_list && text.empty()) return sim::Texts{};
  if (!wants_list && !std::holds_alternative<std::string>(key.fallback)) return plain_value(text);
  if (bracketed || text.starts_with('"') || text.starts_with('\'')) {
    const std::optional<sim::Value> value = read_toml_value(text);
    if (value && !std::holds_alternative<sim::Literals>(*value)) return *value;
  }
  if (bracketed) return bare_list(inside);
  return std::string(text);
}

// Takes "[4, 5]" and "4,5" alike.
void vary_from_flag(sim::Settings& settings, const Override& given) {
  const Location where{given.flag};
  sim::Texts words = split_outside(given.value, ',', where);
  if (const std::string all = words.front(); words.size() == 1 && all.starts_with('[')) {
    words = split_outside(std::string_view(all).substr(1, all.size() - 2), ',', where);
    if (words.back().empty()) words.pop_back();
  }
  if (given.key == vary_table && words.empty()) {
    for (const std::string& member : settings.members(vary_table)) stop_varying(settings, member);
    return;
  }
  const sim::Key& key = varied_key(settings, given.key, where);
  if (words.empty()) return stop_varying(settings, given.key);
  std::vector<sim::Value> values;
  for (const std::string& word : words) {
    if (word.empty())
      throw InputError(where, fmt::format("a value is missing in '{}'", given.value));
    values.push_back(with_absolute_files(typed_value(word, key), key, {}));
  }
  set_varied(settings, given.key, std::move(values), where);
}

void set_from_flag(sim::Settings& settings, const Override& given) {
  if (given.key.starts_with(vary_prefix)) return vary_from_flag(settings, given);
  const Location where{given.flag};
  const sim::Key& key = settings.key(given.key, where);
  settings.set(given.key, with_absolute_files(typed_value(given.value, key), key, {}), where);
  settings.unset(std::string(vary_prefix) + given.key);
}

// A key that flags both set and vary, in either order, varies.
Overrides varied_last(Overrides overrides) {
  std::ranges::stable_partition(
      overrides, [](const Override& one) { return !one.key.starts_with(vary_prefix); });
  return overrides;
}

const sim::Key* first_key_under(const sim::Settings& settings, const std::string& table) {
  for (const sim::Key& key : settings.keys()) {
    if (key.name.starts_with(table + ".")) return &key;
  }
  return nullptr;
}

// As [world.thief] is for the key "world.*.chart".
bool is_named_by_user(const sim::Settings& settings, const std::string& table) {
  const std::size_t dot = table.rfind('.');
  return dot != std::string::npos &&
         first_key_under(settings, table.substr(0, dot) + ".*") != nullptr &&
         std::ranges::count(settings.keys(), table, &sim::Key::name) == 0;
}

void check_table(const sim::Settings& settings, const TomlEntry& table) {
  const std::size_t skipped = table.name.starts_with(vary_prefix) ? vary_prefix.size() : 0;
  const std::string name_in_world = table.name.substr(skipped);
  if (first_key_under(settings, name_in_world) != nullptr ||
      is_named_by_user(settings, name_in_world))
    return;
  if (skipped > 0) {
    varied_key(settings, table.name, table.where);
    throw InputError(table.where, table.name + " must be a list of values, not a table");
  }
  sim::Texts tables;
  for (const sim::Key& key : settings.keys()) {
    const std::size_t dot = key.name.rfind('.');
    if (dot == std::string::npos) continue;
    const std::string name = key.name.substr(0, dot);
    if (std::ranges::count(tables, name) == 0) tables.push_back(name);
  }
  throw InputError(table.where,
                   fmt::format("unknown table '{}'{}", table.name, suggestion(table.name, tables)));
}

void vary_from_file(sim::Settings& settings, const TomlEntry& entry,
                    const std::filesystem::path* base) {
  const sim::Key& key = varied_key(settings, entry.name, entry.where);
  auto values = entry.value ? items_of(*entry.value) : std::nullopt;
  if (!values) {
    throw InputError(entry.where,
                     fmt::format("under [vary], {} takes a list of values, as in [a, b]",
                                 entry.name.substr(vary_prefix.size())));
  }
  for (sim::Value& value : *values) {
    if (base != nullptr) value = with_absolute_files(value, key, *base);
  }
  set_varied(settings, entry.name, *std::move(values), entry.where, entry.items);
}

// A value that was set on purpose, and that no episode will have.
void warn_of_outranked_values(const sim::Settings& settings, const Log& log) {
  const sim::Settings nominal = nominal_settings(settings);
  for (const std::string& member : settings.members(vary_table)) {
    const std::string name = member.substr(vary_prefix.size());
    const sim::Value* own = value_if_set(settings, name);
    if (own == nullptr || *own == nominal.value(name) ||
        *own == settings.key(name).default_value() ||
        settings.where(name).file != settings.where(member).file) {
      continue;
    }
    log.warn(located(settings.where(name),
                     fmt::format("{} = {} is not used, since [vary] gives it {}; change that list",
                                 name, toml_text(*own), toml_text(settings.value(member)))));
  }
}

// `base` is the folder that files are relative to, or null to leave them as written.
void set_from_file(sim::Settings& settings, const TomlEntry& entry,
                   const std::filesystem::path* base) {
  if (entry.name.starts_with(vary_prefix)) return vary_from_file(settings, entry, base);
  if (const sim::Key* inner = first_key_under(settings, entry.name)) {
    const std::string example = inner->nests ? "world.my_rule"
                                : inner->is_open_table()
                                    ? "my_name"
                                    : inner->name.substr(entry.name.size() + 1);
    throw InputError(entry.where,
                     fmt::format("'{0}' is a table: write [{0}], and under it keys such as {1}",
                                 entry.name, example));
  }
  const sim::Key& key = settings.key(entry.name, entry.where);
  const bool misfits = !entry.value || (!entry.description.empty() && !key.any_type);
  if (misfits && key.is_open_table()) {
    throw InputError(entry.where, fmt::format("{} cannot be {}; each key of this table is {}",
                                              entry.name, entry.description, key.help));
  }
  if (misfits && key.names_program) {
    throw InputError(entry.where, fmt::format("{} cannot be {}; put each argument in quotes",
                                              key.name, entry.description));
  }
  if (misfits) {
    throw InputError(entry.where, fmt::format("{} cannot be {}; its default is {}", key.name,
                                              entry.description, toml_text(key.default_value())));
  }
  settings.set(entry.name,
               base != nullptr ? with_absolute_files(*entry.value, key, *base) : *entry.value,
               entry.where, entry.items);
}

// The kind of world decides which other keys there are, and the edition their defaults, so those
// two are settled first. A stored run lacks only keys that are newer than itself. Those keep the
// defaults that they are declared with, as its edition may have changed since, if not yet released.
sim::Settings declared_settings(const std::vector<TomlEntry>& entries, const Overrides& overrides,
                                Worlds worlds, bool is_stored) {
  if (worlds.empty()) throw std::logic_error("this program was built without a world");
  sim::Key kind{.name = std::string(kind_key),
                .fallback = worlds.front().name,
                .help = "the game that scores the charts"};
  for (const sim::WorldKind& world : worlds) kind.choices.push_back(world.name);

  std::vector<sim::Key> keys = option_keys();
  keys.push_back(std::move(kind));

  const auto comes_first = [](std::string_view name) {
    return name == kind_key || name == edition_key;
  };
  sim::Settings choice(keys);
  for (const TomlEntry& entry : entries) {
    if (comes_first(entry.name)) set_from_file(choice, entry, nullptr);
  }
  for (const Override& given : overrides) {
    if (comes_first(given.key)) set_from_flag(choice, given);
  }
  const sim::WorldKind& world =
      *std::ranges::find(worlds, choice.text(kind_key), &sim::WorldKind::name);
  keys.insert(keys.end(), world.keys.begin(), world.keys.end());
  const auto edition = static_cast<std::size_t>(is_stored ? 1 : choice.integer(edition_key));
  sim::Settings settings(with_defaults_of(editions().first(edition), std::move(keys)));
  settings.set(kind_key, world.name, choice.where(kind_key));
  return settings;
}

// `base` is null for a stored run's config.
sim::Settings settings_of(const std::vector<TomlEntry>& entries, const Overrides& overrides,
                          Worlds worlds, const std::filesystem::path* base) {
  sim::Settings settings = declared_settings(entries, overrides, worlds, base == nullptr);
  for (const sim::Key& key : settings.keys()) {
    if (base == nullptr || !key.names_files || key.is_open_table()) continue;
    settings.set(key.name, with_absolute_files(key.fallback, key, *base));
  }
  for (const TomlEntry& entry : entries) {
    const bool is_key =
        std::ranges::find(settings.keys(), entry.name, &sim::Key::name) != settings.keys().end();
    if (entry.is_table && !is_key) {
      check_table(settings, entry);
    } else if (entry.name != kind_key) {
      set_from_file(settings, entry, base);
    }
  }
  for (const Override& given : varied_last(overrides)) {
    if (given.key != kind_key) set_from_flag(settings, given);
  }
  return settings;
}

}  // namespace

// A quote within a bare word opens nothing.
sim::Texts split_outside(std::string_view text, char separator, const Location& where) {
  sim::Texts parts(1);
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const std::string_view before = hsm::trimmed(parts.back());
    if (quote == '"' && c == '\\' && at + 1 < text.size()) {
      parts.back() += text.substr(at++, 2);
      continue;
    }
    if (quote != 0) {
      if (c == quote) quote = 0;
    } else if (c == '"' || c == '\'') {
      if (before.empty() || before.ends_with('[') || before.ends_with(',')) quote = c;
    } else if (c == '[' || c == ']') {
      depth += c == '[' ? 1 : -1;
    } else if (c == separator && depth == 0) {
      parts.emplace_back();
      continue;
    }
    parts.back() += c;
  }
  if (quote != 0 || depth != 0) {
    throw InputError(where, fmt::format("a bracket or a quote has no partner in '{}'", text));
  }
  for (std::string& part : parts) part = std::string(hsm::trimmed(part));
  return parts;
}

std::span<std::string> texts_in(sim::Value& value) {
  if (auto* text = std::get_if<std::string>(&value)) return {text, 1};
  if (auto* texts = std::get_if<sim::Texts>(&value)) return *texts;
  return {};
}

sim::Settings read_config(std::string_view bytes, const std::string& file, Worlds worlds,
                          const Overrides& overrides, const Log& log) {
  const auto entries = hsm::naming_foreign_formats(bytes, file, hsm::Wanted::config, [&] {
    if (bytes.size() > largest_config) {
      throw InputError({file}, "a config holds at most 1 MiB; is this the right file?");
    }
    return read_toml(hsm::decode_text(bytes, file), file);
  });
  const std::filesystem::path base = std::filesystem::path(file).parent_path();
  if (entries.empty() && !file.empty()) {
    log.warn(located({file}, "this config sets no key, so the defaults apply"));
  }
  sim::Settings settings = settings_of(entries, overrides, worlds, &base);
  warn_of_outranked_values(settings, log);
  return settings;
}

sim::Settings read_resolved_config(std::string_view text, const std::string& file, Worlds worlds) {
  return settings_of(read_toml(text, file), {}, worlds, nullptr);
}

void apply_overrides(sim::Settings& settings, const Overrides& overrides) {
  const std::string kind = settings.text(kind_key);
  for (const Override& given : varied_last(overrides)) {
    if (given.key == edition_key &&
        typed_value(given.value, settings.key(edition_key, {given.flag})) !=
            settings.value(edition_key)) {
      throw InputError({given.flag},
                       "a run has stored the value of every key, so another edition would change "
                       "none of them; start a new run");
    }
    const sim::Key& key = settings.key(given.key, {given.flag});
    if (key.picks_role && typed_value(given.value, key) != settings.value(key.name)) {
      throw InputError({given.flag},
                       fmt::format("this run's charts were made for one role, so {} cannot change; "
                                   "start a new run",
                                   key.name));
    }
    set_from_flag(settings, given);
    if (settings.text(kind_key) == kind) continue;
    throw InputError({given.flag},
                     fmt::format("this run's charts were made for the world '{}', and {} cannot "
                                 "change; start a new run",
                                 kind, kind_key));
  }
}

}  // namespace evochart::evolve
