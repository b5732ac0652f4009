#include "evolve/results/champion.hpp"

#include "evolve/options/toml.hpp"
#include "hsm/simplify/simplify.hpp"

namespace evochart::evolve {

std::vector<std::string> locked_states(const RunFile& run) {
  for (const TomlEntry& entry : read_toml(run.recipe().config, run_file_in(run.folder()))) {
    if (entry.name != "evolution.locked" || !entry.value) continue;
    if (const auto* names = std::get_if<sim::Texts>(&*entry.value)) return *names;
  }
  return {};
}

hsm::Chart simplified_for(const RunFile& run, const hsm::Chart& chart) {
  return hsm::simplify(chart, {.locked = locked_states(run)});
}

hsm::Chart champion_chart(const RunFile& run) {
  if (const auto pruned = run.final_champion()) return pruned->chart;
  return simplified_for(run, run.best_chart(run.champion().number));
}

double champion_validation(const RunFile& run) {
  const auto pruned = run.final_champion();
  return pruned ? pruned->validation : run.champion_validation();
}

}  // namespace evochart::evolve
