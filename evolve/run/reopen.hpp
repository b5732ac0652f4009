// Makes a stored run ready to go on, as itself or as a fork.
#pragma once

#include <filesystem>

#include "evolve/run/parts.hpp"

namespace evochart::evolve {

/// The overrides may change only keys that alter no generation, unless the run has none yet.
Run reopen_run(const std::filesystem::path& folder, const Overrides& overrides, Worlds worlds,
               const Host& host);

/// A new run in `out`, which has the generations up to `generation`, and then takes the overrides.
Run fork_run(const std::filesystem::path& folder, std::uint32_t generation,
             const std::filesystem::path& out, const Overrides& overrides, Worlds worlds,
             const Host& host);

}  // namespace evochart::evolve
