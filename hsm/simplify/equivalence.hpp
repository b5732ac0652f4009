// Proves that two charts behave alike, by stepping them side by side through all that can happen.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "hsm/analysis/analysis.hpp"

namespace evochart::hsm {

/// The events that a proof tries. Any other is heard as the longest of these that is its prefix.
std::set<std::string> events_to_try(const Chart& a, const Chart& b, const OutsideEvents& outside);

/// Whether a proof can follow the chart: it has no variable, eventless transition or nested final
/// state, all its actions are the host's, and no comparison holds both In() and a number by name.
bool is_provable(const Chart& chart);

/// True only if, on any events and waits, both charts run the same actions, and the same activities
/// with the same arguments, and finish together. A host's guards and senses must have no effect,
/// and keep their values while one event's transitions are chosen. False means no more than that no
/// proof was found.
///
/// The work, as hsm/analysis/work.hpp counts it, is taken from `budget`. The proof gives up when
/// that is gone.
bool prove_equivalent(const Chart& a, const Chart& b, const OutsideEvents& events,
                      std::int64_t& budget);

}  // namespace evochart::hsm
