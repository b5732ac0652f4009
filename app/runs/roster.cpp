#include "app/runs/roster.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "app/runs/champion.hpp"
#include "app/runs/folder.hpp"
#include "app/text.hpp"
#include "hsm/ascii.hpp"
#include "hsm/simplify/simplify.hpp"

namespace evochart::app {
namespace {

std::vector<evolve::RosterMember> roster_members(const evolve::RunFile& run) {
  const auto checkpoint = run.last_checkpoint();
  if (!checkpoint) return {};
  return evolve::read_state(checkpoint->state, run_file_in(run.folder())).roster;
}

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

std::vector<evolve::RosterMember> read_holders(const evolve::RunFile& run) {
  std::vector<evolve::RosterMember> members = roster_members(run);
  std::erase_if(members, [](const auto& member) { return !evolve::is_confirmed(member); });
  return members;
}

hsm::Chart cell_chart(const evolve::RunFile& run, const std::string& typed) {
  const std::optional<Cell> cell = parse_cell(typed);
  if (!cell) {
    throw InputError(
        fmt::format("--cell takes X,Y, two whole numbers from 0 such as 2,0, not '{}'", typed));
  }
  std::vector<std::string> filled;
  for (const evolve::RosterMember& holder : read_holders(run)) {
    if (holder.cell == *cell) return simplified_for(run, holder.individual.chart);
    filled.push_back(cell_text(holder.cell));
  }
  const std::string folder = run.folder().string();
  if (!filled.empty()) {
    throw InputError({folder}, fmt::format("cell {} holds no chart; the filled cells are {}",
                                           cell_text(*cell), fmt::join(filled, " ")));
  }
  if (run.generations() > 0 && roster_members(run).empty()) {
    throw InputError({folder},
                     "this run has no roster, so no filled cells; drop --cell, or run a config "
                     "that sets roster.x.metric and roster.y.metric");
  }
  throw InputError({folder}, "no cell is filled yet; resume the run for more generations");
}

Roster score_holders(std::span<const evolve::RosterMember> members, const Setup& setup,
                     const evolve::Resources& resources, std::span<const Holder> known) {
  const evolve::Options& options = setup.options;
  const evolve::Axes& axes = options.roster.value();
  std::vector<Holder> holders;
  for (const evolve::RosterMember& member : members) {
    // A fork to a smaller grid has its source's cells until it has made a generation.
    if (member.cell[0] >= axes[0].cells || member.cell[1] >= axes[1].cells) continue;
    const hsm::Chart& evolved = member.individual.chart;
    const auto same =
        std::ranges::find_if(known, [&](const Holder& one) { return one.evolved == evolved; });
    if (same != known.end()) {
      holders.push_back({member.cell, member.place, same->chart, same->test, evolved});
      continue;
    }
    const hsm::Chart chart = hsm::simplify(evolved, {.locked = options.locked});
    holders.push_back(
        {member.cell, member.place, chart, test_chart(chart, setup, resources), evolved});
  }
  return {axes, std::move(holders)};
}

Json axis_json(const evolve::Axis& axis) {
  return {{"metric", axis.metric}, {"low", axis.low}, {"high", axis.high}, {"cells", axis.cells}};
}

std::string roster_text(const Roster& roster) {
  if (roster.holders.empty()) return "No chart has been confirmed in a cell of the roster yet.\n";
  const auto& [x, y] = roster.axes;
  std::vector<Row> rows = {{"  y: " + y.metric}};
  for (std::uint32_t row = y.cells; row-- > 0;) {
    rows.emplace_back(x.cells + 1, ".").front() = fmt::format("  {}: {}", row, cell_span(y, row));
  }
  rows.front().resize(x.cells + 1);
  for (const Holder& holder : roster.holders) {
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
