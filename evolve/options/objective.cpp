#include "evolve/options/objective.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "sim/wrappers/conduct.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::evolve {
namespace {

constexpr std::string_view weights_table = "objective.weights.*";
constexpr std::string_view targets_table = "objective.targets.*";
constexpr std::string_view at_most_table = "objective.at_most.*";
constexpr std::string_view at_least_table = "objective.at_least.*";

double weighted_sum(std::span<const Objective::Term> terms, const Tally& tally,
                    const sim::Palette& palette) {
  double sum = 0;
  for (const auto& [measure, weight, target] : terms) {
    const double mean = tally.mean(measure, palette);
    sum += weight * (target ? -std::abs(mean - *target) : mean);
  }
  return sum;
}

// The measure that a member of one of the objective's tables names.
std::size_t measure_in(const std::string& key, const sim::Settings& settings,
                       const sim::Texts& names) {
  const std::string name = key.substr(key.rfind('.') + 1);
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  throw InputError(settings.where(key),
                   fmt::format("this world has no metric '{}'{}", name, suggestion(name, names)));
}

std::vector<Objective::Term> read_terms(const sim::Settings& settings, const sim::Texts& names) {
  std::map<std::size_t, Objective::Term> by_measure;
  for (const std::string_view table : {weights_table, targets_table}) {
    for (const std::string& key : settings.members(table)) {
      const std::size_t measure = measure_in(key, settings, names);
      Objective::Term& term =
          by_measure.try_emplace(measure, Objective::Term{measure}).first->second;
      if (table == weights_table) {
        term.weight = settings.number(key);
      } else if (term.weight > 0) {
        term.target = settings.number(key);
      } else {
        throw InputError(settings.where(key), fmt::format("'{}' has a target, so its weight must "
                                                          "be above 0",
                                                          names[measure]));
      }
    }
  }
  if (by_measure.empty()) return Objective().terms;
  std::vector<Objective::Term> terms;
  terms.reserve(by_measure.size());
  for (const auto& entry : by_measure) terms.push_back(entry.second);
  return terms;
}

// An infinite bound is no limit, so that a flag can lift one that a config sets.
std::vector<Objective::Limit> read_limits(const sim::Settings& settings, const sim::Texts& names) {
  std::vector<Objective::Limit> limits;
  for (const std::string_view table : {at_most_table, at_least_table}) {
    for (const std::string& key : settings.members(table)) {
      const Objective::Limit limit{measure_in(key, settings, names), table == at_most_table,
                                   settings.number(key)};
      for (const Objective::Limit& other : limits) {
        if (other.measure != limit.measure || other.bound >= limit.bound) continue;
        throw InputError(settings.where(key),
                         fmt::format("{} cannot be both at least {} and at most {}",
                                     names[limit.measure], limit.bound, other.bound));
      }
      if (std::isfinite(limit.bound)) limits.push_back(limit);
    }
  }
  return limits;
}

}  // namespace

std::int32_t measure_scale(std::size_t measure, const sim::Palette& palette) {
  return measure == 0 ? palette.score_scale : palette.metrics[measure - 1].scale;
}

Tally& Tally::operator+=(const Tally& more) {
  episodes += more.episodes;
  traces += more.traces;
  totals.resize(more.totals.size());
  for (std::size_t i = 0; i < totals.size(); ++i) totals[i] += more.totals[i];
  scenarios.resize(more.scenarios.size());
  for (std::size_t i = 0; i < scenarios.size(); ++i) scenarios[i] += more.scenarios[i];
  return *this;
}

double Tally::mean(std::size_t measure, const sim::Palette& palette) const {
  const std::int64_t scale = measure_scale(measure, palette);
  return static_cast<double>(totals[measure]) / static_cast<double>(episodes * scale);
}

sim::Texts measure_names(const sim::Palette& palette) {
  sim::Texts names = {"score"};
  for (const sim::Metric& metric : palette.metrics) names.push_back(metric.name);
  return names;
}

std::size_t own_metric_count(const sim::World& world) {
  return sim::without_conduct(sim::scenario_at(world, 0)).palette().metrics.size();
}

