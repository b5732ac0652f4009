// A config's sequences as further events of a palette, which a chart declares once it hears them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/palette.hpp"

namespace evochart::sim {

/// The palette with each sequence as one more event.
Palette with_sequences(Palette palette, std::span<const hsm::Sequence> sequences);

/// Declares the palette's sequences that the draft's transitions name, and drops the declarations
/// that no transition hears.
void declare_sequences(const Palette& palette, hsm::Draft& draft);

/// The names of the events that the world itself sends.
std::vector<std::string> world_events(const Palette& palette);

}  // namespace evochart::sim
