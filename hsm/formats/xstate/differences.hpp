// Warns where XState may run an exported chart differently, and plan.hpp has no way round it.
#pragma once

#include "hsm/formats/xstate/plan.hpp"

namespace evochart::hsm::xstate {

/// Notes each way in which the machine may behave differently, beyond those of plan_defaults().
/// `settled` is an event whose enabled transitions never conflict, or `none`.
void note_differences(const Chart& chart, const Offers& offers, EventId settled, Notes& notes);

}  // namespace evochart::hsm::xstate
