// Makes a stored run ready to go on, as itself or as a fork.
#pragma once

#include <filesystem>

#include "app/setup.hpp"

namespace evochart::app {

struct Reopened {
  evolve::RunFile run;
  Setup setup;
};

/// Throws InputError, with the command that forks the run, if the overrides would make another run.
Reopened reopen_run(const std::filesystem::path& folder, const Overrides& overrides, Worlds worlds,
                    const evolve::Resources& resources);

/// Keeps the generations up to `generation`. If the rules change, the first one under them is made
/// before `out` is, so a fork that cannot go on leaves no folder.
Reopened fork_run(const std::filesystem::path& folder, std::uint32_t generation,
                  const std::filesystem::path& out, const Overrides& overrides, Worlds worlds,
                  const evolve::Resources& resources);

}  // namespace evochart::app
