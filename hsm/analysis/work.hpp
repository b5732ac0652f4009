// What looking at a chart costs, so that a search over it can be bounded without a clock.
//
// A unit of work is one state, transition or term of a guard looked at: a few nanoseconds.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hsm/chart.hpp"
#include "hsm/step.hpp"

namespace evochart::hsm {

/// Copying the chart, editing the copy and checking it.
std::int64_t work_to_rebuild(const Chart& chart);

/// By state: offering a trigger to its own transitions, at worst.
std::vector<std::int64_t> work_to_offer(const Chart& chart);

/// The same for the states of the chart's heaviest configuration together.
std::int64_t most_work_to_offer(const Chart& chart);

/// What a step with these effects costs beyond their number: the reference engine compares each
/// state that it enters, and each transition that it takes, with the others.
std::int64_t work_to_order(std::span<const Effect> effects);

}  // namespace evochart::hsm
