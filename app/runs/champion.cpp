#include "app/runs/champion.hpp"

#include "app/config/toml.hpp"
#include "app/runs/folder.hpp"
#include "app/runs/plain_files.hpp"
#include "evolve/scoring/scorer.hpp"

namespace evochart::app {

std::vector<std::string> locked_states(const evolve::RunFile& run) {
  for (const TomlEntry& entry : read_toml(run.recipe().config, run_file_in(run.folder()))) {
    if (entry.name != "evolution.locked" || !entry.value) continue;
    if (const auto* names = std::get_if<sim::Texts>(&*entry.value)) return *names;
  }
  return {};
}

hsm::Chart simplified_for(const evolve::RunFile& run, const hsm::Chart& chart) {
  return hsm::simplify(chart, {.locked = locked_states(run)});
}

hsm::Chart champion_chart(const evolve::RunFile& run) {
  if (const auto pruned = run.final_champion()) return pruned->chart;
  return simplified_for(run, run.best_chart(run.champion().number));
}

hsm::Chart evolved_champion(const evolve::RunFile& run, const Setup& setup) {
  return sim::adopt(setup.palette(), run.best_chart(run.champion().number));
}

double champion_validation(const evolve::RunFile& run) {
  const auto pruned = run.final_champion();
  return pruned ? pruned->validation : run.champion_validation();
}

evolve::Pruned settle_champion(evolve::RunFile& run, const Setup& setup,
                               const evolve::Resources& resources) {
  evolve::Pruned pruned =
      evolve::prune(evolved_champion(run, setup), *setup.world, setup.options, resources);
  // Cuts that cost nothing in a world that has since changed could ruin a good chart.
  if (const auto settled = run.final_champion();
      settled && pruned.before != run.champion_validation()) {
    const evolve::Options& options = setup.options;
    pruned.chart = sim::adopt(setup.palette(), settled->chart);
    const auto episodes =
        evolve::episode_seeds(options.seed, sim::Split::validation, options.validation_episodes);
    pruned.after = evolve::Scorer(*setup.world, options.engine, resources)
                       .validate({&pruned.chart, 1}, episodes, options.objective)
                       .front();
  }
  run.store_final_champion({pruned.chart, pruned.after});
  write_plain_files(run);
  return pruned;
}

}  // namespace evochart::app
