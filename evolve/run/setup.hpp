// A config made ready to use: its world built, its options checked and its files read.
#pragma once

#include <filesystem>
#include <memory>

#include "evolve/explain/explanation.hpp"
#include "evolve/options/config.hpp"
#include "evolve/results/assessment.hpp"
#include "evolve/store/run_file.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::evolve {

struct Setup {
  sim::Settings settings;
  sim::Inputs inputs;
  sim::WorldKind kind = {};
  /// With the metrics of conduct, and any scenarios. It may refer to what the kind has captured.
  std::unique_ptr<sim::World> world;
  Options options;

  /// The world's, with the config's sequences.
  sim::Palette palette() const { return sim::with_sequences(world->palette(), options.sequences); }
};

/// What explaining a chart in its world needs of it. `setup` must outlive the result.
Stage stage_of(const Setup& setup);

/// Files that `inputs` lacks are read from the disk.
Setup set_up(sim::Settings settings, Worlds worlds, sim::Inputs inputs, const Log& log);

/// `recipe` is from the run in `folder`. Only files that the overrides name are read from the disk.
Setup set_up_from_run(const Recipe& recipe, const std::filesystem::path& folder, Worlds worlds,
                      const Overrides& overrides, const Log& log);

sim::Settings settings_of_run(const Recipe& recipe, const std::filesystem::path& folder,
                              Worlds worlds);

/// Every key, with what the automatic ones came to, under a line with this program's version.
std::string stored_config(const Setup& setup);

Recipe recipe_for(const Setup& setup);

}  // namespace evochart::evolve
