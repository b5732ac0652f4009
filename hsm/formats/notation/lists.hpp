// Plans the lines that hold lists: entry actions, exit actions and activities.
#pragma once

#include "hsm/formats/notation/plan.hpp"

namespace evochart::hsm {

/// Appends them to each state's items. `plan` must already say which old state each one is.
void plan_lists(const SplitText& source, const Chart& before, const Chart& after,
                std::vector<PlannedState>& plan);

}  // namespace evochart::hsm
