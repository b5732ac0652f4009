// Plays one episode of the chase and draws each tick.
#pragma once

#include "hsm/program.hpp"
#include "sim/chase/level.hpp"
#include "sim/live/live_script.hpp"
#include "sim/palette.hpp"
#include "sim/recording.hpp"

namespace evochart::sim::chase {

/// `director` may be null.
void record_episode(Recording& recording, const Palette& palette, const Rules& rules,
                    const Level& level, const Episode& episode, const hsm::Program& program,
                    Director* director);

}  // namespace evochart::sim::chase