bool is_of_conduct(std::string_view metric, const sim::World& world) {
  return std::ranges::count(std::span(world.palette().metrics).subspan(own_metric_count(world)),
                            metric, &sim::Metric::name) > 0;
}

double Objective::Limit::shortfall(double excess) const {
  return std::max(excess, 0.0) / (bound == 0 ? 1 : std::abs(bound));
}

std::span<const Tally> Objective::samples(const Tally& tally) const {
  if (judges_worst && !tally.scenarios.empty()) return tally.scenarios;
  return {&tally, 1};
}

std::size_t Objective::worst_sample(const Tally& tally, const sim::Palette& palette) const {
  const std::span<const Tally> all = samples(tally);
  const auto worst = std::ranges::min_element(all, {}, [&](const Tally& one) {
    return one.episodes > 0 ? weighted_sum(terms, one, palette) : HUGE_VAL;
  });
  return static_cast<std::size_t>(worst - all.begin());
}

double Objective::value(const Tally& tally, const sim::Palette& palette) const {
  return weighted_sum(terms, samples(tally)[worst_sample(tally, palette)], palette);
}

double Objective::worst_mean(const Limit& limit, const Tally& tally,
                             const sim::Palette& palette) const {
  const Tally& worst = *std::ranges::max_element(samples(tally), {}, [&](const Tally& one) {
    return one.episodes > 0 ? limit.excess(one.mean(limit.measure, palette)) : -HUGE_VAL;
  });
  return worst.mean(limit.measure, palette);
}

Standing Objective::standing(const Tally& tally, const sim::Palette& palette) const {
  Standing found{value(tally, palette)};
  for (const Limit& limit : limits) {
    found.shortfall += limit.shortfall(limit.excess(worst_mean(limit, tally, palette)));
  }
  return found;
}

std::vector<LimitCheck> Objective::check_limits(const Tally& tally,
                                                const sim::Palette& palette) const {
  std::vector<LimitCheck> checks;
  checks.reserve(limits.size());
  for (const Limit& limit : limits) {
    const double mean = worst_mean(limit, tally, palette);
    checks.push_back({measure_names(palette)[limit.measure], limit.is_upper, limit.bound, mean,
                      std::max(limit.excess(mean), 0.0)});
  }
  return checks;
}

std::vector<sim::Key> objective_keys() {
  return {{std::string(weights_table), 0.0,
           "how much a metric, or `score`, counts; below 0 to avoid it", -1e9, 1e9},
          {std::string(targets_table), 0.0,
           "the mean that a metric should have; missing it costs the distance times its weight",
           -1e9, 1e9},
          {std::string(at_most_table), 0.0,
           "the highest mean that a metric may have; a chart within all limits outranks any other",
           -1e9},
          {std::string(at_least_table), 0.0, "the lowest mean that a metric may have, likewise",
           -HUGE_VAL, 1e9}};
}

Objective read_objective(const sim::Settings& settings, const sim::World& world) {
  const sim::Texts names = measure_names(world.palette());
  Objective objective{read_terms(settings, names), read_limits(settings, names),
                      sim::scenario_count(world)};
  objective.judges_worst = objective.scenarios > 1 && settings.text(judge_key) == "worst";
  for (const Objective::Limit& limit : objective.limits) {
    const std::string& name = names[limit.measure];
    if (limit.bound <= 1 || !is_of_conduct(name, world) || name.find("share") == std::string::npos)
      continue;
    const std::string key =
        fmt::format("objective.at_{}.{}", limit.is_upper ? "most" : "least", name);
    throw InputError(
        settings.where(key),
        fmt::format(
            "{} is a share from 0 to 1, so {} is no limit for it; for a percentage, divide by 100",
            name, limit.bound));
  }
  const auto is_added = [own = own_metric_count(world)](const auto& one) {
    return one.measure > own;
  };
  objective.needs_conduct = std::ranges::any_of(objective.terms, is_added) ||
                            std::ranges::any_of(objective.limits, is_added);
  return objective;
}

}  // namespace evochart::evolve
