// The text that diagrams put on states and arrows, before any format's escaping.
#pragma once

#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// The name itself, or its quoted spelling if it holds characters that cannot be shown.
std::string state_caption(const State& state);

/// The lines under a state's name: a kind that no shape shows, the root's declarations, entry,
/// exit and activities.
std::vector<std::string> state_details(const Chart& chart, StateId id);

/// "event [guard] / actions (kind)". Without a target there is always a slash.
std::string transition_caption(const Chart& chart, const Transition& transition);

/// "/ actions", or nothing.
std::string default_caption(const State& state);

}  // namespace evochart::hsm
