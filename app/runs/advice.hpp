// The commands that messages about a run advise. Each is a whole line that works as printed.
#pragma once

#include <string>
#include <string_view>

#include "app/setup.hpp"

namespace evochart::app {

/// The program, a subcommand and the run's folder, with --trust if that is needed.
std::string command_line(std::string_view subcommand, const evolve::RunFile& run);

/// " --set key=value" for each, or the flag that it was given by.
std::string override_flags(const Overrides& overrides);

/// Forks the run after `generation`, into a folder beside it that is free.
std::string fork_line(const evolve::RunFile& run, std::uint32_t generation,
                      const Overrides& overrides = {});

/// Logs what was saved, and how to resume after an interruption or an error. A limit that the error
/// asks to raise, such as world.timeout, is raised.
void tell_how_to_go_on(const evolve::RunFile& run, const sim::Settings& settings,
                       const std::exception& cause);

}  // namespace evochart::app
