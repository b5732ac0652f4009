#include "app/runs/roster.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "app/runs/folder.hpp"
#include "app/text.hpp"
#include "evolve/results/presentation.hpp"
#include "hsm/ascii.hpp"

namespace evochart::app {
namespace {

std::optional<Cell> parse_cell(std::string_view typed) {
  const std::size_t comma = typed.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const auto x = hsm::parse_number<std::uint32_t>(hsm::trimmed(typed.substr(0, comma)));
  const auto y = hsm::parse_number<std::uint32_t>(hsm::trimmed(typed.substr(comma + 1)));
  if (!x || !y) return std::nullopt;
  return Cell{*x, *y};
}

std::string cell_span(const evolve::Axis& axis, std::uint32_t cell) {
  const auto edge = [&](std::uint32_t at) {
    return (axis.low * (axis.cells - at) + axis.high * at) / axis.cells;
  };
  return fmt::format("{:.3g} to {:.3g}", edge(cell), edge(cell + 1));
}

}  // namespace

std::string cell_text(Cell cell) { return fmt::format("{},{}", cell[0], cell[1]); }

hsm::Chart cell_chart(const evolve::RunFile& run, const std::string& typed) {
  const std::optional<Cell> cell = parse_cell(typed);
  if (!cell) {
    throw InputError(
        fmt::format("--cell takes X,Y, two whole numbers from 0 such as 2,0, not '{}'", typed));
  }
  std::vector<std::string> filled;
  for (const evolve::ArchiveMember& holder : evolve::read_holders(run)) {
    if (holder.cell == *cell)
      return evolve::presentation_of(run).readable(holder.individual.genome.chart());
    filled.push_back(cell_text(holder.cell));
  }
  const std::string folder = run.folder().string();
  if (!filled.empty()) {
    throw InputError({folder}, fmt::format("cell {} holds no chart; the filled cells are {}",
                                           cell_text(*cell), fmt::join(filled, " ")));
  }
  if (run.generations() > 0 && evolve::read_archive(run).empty()) {
    throw InputError({folder},
                     "this run has no roster, so no filled cells; drop --cell, or run a config "
                     "that sets roster.x.metric and roster.y.metric");
  }
  const auto is_past_a_limit = [](const auto& one) { return one.individual.shortfall > 0; };
  throw InputError({folder}, std::ranges::any_of(evolve::read_archive(run), is_past_a_limit)
                                 ? "no cell is filled yet by a chart within the objective's "
                                   "limits; resume the run for more generations, or loosen those"
                                 : "no cell is filled yet; resume the run for more generations");
}

Json axis_json(const evolve::Axis& axis) {
  return {{"metric", axis.metric}, {"low", axis.low}, {"high", axis.high}, {"cells", axis.cells}};
}

std::string roster_text(const evolve::Roster& roster) {
  if (roster.holders.empty())
    return "No chart has been confirmed in a cell of the roster yet, within any limits.\n";
  const auto& [x, y] = roster.axes;
  std::vector<Row> rows = {{"  y: " + y.metric}};
  for (std::uint32_t row = y.cells; row-- > 0;) {
    rows.emplace_back(x.cells + 1, ".").front() = fmt::format("  {}: {}", row, cell_span(y, row));
  }
  rows.front().resize(x.cells + 1);
  for (const evolve::Holder& holder : roster.holders) {
    rows[y.cells - holder.cell[1]][holder.cell[0] + 1] =
        fmt::format("{:.3f} ({})", holder.test.score, holder.chart.states().size());
  }
  Row numbers = {"  x: " + x.metric};
  Row spans = {""};
  for (std::uint32_t column = 0; column < x.cells; ++column) {
    numbers.push_back(std::to_string(column));
    spans.push_back(cell_span(x, column));
  }
  rows.insert(rows.end(), {numbers, spans});
  return fmt::format("The roster fills {} of {}. Each shows its test score (and states):\n{}",
                     roster.holders.size(), counted(std::uint64_t{x.cells} * y.cells, "cell"),
                     tabulate(rows, 1));
}

}  // namespace evochart::app
