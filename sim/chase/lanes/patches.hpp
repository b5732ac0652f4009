// The lanes' look-ups on a level that has patches in place of a table.
#pragma once

#include "sim/chase/lanes/tick.hpp"

namespace evochart::sim::chase {

/// Sets `sensed` in some lanes to how Ann stands to Bob.
void sense_in_patches(LaneState& state, LaneSet lanes);

/// Sets `entry` to the step that a BearingTable would have for `asker` and `target`, in the lanes
/// that ask in each of its planes.
void step_in_patches(LaneState& state, const std::array<LaneSet, BearingTable::plane_count>& lanes);

/// Sets `last_seen_steps`, or for `path` 1 `last_noise_steps`, in some lanes.
void measure_in_patches(LaneState& state, std::size_t path, LaneSet lanes);

}  // namespace evochart::sim::chase
