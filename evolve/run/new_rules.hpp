// What a run must do before it goes on, if its settings or its world are not those that it last
// had.
#pragma once

#include "evolve/run/host.hpp"

namespace evochart::evolve {

enum class Going : std::uint8_t { in_place, as_fork };

/// Makes the generation after the checkpoint if either has changed, and else returns none. Warns of
/// a changed world. Raises the setup's number of generations if a fork would have none to make.
Increment step_into_new_rules(const RunFile& run, const Checkpoint& checkpoint, Going going,
                              Setup& setup, const Overrides& overrides, Worlds worlds,
                              const Host& host);

}  // namespace evochart::evolve
