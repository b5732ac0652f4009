// Plays a recording on the whole screen of a terminal, with keys to pause and step.
#pragma once

#include "app/terminal/scene.hpp"

namespace evochart::app {

/// Returns after the last frame or on `q`, and throws evolve::Interrupted on Ctrl-C. Either way the
/// terminal is left as it was found.
void play_in_terminal(const Replay& replay, double ticks_a_second);

}  // namespace evochart::app
