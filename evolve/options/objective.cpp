#include "evolve/options/objective.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

namespace evochart::evolve {
namespace {

constexpr std::string_view weights_table = "objective.weights.*";
constexpr std::string_view targets_table = "objective.targets.*";

}  // namespace

std::int32_t measure_scale(std::size_t measure, const sim::Palette& palette) {
  return measure == 0 ? palette.score_scale : palette.metrics[measure - 1].scale;
}

Tally& Tally::operator+=(const Tally& more) {
  episodes += more.episodes;
  traces += more.traces;
  totals.resize(more.totals.size());
  for (std::size_t i = 0; i < totals.size(); ++i) totals[i] += more.totals[i];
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

double Objective::value(const Tally& tally, const sim::Palette& palette) const {
  double sum = 0;
  for (const auto& [measure, weight, target] : terms) {
    const double mean = tally.mean(measure, palette);
    sum += weight * (target ? -std::abs(mean - *target) : mean);
  }
  return sum;
}

std::vector<sim::Key> objective_keys() {
  return {{std::string(weights_table), 0.0,
           "how much a metric, or `score`, counts; below 0 to avoid it", -1e9, 1e9},
          {std::string(targets_table), 0.0,
           "the mean that a metric should have; missing it costs the distance times its weight",
           -1e9, 1e9}};
}

Objective read_objective(const sim::Settings& settings, const sim::Palette& palette) {
  const sim::Texts names = measure_names(palette);
  std::map<std::size_t, Objective::Term> terms;
  for (const std::string_view table : {weights_table, targets_table}) {
    for (const std::string& key : settings.members(table)) {
      const std::string name = key.substr(table.size() - 1);
      const auto measure = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
      if (measure == names.size()) {
        throw InputError(settings.where(key), fmt::format("this world has no metric '{}'{}", name,
                                                          suggestion(name, names)));
      }
      Objective::Term& term = terms.try_emplace(measure, Objective::Term{measure}).first->second;
      if (table == weights_table) {
        term.weight = settings.number(key);
      } else if (term.weight > 0) {
        term.target = settings.number(key);
      } else {
        throw InputError(settings.where(key),
                         fmt::format("'{}' has a target, so its weight must be above 0", name));
      }
    }
  }
  Objective objective;
  if (!terms.empty()) objective.terms.clear();
  for (const auto& entry : terms) objective.terms.push_back(entry.second);
  return objective;
}

}  // namespace evochart::evolve
