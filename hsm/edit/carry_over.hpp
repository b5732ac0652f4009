// Adapts a running machine's snapshot to an edited chart, so that it can go on without a restart.
#pragma once

#include "hsm/chart.hpp"
#include "hsm/snapshot.hpp"

namespace evochart::hsm {

/// A snapshot that suits `after`, from one that a started machine of `before` saved.
///
/// States are known by their names, or if renamed by their likeness. Those that were active stay so
/// where they still can, leaves first, and defaults fill in the rest. No action is run. Timers keep
/// their elapsed time, and one that is now overdue fires on the next tick. A variable that is new,
/// or has a new initial value, takes that value, with every guard in it false.
Snapshot carry_over(const Snapshot& snapshot, const Chart& before, const Chart& after);

}  // namespace evochart::hsm
