#include "evolve/run/setup.hpp"

#include <algorithm>
#include <stdexcept>

#include "evolve/options/vary.hpp"
#include "evolve/version.hpp"
#include "hsm/analysis/guard_arithmetic.hpp"
#include "hsm/formats/chart_path.hpp"
#include "sim/palette/faults.hpp"
#include "sim/wrappers/conduct.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::evolve {

namespace {

std::unique_ptr<sim::World> make_world(const sim::WorldKind& kind, const sim::Settings& settings,
                                       sim::Inputs& inputs) {
  std::unique_ptr<sim::World> world = kind.make(settings, inputs);
  if (const auto fault = sim::palette_fault(world->palette())) {
    throw std::logic_error("in the palette of the world '" + kind.name + "', " + *fault);
  }
  return sim::with_conduct(std::move(world));
}

std::unique_ptr<sim::World> make_varied_world(const sim::WorldKind& kind,
                                              const sim::Settings& settings, sim::Inputs& inputs) {
  std::vector<sim::Scenario> scenarios;
  for (Combination& one : combinations_of(settings)) {
    scenarios.push_back({std::move(one.values), make_world(kind, one.settings, inputs)});
  }
  if (scenarios.empty()) return make_world(kind, settings, inputs);
  return sim::join_scenarios(std::move(scenarios),
                             settings.where(settings.members(vary_table).front()));
}

}  // namespace

Stage stage_of(const Setup& setup) {
  return {*setup.world, setup.options, setup.settings, [&setup](const sim::Settings& settings) {
            sim::Inputs inputs = setup.inputs;
            return setup.kind.make(settings, inputs);
          }};
}

Setup set_up(sim::Settings settings, Worlds worlds, sim::Inputs inputs, const Log& log) {
  Setup setup{.settings = std::move(settings), .inputs = std::move(inputs)};
  setup.kind = *std::ranges::find(worlds, setup.settings.text(kind_key), &sim::WorldKind::name);
  setup.world = make_varied_world(setup.kind, setup.settings, setup.inputs);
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
    for (const std::string& path : files_under(settings, given.key)) {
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
