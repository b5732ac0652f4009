#include "app/results/assessment.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/text.hpp"

namespace evochart::app {
namespace {

// So many of a world's first metrics stand beside each scenario's score.
constexpr std::size_t metrics_by_scenario = 2;

std::string fixed_point(double value, int decimals) {
  return fmt::format("{:.{}f}", value, decimals);
}

std::string interval_text(const evolve::Assessment& test) {
  return test.ci95 ? fmt::format("{:.3f} to {:6.3f}", test.ci95->low, test.ci95->high) : "";
}

std::string objective_text(double objective, int decimals) {
  return objective <= evolve::Assessment::missed_limit ? "past a limit"
                                                       : fixed_point(objective, decimals);
}

std::string episodes_in_words(const evolve::Assessment& test) {
  std::string episodes = counted(test.episodes, "test episode");
  if (test.scenarios.size() < 2) return episodes;
  return fmt::format("{} in each of {} combinations", episodes, test.scenarios.size());
}

// Under a heading for each varied key, a row for each scenario, with its values.
std::vector<Row> scenario_rows(const evolve::Assessment& test) {
  constexpr std::string_view common = "world.";
  std::vector<Row> rows(1);
  for (const auto& value : test.scenarios.front().values) {
    rows.front().push_back(value.first.substr(std::min(common.size(), value.first.size())));
  }
  for (const evolve::Assessment& scenario : test.scenarios) {
    Row& row = rows.emplace_back();
    for (const auto& value : scenario.values) row.push_back(value.second);
  }
  return rows;
}

std::string scenarios_table(const evolve::Assessment& test) {
  if (test.scenarios.empty()) return {};
  std::vector<Row> rows = scenario_rows(test);
  const std::size_t keys = rows.front().size();
  const std::size_t metrics = std::min(test.metrics.size(), metrics_by_scenario);
  const bool has_intervals = test.episodes > 1;
  rows.front().emplace_back("score");
  if (has_intervals) rows.front().emplace_back("95% interval");
  for (std::size_t at = 0; at < metrics; ++at) rows.front().push_back(test.metrics[at].first);
  for (auto row = rows.begin() + 1; const evolve::Assessment& scenario : test.scenarios) {
    row->push_back(fixed_point(scenario.score, 3));
    if (has_intervals) row->push_back(interval_text(scenario));
    for (std::size_t at = 0; at < metrics; ++at)
      row->push_back(fixed_point(scenario.metrics[at].second, 3));
    ++row;
  }
  return "\n" + tabulate(rows, keys);
}

std::string limits_table(const evolve::Assessment& test) {
  if (test.limits.empty()) return {};
  std::vector<Row> rows = {{"Limits:", "", "measured", ""}};
  for (const auto& [metric, is_upper, bound, mean, miss] : test.limits) {
    rows.push_back({"  " + metric, fmt::format("at {} {}", is_upper ? "most" : "least", bound),
                    fixed_point(mean, 3),
                    miss > 0 ? fmt::format("missed by {:.3g}", miss) : "met"});
  }
  return "\n" + tabulate(rows, 2);
}

// One column for each contender, since a world may have many metrics. An activity that none of them
// runs gets no row.
std::string metrics_table(std::span<const evolve::Contender> contenders) {
  std::vector<Row> rows = {{"Metrics:"}};
  for (const evolve::Contender& one : contenders) rows.front().push_back(role_label(one.role));
  for (std::size_t at = 0; at < contenders.front().test.metrics.size(); ++at) {
    const std::string& name = contenders.front().test.metrics[at].first;
    Row row = {"  " + name};
    bool is_shown = !name.starts_with("share_");
    for (const evolve::Contender& one : contenders) {
      row.push_back(fixed_point(one.test.metrics[at].second, 3));
      is_shown = is_shown || one.test.metrics[at].second != 0;
    }
    if (is_shown) rows.push_back(std::move(row));
  }
  return rows.size() == 1 ? "" : "\n" + tabulate(rows, 1);
}

}  // namespace

std::string role_label(const std::string& role) {
  if (role == "one_state") return "best one-state chart";
  if (role == "start") return "starting chart";
  return role == "hand_designed" ? "hand-designed chart" : role;
}

Json interval_json(const std::optional<evolve::Interval>& interval) {
  return interval ? Json{interval->low, interval->high} : Json();
}

Json assessment_json(const evolve::Assessment& assessment) {
  Json result = Json::object();
  for (const auto& [key, text] : assessment.values) {
    // JSON has no `inf`.
    result["values"][key] = Json::accept(text) ? Json::parse(text) : Json(text);
  }
  result.update({{"score", assessment.score},
                 {"ci95", interval_json(assessment.ci95)},
                 {"episodes", assessment.episodes},
                 {"metrics", Json::object()}});
  for (const auto& [name, mean] : assessment.metrics) result["metrics"][name] = mean;
  if (assessment.objective) result["objective"] = *assessment.objective;
  for (const auto& [metric, is_upper, bound, mean, miss] : assessment.limits) {
    result["limits"].push_back({{"metric", metric},
                                {is_upper ? "at_most" : "at_least", bound},
                                {"value", mean},
                                {"met", miss == 0},
                                {"missed_by", miss}});
  }
  for (const evolve::Assessment& scenario : assessment.scenarios) {
    result["scenarios"].push_back(assessment_json(scenario));
  }
  return result;
}

std::string assessment_text(const evolve::Assessment& assessment, bool is_exact) {
  std::vector<Row> rows;
  rows.reserve(assessment.metrics.size() + 1);
  if (assessment.objective) rows.push_back({"objective", objective_text(*assessment.objective, 4)});
  for (const auto& [name, mean] : assessment.metrics)
    rows.push_back({"  " + name, fixed_point(mean, 4)});
  std::string certainty = "too few episodes for an interval";
  if (is_exact) {
    certainty = "exact, as this world is deterministic";
  } else if (const auto& ci95 = assessment.ci95) {
    certainty = fmt::format("95% interval {:.4f} to {:.4f}", ci95->low, ci95->high);
  }
  return fmt::format("score {:.4f} ({}) on {}\n{}{}{}", assessment.score, certainty,
                     episodes_in_words(assessment), tabulate(rows, 1), limits_table(assessment),
                     scenarios_table(assessment));
}

std::string comparison_text(std::span<const evolve::Contender> contenders) {
  const evolve::Assessment& first = contenders.front().test;
  const std::string heading = fmt::format("On {}:", episodes_in_words(first));
  const bool is_long = first.scenarios.size() > 1;
  std::vector<Row> rows = {{is_long ? "" : heading, "score"}};
  // One episode gives an exact score in a deterministic world, and no interval in any other.
  const bool has_intervals = first.episodes > 1;
  if (has_intervals) rows.front().emplace_back("95% interval");
  if (first.objective) rows.front().emplace_back("objective");
  for (const evolve::Contender& contender : contenders) {
    const evolve::Assessment& test = contender.test;
    Row row = {"  " + role_label(contender.role), fixed_point(test.score, 3)};
    if (has_intervals) row.push_back(interval_text(test));
    if (test.objective) row.push_back(objective_text(*test.objective, 3));
    rows.push_back(std::move(row));
  }
  return (is_long ? heading + "\n" : "") + tabulate(rows, 1) + metrics_table(contenders) +
         limits_table(first) +
         (first.scenarios.empty() ? ""
                                  : "\nThe champion in each combination:" + scenarios_table(first));
}

}  // namespace evochart::app
