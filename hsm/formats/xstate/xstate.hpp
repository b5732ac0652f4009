// Writes a chart as the JSON that XState 5's createMachine takes.
#pragma once

#include <string>

#include "hsm/formats/formats.hpp"

namespace evochart::hsm {

/// Notes whether the machine needs xstate.mjs, and each way in which it may behave differently.
/// Throws InputError as require_declarations() does.
std::string write_xstate(const Chart& chart, Notes& notes);

}  // namespace evochart::hsm
