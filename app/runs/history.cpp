#include "app/runs/history.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "app/text.hpp"

namespace evochart::app {
namespace {

Json history_row(const evolve::Generation& generation) {
  return {{"generation", generation.number},
          {"best", generation.best},
          {"mean", generation.mean},
          {"states", generation.states},
          {"transitions", generation.transitions},
          {"training", generation.training},
          {"validation", generation.validation},
          {"champion", generation.champion},
          {"evaluations", generation.evaluations},
          {"fingerprint", fingerprint_text(generation.fingerprint)}};
}

std::vector<Row> history_cells(std::span<const evolve::Generation> history, bool rounded) {
  std::vector<Row> rows(1);
  const Json columns = history_row({});
  for (const auto& column : columns.items()) rows.front().push_back(column.key());
  for (const evolve::Generation& generation : history) {
    Row& row = rows.emplace_back();
    for (const Json& cell : history_row(generation)) {
      if (rounded && cell.is_number_float()) {
        row.push_back(fmt::format("{:.4f}", cell.get<double>()));
      } else {
        row.push_back(cell.is_string() ? cell.get<std::string>() : cell.dump());
      }
    }
  }
  return rows;
}

}  // namespace

Json history_json(std::span<const evolve::Generation> history) {
  Json rows = Json::array();
  for (const evolve::Generation& generation : history) rows.push_back(history_row(generation));
  return rows;
}

std::string history_csv(std::span<const evolve::Generation> history) {
  std::string text;
  for (const Row& row : history_cells(history, false)) {
    text += fmt::format("{}\n", fmt::join(row, ","));
  }
  return text;
}

std::string history_table(std::span<const evolve::Generation> history) {
  return tabulate(history_cells(history, true), 0);
}

}  // namespace evochart::app
