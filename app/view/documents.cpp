#include "app/view/documents.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/program_name.hpp"
#include "app/results/assessment.hpp"
#include "app/text.hpp"
#include "app/view/best_charts.hpp"
#include "app/view/chart_json.hpp"
#include "app/view/stored_replays.hpp"
#include "evolve/variation/crossover.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::app {
namespace {

void write_contender(hsm::JsonWriter& json, const ShownContender& contender) {
  json.open('{');
  json.members("role", contender.role, "label", role_label(contender.role), "key", contender.role);
  json.key("chart");
  write_chart(json, contender.chart);
  json.key("test");
  contender.test ? write_assessment(json, *contender.test) : json.value(std::nullopt);
  json.close('}');
}

void write_roster(hsm::JsonWriter& json, const evolve::Roster& roster) {
  json.open('{');
  json.list("axes", roster.axes, [&](const evolve::Axis& axis) {
    json.object("metric", axis.metric, "low", axis.low, "high", axis.high, "cells", axis.cells);
  });
  json.list("holders", roster.holders, [&](const evolve::Holder& holder) {
    const std::string key = cell_key(holder.cell);
    json.object(
        "role", key, "label", "cell " + cell_text(holder.cell), "key", key, "cell",
        [&] { json.tuple(holder.cell[0], holder.cell[1]); }, "place",
        [&] { json.tuple(holder.place[0], holder.place[1]); }, "chart",
        [&] { write_chart(json, holder.chart); }, "test",
        [&] { write_assessment(json, holder.test); });
  });
  json.close('}');
}

std::string_view operator_help(std::string_view name) {
  if (name == evolve::crossover_name) return evolve::crossover_help;
  const auto found = std::ranges::find(evolve::operators(), name, &evolve::Operator::name);
  return found != evolve::operators().end() ? found->help : "";
}

void write_run(hsm::JsonWriter& json, const RunView& run) {
  json.open('{');
  json.members("name", run.name, "world", run.world, "seed", run.seed, "live", run.live);
  json.members("finished", run.finished, "rules_since", run.rules_since);
  json.members("has_objective", run.has_objective, "sample", run.sample.replayed);
  json.members("program", program_path(), "folder", shell_path(run.folder.string()));
  json.members("editable", is_editable(run), "external", run.stored_replays != nullptr);
  json.members("explained", run.explanation.has_value());
  json.key("palette");
  write_palette(json, run.palette);
  json.key("history");
  write_curves(json, run.history);
  json.members("changes", run.changes, "held", run.held, "story", run.story);
  json.key("champion");
  run.history.empty() ? json.value(std::nullopt) : json.value(run.history.back().champion);
  json.list("contenders", run.contenders,
            [&](const ShownContender& one) { write_contender(json, one); });
  json.key("roster");
  run.roster ? write_roster(json, *run.roster) : json.value(std::nullopt);
  json.list("ancestry", run.ancestry, [&](const ShownAncestor& step) {
    json.object("generation", step.generation, "score", step.score, "states", step.states,
                "changes", step.changes);
  });
  json.list("operators", run.operators, [&](const evolve::OperatorCount& count) {
    json.object("name", count.name, "help", operator_help(count.name), "tried", count.tried,
                "applied", count.applied, "helped", count.helped);
  });
  std::vector<std::string> notices = run.notices;
  if (!run.unscored.empty()) notices.push_back(run.unscored);
  json.members("playable", run.playable, "notices", notices);
  json.close('}');
}

std::string index_document(std::span<const RunView> runs) {
  hsm::JsonWriter json;
  json.open('{');
  json.list("runs", runs, [&](const RunView& run) { write_run(json, run); });
  json.key("formats");
  write_formats(json);
  json.members("charts_per_page", charts_per_page);
  json.close('}');
  return std::move(json).finish();
}

// A viewer never starts a program, and a run's own report takes only what the run has paid for.
std::optional<std::string> explanation_of(const RunView& run, std::string_view key,
                                          const hsm::Chart& chart) {
  constexpr std::uint64_t ticks_while_a_reader_waits = 5'000'000;
  if (key == "champion" && run.explanation) return run.explanation;
  if (!run.setup || run.stored_replays || run.writer) return std::nullopt;
  return evolve::explanation_json(evolve::explain_within(ticks_while_a_reader_waits,
                                                         sim::adopt(run.setup->palette(), chart),
                                                         evolve::stage_of(*run.setup), {}));
}

std::string_view take_segment(std::string_view& path) {
  const std::string_view segment = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(segment.size() + 1, path.size()));
  return segment;
}

}  // namespace

