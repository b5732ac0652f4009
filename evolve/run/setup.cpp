#include "evolve/run/setup.hpp"

#include <algorithm>
#include <stdexcept>

#include "evolve/version.hpp"
#include "hsm/analysis/guard_arithmetic.hpp"
#include "hsm/formats/chart_path.hpp"
#include "sim/palette/faults.hpp"

namespace evochart::evolve {

Setup set_up(sim::Settings settings, Worlds worlds, sim::Inputs inputs, const Log& log) {
  Setup setup{.settings = std::move(settings), .inputs = std::move(inputs)};
  const auto kind = std::ranges::find(worlds, setup.settings.text(kind_key), &sim::WorldKind::name);
  setup.world = kind->make(setup.settings, setup.inputs);
  if (const auto fault = sim::palette_fault(setup.world->palette())) {
    throw std::logic_error("in the palette of the world '" + kind->name + "', " + *fault);
  }
  setup.options = read_options(setup.settings, *setup.world, setup.inputs);
  for (const std::string& note : setup.options.start_notes) log.warn(note);
  for (const hsm::Chart& chart : setup.options.start) {
    for (const std::string& warning : hsm::guard_arithmetic_warnings(chart)) log.warn(warning);
  }
  return setup;
}

Setup set_up_from_run(const Recipe& recipe, const std::filesystem::path& folder, Worlds worlds,
                      const Overrides& overrides, const Log& log) {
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
  return set_up(std::move(settings), worlds, std::move(inputs), log);
}

sim::Settings settings_of_run(const Recipe& recipe, const std::filesystem::path& folder,
                              Worlds worlds) {
  return read_resolved_config(recipe.config, "the config in " + run_file_in(folder), worlds);
}

std::string stored_config(const Setup& setup) {
  return "# Written by " + build_name() + "\n" +
         write_config(setup.settings, resolved_values(setup.options));
}

Recipe recipe_for(const Setup& setup) {
  return {.config = stored_config(setup), .files = setup.inputs.files};
}

}  // namespace evochart::evolve
