#include "app/experiments/plan.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/experiments/results.hpp"
#include "app/text.hpp"
#include "hsm/analysis/hash.hpp"
#include "hsm/ascii.hpp"

namespace evochart::app {
namespace {

using evolve::split_outside;

constexpr std::size_t most_seeds = 10'000;
constexpr std::size_t most_groups = 1000;
constexpr std::size_t longest_group_folder = 80;
constexpr std::string_view unchanged_value = "unchanged";

struct Factor {
  std::string column;
  std::vector<std::string> keys;
  std::vector<std::string> values;
};

std::vector<std::int64_t> read_seeds(const std::string& text) {
  const Location where{"--seeds"};
  const auto number = [&](std::string_view digits) {
    const auto value = hsm::parse_number<std::int64_t>(hsm::trimmed(digits));
    if (value && *value >= 0) return *value;
    throw InputError(where, fmt::format("write a range or a list of whole numbers, such as 1..30 "
                                        "or 1,2,7..9, not '{}'",
                                        text));
  };
  std::set<std::int64_t> seeds;
  for (const std::string& part : split_outside(text, ',', where)) {
    const std::size_t dots = part.find("..");
    const std::int64_t first = number(part.substr(0, dots));
    const std::int64_t last = dots == std::string::npos ? first : number(part.substr(dots + 2));
    if (last < first) {
      throw InputError(where, fmt::format("{} runs backwards; write {}..{}", part, last, first));
    }
    for (std::int64_t offset = 0; offset <= last - first; ++offset) {
      if (!seeds.insert(first + offset).second) {
        throw InputError(where, fmt::format("the seed {} comes twice; remove one", first + offset));
      }
      if (seeds.size() > most_seeds) {
        throw InputError(where, fmt::format("an experiment has at most {} seeds", most_seeds));
      }
    }
  }
  return {seeds.begin(), seeds.end()};
}

Factor read_factor(const std::string& text) {
  const Location where{"--vary"};
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) {
    throw InputError(where, fmt::format("write key=a,b, not '{}'", text));
  }
  const std::string head = text.substr(0, equals);
  const std::size_t colon = head.find(':');
  Factor factor{.column = std::string(hsm::trimmed(head.substr(0, colon))),
                .keys = split_outside(head.substr(colon + 1), '+', where),
                .values = split_outside(text.substr(equals + 1), ',', where)};
  const std::string table = factor.keys.front().substr(0, factor.keys.front().rfind('.') + 1);
  for (std::string& key : factor.keys) {
    if (key.find('.') == std::string::npos) key.insert(0, table);
  }
  for (const std::string& value : factor.values) {
    if (value.empty()) {
      throw InputError(where, fmt::format("a value is missing in '{}'; an empty list is []", text));
    }
    if (std::ranges::count(factor.values, value) > 1) {
      throw InputError(where, fmt::format("the value {} comes twice; remove one", value));
    }
  }
  return factor;
}

void check_factors(const std::vector<Factor>& factors, const Overrides& fixed) {
  std::set<std::string> keys;
  for (const Override& given : fixed) keys.insert(given.key);
  std::size_t groups = 1;
  for (const Factor& factor : factors) {
    for (const std::string& key : factor.keys) {
      if (keys.insert(key).second) continue;
      throw InputError({"--vary"},
                       fmt::format("{} is also set or varied by another option; remove one", key));
    }
    groups *= factor.values.size();
    if (groups > most_groups) {
      throw InputError({"--vary"}, fmt::format("an experiment has at most {} groups", most_groups));
    }
  }
  if (keys.contains("seed")) throw InputError("an experiment takes its seeds from --seeds alone");
  for (const Factor& factor : factors) {
    if (factor.column.empty() || is_result_column(factor.column) ||
        std::ranges::count(factors, factor.column, &Factor::column) > 1) {
      throw InputError({"--vary"}, fmt::format("'{}' cannot name a column; write another name "
                                               "before the key, as in name:key=a,b",
                                               factor.column));
    }
  }
}

// A name that had to lose something, letter case included, ends in a hash of the whole.
std::string group_folder(const std::vector<std::string>& assignments) {
  const std::string whole = fmt::format("{}", fmt::join(assignments, ","));
  std::string name = whole.substr(0, longest_group_folder);
  for (char& c : name) {
    const bool plain = hsm::is_small(c) || hsm::is_digit(c) ||
                       std::string_view("_-.=,+").find(c) != std::string_view::npos;
    if (!plain) c = '_';
  }
  if (name == whole) return name.empty() ? "all" : name;
  return fmt::format("{}-{}", name, fingerprint_text(hsm::Hasher().add(whole).digest()));
}

// Every combination of values, with the last factor changing fastest.
std::vector<std::vector<std::string>> combinations_of(const std::vector<Factor>& factors) {
  std::vector<std::vector<std::string>> all(1);
  for (const Factor& factor : factors) {
    std::vector<std::vector<std::string>> longer;
    for (const std::vector<std::string>& begun : all) {
      for (const std::string& value : factor.values) longer.emplace_back(begun).push_back(value);
    }
    all = std::move(longer);
  }
  return all;
}

Group set_up_group(const std::string& bytes, const std::string& config, Worlds worlds,
                   Overrides overrides, const std::vector<Factor>& factors,
                   std::vector<std::string> values) {
  std::vector<std::string> assignments;
  for (std::size_t i = 0; i < factors.size(); ++i) {
    assignments.push_back(fmt::format("{}={}", factors[i].column, values[i]));
    if (values[i] == unchanged_value) continue;
    for (const std::string& key : factors[i].keys) overrides.push_back({key, values[i], "--vary"});
  }
  std::string label = factors.empty() ? "all" : fmt::format("{}", fmt::join(assignments, ", "));
  try {
    Setup setup = set_up(config_in(bytes, config, worlds, overrides), worlds);
    for (const Factor& factor : factors) {
      for (const std::string& key : factor.keys) setup.settings.key(key, {"--vary"});
    }
    evolve::write_config(setup.settings);  // throws for a value that a run cannot store
    return {std::move(values), std::move(label), group_folder(assignments),
            std::move(setup.settings), std::move(setup.inputs)};
  } catch (const InputError& error) {
    if (factors.empty()) throw;
    throw InputError(error.where(), fmt::format("with {}: {}", label, error.message()));
  }
}

}  // namespace

