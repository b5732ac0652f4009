#include "evolve/results/history.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace evochart::evolve {
namespace {

nlohmann::ordered_json history_row(const Generation& generation) {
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

}  // namespace

std::string fingerprint_text(std::uint64_t fingerprint) {
  return fmt::format("{:016x}", fingerprint);
}

std::vector<std::vector<std::string>> history_cells(std::span<const Generation> history,
                                                    bool rounded) {
  std::vector<std::vector<std::string>> rows(1);
  const nlohmann::ordered_json columns = history_row({});
  for (const auto& column : columns.items()) rows.front().push_back(column.key());
  for (const Generation& generation : history) {
    std::vector<std::string>& row = rows.emplace_back();
    for (const nlohmann::ordered_json& cell : history_row(generation)) {
      if (rounded && cell.is_number_float()) {
        row.push_back(fmt::format("{:.4f}", cell.get<double>()));
      } else {
        row.push_back(cell.is_string() ? cell.get<std::string>() : cell.dump());
      }
    }
  }
  return rows;
}

nlohmann::ordered_json history_json(std::span<const Generation> history) {
  nlohmann::ordered_json rows = nlohmann::ordered_json::array();
  for (const Generation& generation : history) rows.push_back(history_row(generation));
  return rows;
}

std::string history_csv(std::span<const Generation> history) {
  std::string text;
  for (const std::vector<std::string>& row : history_cells(history, false)) {
    text += fmt::format("{}\n", fmt::join(row, ","));
  }
  return text;
}

}  // namespace evochart::evolve
