#include "app/experiments/results.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "app/experiments/differences.hpp"
#include "app/experiments/trials.hpp"
#include "app/results/assessment.hpp"
#include "app/results/spreadsheet.hpp"
#include "app/runs/folder.hpp"
#include "app/text.hpp"
#include "app/view/embed.hpp"
#include "evolve/results/statistics.hpp"
#include "evolve/store/run_file.hpp"
#include "platform/files.hpp"
#include "web/pages.hpp"

namespace evochart::app {
namespace {

constexpr std::uint64_t band_steps = 200;
constexpr std::size_t metrics_a_table = 3;
constexpr auto run_columns =
    std::to_array<const char*>({"seed", "evaluations", "episodes", "generations", "stopped",
                                "states", "transitions", "score"});
// Only for configs with a [vary], and with limits.
constexpr auto goal_columns = std::to_array<const char*>({"worst_score", "missed_limits"});
constexpr auto band_columns = std::to_array<const char*>({"evaluations", "median", "low", "high"});

struct GroupRuns {
  /// Both by seed.
  std::vector<Json> results;
  std::vector<std::vector<evolve::Improvement>> curves;
  /// The evaluations by which every run has a score, and those of the longest run.
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

GroupRuns read_group_runs(const ExperimentPlan& plan, const Group& group) {
  GroupRuns runs;
  for (const std::int64_t seed : plan.seeds) {
    const std::filesystem::path folder = plan.folder_of(group, seed);
    runs.results.push_back(Json::parse(hsm::read_file((folder / trial_result_file).string())));
    runs.results.back()["seed"] = seed;
    std::vector<evolve::Improvement>& curve = runs.curves.emplace_back();
    for (bool is_counted = true;
         const evolve::Generation& generation : read_run(folder).history()) {
      if (curve.empty() || generation.champion_validation != curve.back().score) {
        curve.push_back({generation.evaluations, generation.champion_validation});
      }
      // Generations of format 1 were not counted.
      is_counted = is_counted && generation.episodes > 0;
      runs.results.back()["ticks"] = is_counted ? Json(generation.ticks) : Json();
      runs.last = std::max(runs.last, generation.evaluations);
    }
    runs.first = std::max(runs.first, curve.at(0).evaluations);
  }
  return runs;
}

std::string runs_table(const ExperimentPlan& plan, const std::vector<GroupRuns>& groups) {
  Json metrics = Json::object();  // groups may differ in their world
  for (const GroupRuns& runs : groups) metrics.update(runs.results.front().at("metrics"));
  std::vector<Json> header(run_columns.begin(), run_columns.end());
  header.insert(header.end(), {"low", "high"});
  for (const auto& metric : metrics.items()) header.emplace_back("metric_" + metric.key());
  header.emplace_back("run");
  header.emplace_back(std::ranges::count(plan.columns, "ticks") == 0 ? "ticks" : "ticks_played");
  std::vector<const char*> goals;
  std::ranges::copy_if(goal_columns, std::back_inserter(goals), [&](const char* name) {
    return std::ranges::any_of(
        groups, [&](const GroupRuns& runs) { return runs.results.front().contains(name); });
  });
  header.insert(header.end(), goals.begin(), goals.end());
  std::string text = spreadsheet_line(plan.columns, header);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const Json& result : groups[i].results) {
      std::vector<Json> row;
      row.reserve(header.size());
      for (const char* column : run_columns) row.push_back(result.at(column));
      const Json& ci95 = result.at("ci95");
      for (const std::size_t end : {0U, 1U}) row.push_back(ci95.is_null() ? ci95 : ci95.at(end));
      for (const auto& metric : metrics.items()) {
        row.push_back(result.at("metrics").value(metric.key(), Json()));
      }
      row.emplace_back(plan.folder_of(plan.groups[i], result.at("seed"))
                           .lexically_relative(plan.folder)
                           .generic_string());
      row.push_back(result.at("ticks"));
      for (const char* name : goals) row.push_back(result.value(name, Json()));
      text += spreadsheet_line(plan.groups[i].values, row);
    }
  }
  return text;
}

std::string differences_table(const Json& differences) {
  std::string text = spreadsheet_line({"group", "against", "measure", "mean", "low", "high"}, {});
  for (const Json& entry : differences) {
    const auto add = [&](const std::string& measure, const Json& difference) {
      if (!difference.is_object() || !difference.contains("mean")) return;
      Json ends = difference.at("ci95");
      text += spreadsheet_line({}, {entry.at("group"), entry.at("against"), measure,
                                    difference.at("mean"), ends[0], ends[1]});
    };
    for (const auto& item : entry.items()) {
      if (item.key() != "metrics") add(item.key(), item.value());
    }
    for (const auto& metric : entry.at("metrics").items())
      add("metric_" + metric.key(), metric.value());
  }
  return text;
}

// Even steps that all groups share, and each group's own ends.
std::set<std::uint64_t> band_grid(const std::vector<GroupRuns>& groups) {
  std::set<std::uint64_t> grid;
  for (const GroupRuns& runs : groups) grid.insert({runs.first, runs.last});
  const std::uint64_t last = *grid.rbegin();
  for (std::uint64_t step = 1; step < band_steps; ++step) grid.insert(last * step / band_steps);
  return grid;
}

// Rows of band_columns.
Json band_of(const GroupRuns& runs, const std::set<std::uint64_t>& grid,
             const evolve::Bootstrap& bootstrap) {
  Json band = Json::array();
  for (const std::uint64_t evaluations : grid) {
    if (evaluations < runs.first || evaluations > runs.last) continue;
    std::vector<double> scores;
    scores.reserve(runs.curves.size());
    for (const auto& curve : runs.curves) scores.push_back(evolve::score_after(curve, evaluations));
    const evolve::Estimate estimate = bootstrap.estimate(std::move(scores));
    Json ends = interval_json(estimate.ci95);
    band.push_back({evaluations, estimate.median, ends[0], ends[1]});
  }
  return band;
}

Json group_summary(const ExperimentPlan& plan, const Group& group, const GroupRuns& runs,
                   const evolve::Bootstrap& bootstrap) {
  const auto estimate = [&](const auto& read) {
    if (std::ranges::any_of(runs.results,
                            [&](const Json& result) { return read(result).is_null(); }))
      return Json();
    std::vector<double> sample;
    sample.reserve(runs.results.size());
    for (const Json& result : runs.results) sample.push_back(read(result).template get<double>());
    const evolve::Estimate found = bootstrap.estimate(std::move(sample));
    return Json{{"median", found.median}, {"ci95", interval_json(found.ci95)}};
  };
  const auto on_target = [](const Json& result) { return result.at("stopped") == "target"; };
  Json summary = {{"label", group.label},
                  {"values", Json::object()},
                  {"runs", runs.results.size()},
                  {"reached_target", std::ranges::count_if(runs.results, on_target)}};
  for (std::size_t i = 0; i < plan.columns.size(); ++i) {
    summary["values"][plan.columns[i]] = group.values[i];
  }
  for (const char* name : {"score", "states", "transitions", "evaluations", "ticks"}) {
    summary[name] = estimate([&](const Json& result) { return result.at(name); });
  }
  if (runs.results.front().contains("worst_score")) {
    summary["worst_score"] = estimate([](const Json& result) { return result.at("worst_score"); });
  }
  if (runs.results.front().contains("missed_limits")) {
    summary["within_limits"] = std::ranges::count_if(runs.results, [](const Json& result) {
      return result.at("missed_limits").get<std::string>().empty();
    });
  }
  summary["metrics"] = Json::object();
  for (const auto& metric : runs.results.front().at("metrics").items()) {
    // A run that an earlier release finished lacks the later metrics.
    const auto lacks = [&](const Json& result) {
      return !result.at("metrics").contains(metric.key());
    };
    if (std::ranges::any_of(runs.results, lacks)) continue;
    summary["metrics"][metric.key()] =
        estimate([&](const Json& result) { return result.at("metrics").at(metric.key()); });
  }
  return summary;
}

std::string experiment_report(const Json& document) {
  const std::string text = document.dump(-1, ' ', true, Json::error_handler_t::replace);
  return page_with(web::experiment_page(), embedded("experiment", text));
}

std::string estimate_text(const Json& estimate, int decimals) {
  if (estimate.is_null()) return {};
  const auto text = [&](const Json& value) {
    return fmt::format("{:.{}f}", value.get<double>(), decimals);
  };
  const Json& ends = estimate.at("ci95");
  if (ends.is_null()) return text(estimate.at("median"));
  return fmt::format("{} ({} to {})", text(estimate.at("median")), text(ends.at(0)),
                     text(ends.at(1)));
}

std::string medians_caption(std::size_t seeds) {
  constexpr std::size_t enough = evolve::Bootstrap::fewest_for_confidence;
  if (seeds == 1) return "Results of 1 seed, which is too few for intervals";
  return fmt::format("Medians over {} seeds, with {}", seeds,
                     seeds < enough
                         ? fmt::format("their ranges (a 95% interval takes {} seeds)", enough)
                         : "95% bootstrap intervals");
}

std::string goals_table(const Json& groups) {
  std::vector<Row> rows = {{"group", "worst combination's score", "runs within limits"}};
  for (const Json& group : groups) {
    if (!group.contains("worst_score") && !group.contains("within_limits")) continue;
    rows.push_back({group.at("label").get<std::string>(),
                    estimate_text(group.value("worst_score", Json()), 3),
                    group.contains("within_limits")
                        ? group.at("within_limits").dump() + " of " + group.at("runs").dump()
                        : ""});
  }
  return rows.size() == 1 ? "" : tabulate(rows, 1) + "\n";
}

// A few metrics to a table, to fit a terminal. The activities' shares are left to the files.
std::string metric_tables(const Json& groups) {
  Json metrics = Json::object();
  for (const Json& group : groups) metrics.update(group.at("metrics"));
  std::vector<std::vector<Row>> tables;
  for (const auto& metric : metrics.items()) {
    if (metric.key().starts_with("share_")) continue;
    if (tables.empty() || tables.back().front().size() > metrics_a_table) {
      tables.emplace_back(1, Row{"group"});
      for (const Json& group : groups)
        tables.back().push_back({group.at("label").get<std::string>()});
    }
    auto row = tables.back().begin();
    row->push_back(metric.key());
    for (const Json& group : groups) {
      (++row)->push_back(estimate_text(group.at("metrics").value(metric.key(), Json()), 3));
    }
  }
  std::string text;
  for (const std::vector<Row>& rows : tables) text += tabulate(rows, 1) + "\n";
  return text;
}

}  // namespace

