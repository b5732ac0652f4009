// An experiment or a duel goes on in its folder only with the settings that it began with. Both
// checks throw InputError, which names what differs.
#pragma once

#include <filesystem>
#include <string>

#include "app/setup.hpp"

namespace evochart::app {

/// The folder must be vacant, or its `file` must hold the config `planned`, which is from
/// evolve::write_config().
void require_same_or_vacant(const std::filesystem::path& folder, std::string_view file,
                            const std::string& planned, Worlds worlds);

/// The folder must be vacant, or hold a run of these settings and files. Check the whole's settings
/// first, since a difference here is put down to a change of this run alone.
void require_same_run(const std::filesystem::path& folder, const sim::Settings& settings,
                      const sim::Inputs& inputs, Worlds worlds);

}  // namespace evochart::app
