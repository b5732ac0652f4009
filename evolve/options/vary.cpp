#include "evolve/options/vary.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "evolve/options/config.hpp"
#include "evolve/options/toml.hpp"

namespace evochart::evolve {
namespace {

std::vector<sim::Value> values_under(const sim::Settings& settings, const std::string& member) {
  return items_of(settings.value(member)).value_or(std::vector<sim::Value>());
}

[[noreturn]] void refuse_combinations(const std::string& count, const Location& where) {
  throw InputError(where, fmt::format("the varied keys make {} combinations, and the limit is {}; "
                                      "drop a key or some values",
                                      count, max_combinations));
}

}  // namespace

sim::Key vary_key() {
  return {.name = std::string(vary_table),
          .fallback = sim::Texts{},
          .help = "a list of values for a key under `world.`; each episode plays one combination",
          .any_type = true,
          .nests = true};
}

const sim::Key& varied_key(const sim::Settings& settings, std::string_view member,
                           const Location& where) {
  const std::string_view name = member.substr(vary_prefix.size());
  const sim::Key& key = settings.key(name, where);
  if (!name.starts_with("world.") || name == kind_key || key.picks_role) {
    throw InputError(where, fmt::format("{} cannot vary; only the world's rules can, which are the "
                                        "keys under `world.` other than its kind{}",
                                        name, key.picks_role ? " and its role" : ""));
  }
  return key;
}

std::optional<std::vector<sim::Value>> items_of(const sim::Value& list) {
  if (const auto* texts = std::get_if<sim::Texts>(&list)) {
    return std::vector<sim::Value>(texts->begin(), texts->end());
  }
  const auto* literals = std::get_if<sim::Literals>(&list);
  if (literals == nullptr) return std::nullopt;
  std::vector<sim::Value> items;
  for (const std::string& text : *literals) items.push_back(read_toml_value(text).value_or(text));
  return items;
}

void set_varied(sim::Settings& settings, const std::string& member, std::vector<sim::Value> values,
                const Location& where, const std::vector<Location>& places) {
  const std::string name = member.substr(vary_prefix.size());
  if (values.empty()) {
    throw InputError(where, fmt::format("{} has no values to vary over; list some", name));
  }
  if (values.size() > max_combinations) {
    refuse_combinations(fmt::format("at least {}", values.size()), where);
  }
  sim::Settings trial({varied_key(settings, member, where)});
  for (std::size_t at = 0; at < values.size(); ++at) {
    const Location& place = at < places.size() ? places[at] : where;
    trial.set(name, values[at], place);
    values[at] = trial.value(name);
    if (std::ranges::count(std::span(values).first(at), values[at]) > 0) {
      throw InputError(place, fmt::format("the value {} of {} comes twice; remove one",
                                          toml_text(values[at]), name));
    }
  }
  settings.set(member, list_of(values), where, places);
}

std::vector<Combination> combinations_of(const sim::Settings& settings) {
  const sim::Texts members = settings.members(vary_table);
  if (members.empty()) return {};
  std::vector<std::size_t> counts;
  double total = 1;
  for (const std::string& member : members) {
    total *= static_cast<double>(counts.emplace_back(values_under(settings, member).size()));
  }
  if (total > max_combinations) {
    refuse_combinations(fmt::format("{} = {}", fmt::join(counts, " x "), total),
                        settings.where(members.back()));
  }
  std::vector<Combination> all = {{{}, settings}};
  for (const std::string& member : members) {
    const std::string name = member.substr(vary_prefix.size());
    const std::vector<sim::Value> values = values_under(settings, member);
    std::vector<Combination> longer;
    for (const Combination& begun : all) {
      for (std::size_t at = 0; at < values.size(); ++at) {
        Combination& next = longer.emplace_back(begun);
        next.values.emplace_back(name, toml_text(values[at]));
        next.settings.set(name, values[at], settings.where(member, at));
      }
    }
    all = std::move(longer);
  }
  return all;
}

void stop_varying(sim::Settings& settings, const std::string& member) {
  if (value_if_set(settings, member) == nullptr) return;
  const std::string name = member.substr(vary_prefix.size());
  const std::vector<sim::Value> values = values_under(settings, member);
  const sim::Value* own = value_if_set(settings, name);
  if (own == nullptr || std::ranges::count(values, *own) == 0) {
    settings.set(name, values.front(), settings.where(member));
  }
  settings.unset(member);
}

sim::Settings nominal_settings(sim::Settings settings) {
  for (const std::string& member : settings.members(vary_table)) stop_varying(settings, member);
  return settings;
}

std::optional<sim::Value> with_files_changed(const sim::Settings& settings, const std::string& name,
                                             const std::function<void(std::string&)>& change) {
  const sim::Value* given = value_if_set(settings, name);
  const bool varies = name.starts_with(vary_prefix);
  if (given == nullptr ||
      !(varies ? varied_key(settings, name, {}) : settings.key(name)).names_files) {
    return std::nullopt;
  }
  std::vector<sim::Value> values = varies ? values_under(settings, name) : std::vector{*given};
  for (sim::Value& value : values) std::ranges::for_each(texts_in(value), change);
  return varies ? list_of(values) : values.front();
}

sim::Texts files_under(const sim::Settings& settings, const std::string& name) {
  sim::Texts files;
  with_files_changed(settings, name, [&](const std::string& file) { files.push_back(file); });
  return files;
}

}  // namespace evochart::evolve
