// Estimates the cost of operations on a chart. Analysis and simplification count these against a
// budget in place of a time limit, so they stop at the same point on every machine.
//
// A unit of work is one state, transition or term of a guard looked at: a few nanoseconds.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hsm/chart.hpp"
#include "hsm/step.hpp"

namespace evochart::hsm {

/// The work of copying the chart, editing the copy and checking it.
std::int64_t work_to_rebuild(const Chart& chart);

/// By state: the most work that it takes to test its own transitions against one event or timer.
std::vector<std::int64_t> work_to_offer(const Chart& chart);

/// The same, summed over the active states of the costliest configuration.
std::int64_t most_work_to_offer(const Chart& chart);

/// What a step with these effects costs beyond their number: the reference engine compares each
/// state that it enters, and each transition that it takes, with the others.
std::int64_t work_to_order(std::span<const Effect> effects);

}  // namespace evochart::hsm
