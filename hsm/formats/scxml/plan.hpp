// What a chart needs before it can be written as SCXML, beyond its lowering.
#pragma once

#include <cstdint>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm::scxml {

/// By state: how many rounds its timers wait, so that those due together fire in our order.
std::vector<std::uint32_t> timer_turns(const Chart& chart);

/// Guards the root's transitions, so that none fires once a final child has ended the chart. To
/// SCXML, a root that is written as a state is like any other.
Chart silence_ended_root(const Chart& chart);

}  // namespace evochart::hsm::scxml
