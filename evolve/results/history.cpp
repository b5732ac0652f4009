#include "evolve/results/history.hpp"

#include <type_traits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace evochart::evolve {
namespace {

// A run of format 1 keeps its columns until it makes another generation.
bool has_ticks(std::span<const Generation> history) {
  return history.empty() || history.back().ticks > 0;
}

void for_each_column(const Generation& generation, bool with_ticks, const auto& visit) {
  visit("generation", generation.number);
  visit("best", generation.best);
  visit("mean", generation.mean);
  visit("states", generation.states);
  visit("transitions", generation.transitions);
  visit("training", generation.training);
  visit("validation", generation.validation);
  visit("champion", generation.champion);
  visit("evaluations", generation.evaluations);
  visit("fingerprint", fingerprint_text(generation.fingerprint));
  if (with_ticks) visit("ticks", generation.ticks);
}

// A score that is not rounded is written as in JSON.
template <typename Value>
std::string history_cell(const Value& value, bool rounded) {
  if constexpr (std::is_floating_point_v<Value>) {
    return rounded ? fmt::format("{:.4f}", value) : nlohmann::ordered_json(value).dump();
  } else {
    return fmt::to_string(value);
  }
}

}  // namespace

std::string fingerprint_text(std::uint64_t fingerprint) {
  return fmt::format("{:016x}", fingerprint);
}

std::vector<std::vector<std::string>> history_cells(std::span<const Generation> history,
                                                    bool rounded) {
  std::vector<std::vector<std::string>> rows(1);
  for_each_column({}, has_ticks(history),
                  [&](const char* name, const auto& /*value*/) { rows[0].emplace_back(name); });
  for (const Generation& generation : history) {
    std::vector<std::string>& row = rows.emplace_back();
    row.reserve(rows[0].size());
    for_each_column(generation, has_ticks(history), [&](const char* /*name*/, const auto& value) {
      row.push_back(history_cell(value, rounded));
    });
  }
  return rows;
}

nlohmann::ordered_json history_json(std::span<const Generation> history) {
  nlohmann::ordered_json rows = nlohmann::ordered_json::array();
  for (const Generation& generation : history) {
    nlohmann::ordered_json& row = rows.emplace_back();
    for_each_column(generation, has_ticks(history),
                    [&](const char* name, const auto& value) { row[name] = value; });
  }
  return rows;
}

std::string history_csv(std::span<const Generation> history) {
  std::string text;
  for (const std::vector<std::string>& row : history_cells(history, false)) {
    for (const std::string& cell : row) text.append(cell) += ',';
    text.back() = '\n';
  }
  return text;
}

}  // namespace evochart::evolve
