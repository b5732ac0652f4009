// The config's [sequences] table.
#pragma once

#include <vector>

#include "sim/palette.hpp"
#include "sim/settings.hpp"

namespace evochart::evolve {

sim::Key sequences_key();

/// In order of name. Throws InputError for a sequence that is empty, too long, named as one of
/// the world's events, or made of others than those.
std::vector<hsm::Sequence> read_sequences(const sim::Settings& settings,
                                          const sim::Palette& palette);

}  // namespace evochart::evolve
