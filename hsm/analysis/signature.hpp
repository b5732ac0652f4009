// A hash of what a program does, so that charts which are written differently but behave alike need
// be played only once.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "hsm/program.hpp"

namespace evochart::hsm {

/// Programs with one signature ask the same guards, and run the same actions and activities, on any
/// input. It sees past names, nesting, unreachable states and shadowed transitions. For a program
/// without a table, or one that uses more than events, guards, timers, `when` rules and the
/// host's actions, it falls back on behaviour_hash(). With `unsent`, it holds only for inputs that
/// have none of those events.
std::uint64_t signature(const Program& program, std::span<const std::string> unsent = {});

}  // namespace evochart::hsm
