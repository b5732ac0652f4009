#include "app/experiments/differences.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/text.hpp"
#include "evolve/results/statistics.hpp"

namespace evochart::app {
namespace {

// With more, each is set only against the first.
constexpr std::size_t most_groups_in_all_pairs = 4;

// Null unless every run has that number.
Json mean_difference(const std::vector<Json>& own, const std::vector<Json>& other,
                     const Json::json_pointer& measure) {
  evolve::RunningMean mean;
  for (std::size_t seed = 0; seed < own.size(); ++seed) {
    const Json one = own[seed].value(measure, Json());
    const Json another = other[seed].value(measure, Json());
    if (!one.is_number() || !another.is_number()) return {};
    mean.add(one.get<double>() - another.get<double>());
  }
  const std::optional<double> margin = mean.margin();
  return {{"mean", mean.value()},
          {"ci95", margin ? Json{mean.value() - *margin, mean.value() + *margin} : Json()}};
}

std::string difference_text(const Json& difference, int decimals) {
  const auto text = [&](const Json& value) {
    return fmt::format("{:+.{}f}", value.get<double>(), decimals);
  };
  const Json& ends = difference.at("ci95");
  if (ends.is_null()) return text(difference.at("mean"));
  return fmt::format("{} ({} to {})", text(difference.at("mean")), text(ends.at(0)),
                     text(ends.at(1)));
}

}  // namespace

Json paired_differences(const ExperimentPlan& plan, const std::vector<std::vector<Json>>& results) {
  Json differences = Json::array();
  for (std::size_t other = 0;
       other < (results.size() > most_groups_in_all_pairs ? 1 : results.size()); ++other) {
    for (std::size_t own = other + 1; own < results.size(); ++own) {
      Json entry = {{"group", plan.groups[own].label}, {"against", plan.groups[other].label}};
      const auto of = [&](const Json::json_pointer& measure) {
        return mean_difference(results[own], results[other], measure);
      };
      for (const char* name : {"score", "states", "transitions", "evaluations", "ticks"})
        entry[name] = of(Json::json_pointer() / name);
      entry["metrics"] = Json::object();
      for (const auto& metric : results[own].front().at("metrics").items()) {
        entry["metrics"][metric.key()] = of(Json::json_pointer("/metrics") / metric.key());
      }
      differences.push_back(std::move(entry));
    }
  }
  return differences;
}

std::string differences_text(const Json& differences) {
  if (differences.empty()) return {};
  std::vector<Row> rows = {{"group", "less", "test score", "states"}};
  for (const Json& entry : differences) {
    rows.push_back({entry.at("group").get<std::string>(), entry.at("against").get<std::string>(),
                    difference_text(entry.at("score"), 3), difference_text(entry.at("states"), 1)});
  }
  const bool has_intervals = !differences.front().at("score").at("ci95").is_null();
  return fmt::format("Mean differences, seed by seed{}:\n\n{}\n",
                     has_intervals ? ", with 95% intervals" : "", tabulate(rows, 2));
}

}  // namespace evochart::app