sim::Settings Group::with_seed(std::int64_t seed) const {
  sim::Settings seeded = settings;
  seeded.set("seed", seed);
  return seeded;
}

std::filesystem::path ExperimentPlan::folder_of(const Group& group, std::int64_t seed) const {
  return folder / group.folder / fmt::format("seed-{}", seed);
}

ExperimentPlan read_experiment_plan(const Arguments& arguments, Worlds worlds) {
  const std::string config = *arguments.text("CONFIG");
  const std::optional<std::string> seeds = arguments.text("--seeds");
  if (!seeds) throw InputError("an experiment needs --seeds, such as --seeds 1..30");
  const std::string stem = std::filesystem::path(config).stem().string();
  ExperimentPlan plan{.folder = arguments.text("--out").value_or("runs/" + stem + "-experiment"),
                      .seeds = read_seeds(*seeds)};
  const Overrides fixed = search_overrides(arguments);
  std::vector<Factor> factors;
  for (const std::string& text : arguments.all("--vary")) factors.push_back(read_factor(text));
  check_factors(factors, fixed);

  const std::string bytes = hsm::read_file(config);
  for (std::vector<std::string>& values : combinations_of(factors)) {
    plan.groups.push_back(set_up_group(bytes, config, worlds, fixed, factors, std::move(values)));
  }
  for (const Factor& factor : factors) {
    plan.columns.push_back(factor.column);
    plan.common += fmt::format("# {} varies {}\n", evolve::toml_text(factor.column),
                               fmt::join(factor.keys, ", "));
  }
  sim::Settings common = config_in(bytes, config, worlds, fixed);
  common.set("seed", common.key("seed").fallback);
  plan.common += evolve::write_config(common);
  return plan;
}

}  // namespace evochart::app
