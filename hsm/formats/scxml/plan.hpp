// Works round two ways in which an SCXML engine would run a lowered chart differently from ours.
#pragma once

#include <cstdint>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm::scxml {

/// Of timers that are due together, ours fire deepest first. To match that in SCXML, a timer that
/// must wait sends its event again, to the back of the queue. This is how many times, by state.
std::vector<std::uint32_t> timer_turns(const Chart& chart);

/// Guards the root's transitions, so that none fires once a final child has ended the chart. To
/// SCXML, a root that is written as a state is like any other.
Chart silence_ended_root(const Chart& chart);

}  // namespace evochart::hsm::scxml