void write_curves(hsm::JsonWriter& json, const std::vector<evolve::Generation>& history) {
  const auto column = [&](std::string_view name, auto member) {
    json.list(name, history, [&](const evolve::Generation& row) { json.value(row.*member); });
  };
  json.open('{');
  column("best", &evolve::Generation::best);
  column("mean", &evolve::Generation::mean);
  column("validation", &evolve::Generation::validation);
  column("states", &evolve::Generation::states);
  column("transitions", &evolve::Generation::transitions);
  json.close('}');
}

void write_assessment(hsm::JsonWriter& json, const evolve::Assessment& test) {
  json.open('{');
  json.members("score", test.score, "episodes", test.episodes, "objective", test.objective);
  json.key("ci95");
  test.ci95 ? json.tuple(test.ci95->low, test.ci95->high) : json.value(std::nullopt);
  json.key("metrics");
  json.open('{');
  for (const auto& [name, mean] : test.metrics) json.members(name, mean);
  json.close('}');
  json.list("limits", test.limits, [&](const evolve::LimitCheck& limit) {
    json.object("metric", limit.metric, "upper", limit.is_upper, "bound", limit.bound, "mean",
                limit.mean, "miss", limit.miss);
  });
  json.list("scenarios", test.scenarios, [&](const evolve::Assessment& one) {
    json.object("label", sim::scenario_label(one.values), "score", one.score);
  });
  json.close('}');
}

std::string cell_key(Cell cell) { return fmt::format("cell-{}-{}", cell[0], cell[1]); }

std::optional<hsm::Chart> chart_with_key(const RunView& run, std::string_view key) {
  for (const ShownContender& contender : run.contenders) {
    if (contender.role == key) return contender.chart;
  }
  if (run.roster) {
    for (const evolve::Holder& holder : run.roster->holders) {
      if (cell_key(holder.cell) == key) return holder.chart;
    }
  }
  return best_chart_with_key(run, key);
}

std::optional<std::string> plays_of(const RunView& run, const std::string& key,
                                    const hsm::Chart& chart) {
  if (!run.setup) return run.stored_replays ? run.stored_replays->find(key) : std::nullopt;
  const Entities form = run.stored_replays ? Entities::whole : Entities::abridged;
  std::string plays = plays_document(*run.setup->world, chart, run.sample, form);
  if (run.stored_replays) run.stored_replays->keep(key, plays);
  return plays;
}

std::optional<std::string> document_at(std::span<const RunView> runs, std::string_view path) {
  if (path == "index") return index_document(runs);
  const std::optional<std::uint32_t> place = number_below(take_segment(path), runs.size());
  if (!place) return std::nullopt;
  const RunView& run = runs[*place];
  if (path == "story") return story_document(run);
  const std::string_view kind = take_segment(path);
  if (kind == "charts") {
    const auto page = number_below(path, chart_pages(run));
    return page ? std::optional(charts_document(run, *page)) : std::nullopt;
  }
  const std::optional<hsm::Chart> chart = chart_with_key(run, path);
  if (chart && kind == "exports") return exports_document(*chart);
  if (chart && kind == "explanations") return explanation_of(run, path, *chart);
  if (!chart || kind != "plays") return std::nullopt;
  return plays_of(run, std::string(path), *chart);
}

}  // namespace evochart::app
