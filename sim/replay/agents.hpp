// A recording as each of its agents saw it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/recording.hpp"

namespace evochart::sim {

/// Such as "Ann", or "Bob 2" where several have a role. One for each of Recording::agents.
std::vector<std::string> agent_names(const Recording& recording);

/// For each agent that ran the chart being scored, the frames from his start to his stop.
std::vector<std::span<const Frame>> lives_in(const Recording& recording);

/// The same scene, in frames that tell of that agent's chart in place of the first's.
Recording seen_by(Recording recording, std::size_t agent);

}  // namespace evochart::sim
