// Reads configs and builds their worlds as evolve/run/setup.hpp does, with the warnings logged.
#pragma once

#include "app/console.hpp"
#include "evolve/run/setup.hpp"

namespace evochart::app {

using evolve::kind_key;
using evolve::Override;
using evolve::Overrides;
using evolve::Setup;
using evolve::Worlds;

/// Logs each warning only once, as a command may read one file several times.
evolve::Log command_log();

sim::Settings config_in(std::string_view bytes, const std::string& file, Worlds worlds,
                        const Overrides& overrides = {});
Setup set_up(sim::Settings settings, Worlds worlds, sim::Inputs inputs = {});
Setup set_up_from_file(const std::string& config, Worlds worlds, const Overrides& overrides);
Setup set_up_from_run(const evolve::Recipe& recipe, const std::filesystem::path& folder,
                      Worlds worlds, const Overrides& overrides = {});

}  // namespace evochart::app
