// The options that need no starting chart, and what "auto" comes to before a run begins. That may
// depend on the palette, and on whether the world is deterministic, but never on which world it is.
#pragma once

#include "evolve/options/options.hpp"

namespace evochart::evolve {

Options read_plain_options(const sim::Settings& settings, const sim::World& world, bool steered);

}  // namespace evochart::evolve
