// Finds Godot, gets a project ready for it, and starts it under the addon's trainer.
#pragma once

#include <cstdint>
#include <string>

#include "sim/external/fields.hpp"
#include "sim/external/process.hpp"

namespace evochart::sim::godot {

/// Godot itself in `world.project`, with no arguments of ours yet. Has it import the project if its
/// editor has not seen the addon. Throws InputError if there is no such Godot, project or addon.
external::Launch find_engine(const Settings& settings);

enum class Display : std::uint8_t { headless, window };

/// Each frame is one physics step, if `ticks_a_second` is the project's own.
external::Launch with_trainer(external::Launch engine, Display display, int ticks_a_second);

/// As the trainer reads it.
std::string message_of(const external::Json& request);

}  // namespace evochart::sim::godot
