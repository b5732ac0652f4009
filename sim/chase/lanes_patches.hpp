// The lanes' look-ups on a level that has patches in place of a table.
#pragma once

#include "sim/chase/lanes_tick.hpp"

namespace evochart::sim::chase {

/// One question, asked in some of the lanes: how the cell in one field stands to that in another.
struct LaneQuestion {
  LaneSet lanes = 0;
  LaneState::Field cell{};
  LaneState::Field target{};
  LaneState::Field answer{};
};

/// These two overwrite the answer with part of a Bearing.
void ask_flags(LaneState& state, LaneQuestion question);
void ask_towards(LaneState& state, LaneQuestion question);
/// These two add their part to it.
void ask_away(LaneState& state, LaneQuestion question);
void ask_hiding(LaneState& state, LaneQuestion question);

}  // namespace evochart::sim::chase
