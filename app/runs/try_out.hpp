// Tries out a world that is a program or a game, and warns if its runs would not repeat.
#pragma once

#include "app/setup.hpp"
#include "evolve/scoring/repeatability_check.hpp"

namespace evochart::app {

/// `twin` is the same setup made again, or `setup` itself if a second process is not worth trying.
evolve::RepeatabilityCheck try_out(const Setup& setup, const Setup& twin);

}  // namespace evochart::app