bool is_result_column(std::string_view name) {
  return std::ranges::count(run_columns, name) + std::ranges::count(band_columns, name) > 0 ||
         name == "run" || name.starts_with("metric_");
}

Json write_experiment_results(const ExperimentPlan& plan) {
  std::vector<GroupRuns> groups;
  groups.reserve(plan.groups.size());
  for (const Group& group : plan.groups) groups.push_back(read_group_runs(plan, group));
  const evolve::Bootstrap bootstrap(plan.seeds.size());
  const std::set<std::uint64_t> grid = band_grid(groups);

  Json summary = {
      {"experiment", plan.folder.string()}, {"seeds", plan.seeds}, {"groups", Json::array()}};
  std::vector<std::vector<Json>> results;
  results.reserve(groups.size());
  for (const GroupRuns& runs : groups) results.push_back(runs.results);
  summary["differences"] = paired_differences(plan, results);
  Json document = summary;
  document["caption"] = medians_caption(plan.seeds.size());
  std::string curves =
      spreadsheet_line(plan.columns, std::vector<Json>(band_columns.begin(), band_columns.end()));
  for (std::size_t i = 0; i < groups.size(); ++i) {
    Json group = group_summary(plan, plan.groups[i], groups[i], bootstrap);
    summary["groups"].push_back(group);
    group["band"] = band_of(groups[i], grid, bootstrap);
    for (const Json& row : group["band"]) {
      curves += spreadsheet_line(plan.groups[i].values, row.get_ref<const Json::array_t&>());
    }
    document["groups"].push_back(std::move(group));
  }
  write_table(plan.folder / "runs.csv", runs_table(plan, groups));
  write_table(plan.folder / "curves.csv", curves);
  write_table(plan.folder / "differences.csv", differences_table(summary.at("differences")));
  platform::replace_file(plan.folder / "experiment.html", experiment_report(document));
  return summary;
}

std::string experiment_summary_text(const Json& summary) {
  const Json& groups = summary.at("groups");
  const bool targeted = std::any_of(groups.begin(), groups.end(), [](const Json& group) {
    return group.at("reached_target") != 0;
  });
  std::vector<Row> rows = {{"group", "test score", "states", "evaluations", "ticks"}};
  if (targeted) rows.front().emplace_back("reached target");
  for (const Json& group : groups) {
    rows.push_back(
        {group.at("label").get<std::string>(), estimate_text(group.at("score"), 3),
         estimate_text(group.at("states"), 1), estimate_text(group.at("evaluations"), 0),
         group.at("ticks").is_null() ? "" : rough_count(group.at("ticks").at("median"))});
    if (targeted) rows.back().push_back(group.at("reached_target").dump());
  }
  return fmt::format(
      "\n{}:\n\n{}\n{}{}{} holds runs.csv, curves.csv, differences.csv and experiment.html.\n",
      medians_caption(summary.at("seeds").size()), tabulate(rows, 1),
      goals_table(groups) + metric_tables(groups), differences_text(summary.at("differences")),
      summary.at("experiment").get<std::string>());
}

}  // namespace evochart::app
