#include "app/setup.hpp"

#include <algorithm>

#include "app/findings.hpp"
#include "app/runs/folder.hpp"
#include "hsm/analysis/guard_arithmetic.hpp"
#include "hsm/formats/chart_path.hpp"

namespace evochart::app {

Setup set_up(sim::Settings settings, Worlds worlds, sim::Inputs inputs) {
  Setup setup{.settings = std::move(settings), .inputs = std::move(inputs)};
  const auto kind = std::ranges::find(worlds, setup.settings.text(kind_key), &sim::WorldKind::name);
  setup.world = kind->make(setup.settings, setup.inputs);
  setup.options = evolve::read_options(setup.settings, *setup.world, setup.inputs);
  std::ranges::for_each(setup.options.start_notes, warn_once);
  for (const hsm::Chart& chart : setup.options.start) {
    std::ranges::for_each(hsm::guard_arithmetic_warnings(chart), warn_once);
  }
  return setup;
}

Setup set_up_from_file(const std::string& config, Worlds worlds, const Overrides& overrides) {
  return set_up(read_config(hsm::read_file(config), config, worlds, overrides), worlds);
}

Setup set_up_from_run(const evolve::Recipe& recipe, const std::filesystem::path& folder,
                      Worlds worlds, const Overrides& overrides) {
  sim::Settings settings = settings_of_run(recipe, folder, worlds);
  apply_overrides(settings, overrides);
  sim::Inputs inputs{recipe.files};
  for (const Override& given : overrides) {
    if (!settings.key(given.key).names_files) continue;
    sim::Value value = settings.value(given.key);
    for (const std::string& path : texts_in(value)) {
      if (inputs.files.erase(path) == 0) inputs.files.erase(hsm::split_chart_path(path).file);
    }
  }
  return set_up(std::move(settings), worlds, std::move(inputs));
}

sim::Settings settings_of_run(const evolve::Recipe& recipe, const std::filesystem::path& folder,
                              Worlds worlds) {
  return read_resolved_config(recipe.config, "the config in " + run_file_in(folder), worlds);
}

evolve::Assessment test_chart(const hsm::Chart& chart, const Setup& setup,
                              const evolve::Resources& resources) {
  const evolve::Options& options = setup.options;
  return evolve::assess(chart, *setup.world, options.test_episodes, options.test_seed,
                        options.engine, resources, options.objective);
}

evolve::Recipe recipe_for(const Setup& setup) {
  return {.config = write_config(setup.settings), .files = setup.inputs.files};
}

}  // namespace evochart::app
