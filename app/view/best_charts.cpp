#include "app/view/best_charts.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include "app/runs/folder.hpp"
#include "app/view/chart_json.hpp"
#include "evolve/results/lineage.hpp"
#include "hsm/ascii.hpp"

namespace evochart::app {
namespace {

auto with_run_file(const RunView& run, const auto& read) {
  if (!run.writer) return read(read_run(run.folder));
  const std::scoped_lock lock(run.writer->mutex);
  return read(run.writer->file);
}

void write_form_members(hsm::JsonWriter& json, const std::string& key,
                        const evolve::Descent& descent, ChartSeries& series) {
  json.members("key", key, "chart", [&] { series.write(json, descent.descendant.chart); });
  json.key("difference");
  if (!descent.ancestor) return json.value(std::nullopt);
  write_difference(json, descent.ancestor->chart, descent.descendant.chart);
}

std::string bests_document(const RunView& run, std::span<const std::uint32_t> generations,
                           decltype(evolve::bests_with_parents) read_descents) {
  std::vector<evolve::Generation> rows;
  for (const std::uint32_t generation : generations) rows.push_back(run.history[generation]);
  const std::vector<evolve::Descent> evolved =
      with_run_file(run, [&](const evolve::RunFile& file) { return read_descents(file, rows); });
  const std::vector<evolve::Descent> simplified =
      evolve::simplified_descents(evolved, run.presentation);
  ChartSeries evolved_series;
  ChartSeries simplified_series;
  hsm::JsonWriter json;
  json.open('[');
  for (std::size_t at = 0; at < generations.size(); ++at) {
    json.open('{');
    write_form_members(json, evolved_key(generations[at]), evolved[at], evolved_series);
    json.key("simplified");
    json.open('{');
    write_form_members(json, simplified_key(generations[at]), simplified[at], simplified_series);
    json.close('}');
    json.key("ancestor");
    if (const std::optional<evolve::Ancestor>& ancestor = evolved[at].ancestor) {
      json.object("born", ancestor->generation, "is_previous",
                  at > 0 && ancestor->id == evolved[at - 1].descendant.id);
    } else {
      json.value(std::nullopt);
    }
    json.close('}');
  }
  json.close(']');
  return std::move(json).finish();
}

}  // namespace

std::string evolved_key(std::uint32_t generation) { return fmt::format("g{}", generation); }

std::string simplified_key(std::uint32_t generation) { return fmt::format("s{}", generation); }

std::optional<hsm::Chart> best_chart_with_key(const RunView& run, std::string_view key) {
  if (!key.starts_with('g') && !key.starts_with('s')) return std::nullopt;
  const std::optional<std::uint32_t> generation = number_below(key.substr(1), run.history.size());
  if (!generation) return std::nullopt;
  const hsm::Chart chart =
      with_run_file(run, [&](const evolve::RunFile& file) { return file.best_chart(*generation); });
  return key.starts_with('g') ? chart : evolve::simplified_best(chart, run.presentation);
}

std::size_t chart_pages(const RunView& run) {
  return (held_changes(run).size() + charts_per_page - 1) / charts_per_page;
}

std::string charts_document(const RunView& run, std::size_t page) {
  const auto rest = std::span(held_changes(run)).subspan(page * charts_per_page);
  const auto generations = rest.first(std::min(rest.size(), charts_per_page));
  return bests_document(run, generations, evolve::bests_with_parents);
}

std::string story_document(const RunView& run) {
  return bests_document(run, run.story, evolve::bests_with_common_ancestors);
}

std::optional<std::uint32_t> number_below(std::string_view digits, std::size_t limit) {
  const auto number = hsm::parse_number<std::uint32_t>(digits);
  if (!number || *number >= limit || std::to_string(*number) != digits) return std::nullopt;
  return number;
}

}  // namespace evochart::app
