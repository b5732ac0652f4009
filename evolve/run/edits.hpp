// A run goes by what it has stored. This tells a user who has edited the files on the disk instead.
#pragma once

#include "evolve/run/host.hpp"

namespace evochart::evolve {

/// Adds the config's own bytes to the recipe, so that a later edit of that file can be noticed.
void remember_source(Recipe& recipe, const std::string& config, const std::string& bytes);

/// Warns of each edit that `setup` does not have, with the command that would take it in: those of
/// the run's config.toml, of the config that the run began with, and of its input files.
/// `generation` is the one to fork after, or nothing if the run has none.
void warn_of_edits(const RunFile& run, std::optional<std::uint32_t> generation, const Setup& setup,
                   Worlds worlds, const Host& host);

}  // namespace evochart::evolve
