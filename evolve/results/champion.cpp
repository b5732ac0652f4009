#include "evolve/results/champion.hpp"

#include "evolve/results/presentation.hpp"

namespace evochart::evolve {

hsm::Chart champion_chart(const RunFile& run) {
  if (const auto pruned = run.final_champion()) return pruned->chart;
  return presentation_of(run).readable(run.best_chart(run.champion().number));
}

std::string champion_text(const RunFile& run) {
  return presentation_of(run).text(champion_chart(run));
}

double champion_validation(const RunFile& run) {
  const auto pruned = run.final_champion();
  return pruned ? pruned->validation : run.champion_validation();
}

}  // namespace evochart::evolve
