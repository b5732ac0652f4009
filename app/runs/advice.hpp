// The commands that messages about a run advise. Each is a whole line that works as printed.
#pragma once

#include <string>
#include <string_view>

#include "app/setup.hpp"
#include "evolve/run/host.hpp"

namespace evochart::app {

/// The program, a subcommand and the run's folder, with --trust if that is needed.
std::string command_line(std::string_view subcommand, const evolve::RunFile& run);

/// A fork goes into a free folder beside the run.
std::string advised_command(const evolve::RunFile& run, const evolve::Advice& advice);

/// Logs what was saved, and how to resume after an interruption or an error. A limit that the error
/// asks to raise, such as world.timeout, is raised.
void tell_how_to_go_on(const evolve::RunFile& run, const sim::Settings& settings,
                       const std::exception& cause);

}  // namespace evochart::app
