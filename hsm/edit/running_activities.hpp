// Works out which activities a state really runs: its own, inherited ones and the defaults.
#pragma once

#include <set>
#include <span>
#include <string>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// A chart that runs the same activities in a world with these defaults, but names the main
/// channel's wherever it runs. Another channel's is named only in the region that has that channel
/// to itself. States that are `locked`, or inside a locked one, are left as they are.
Chart with_defaults_shown(const Chart& chart, std::span<const Activity> defaults,
                          std::span<const std::string> locked);

/// The activities that are named in the state or inside it, and the main one if it inherits that.
std::set<std::string> activities_within(const Chart& chart, StateId id);

/// The activity on the main channel that the state inherits. Null if it has its own, or if that one
/// lies outside its region and another region may overrule it.
const Activity* inherited_activity(const Chart& chart, StateId id);

/// Whether the state, or one inside it, runs something that its namesake in `original` did not.
/// Channels but the main one count only if the namesake named an activity on them.
bool runs_new_activity(const Chart& chart, StateId id, const Chart& original);

}  // namespace evochart::hsm
