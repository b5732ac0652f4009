// A recording as each of its agents saw it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/recording.hpp"

namespace evochart::sim {

/// Such as "Ann", or "Bob 2" where several have a role. One for each of Recording::agents, and
/// no two alike: one who comes back is "Bob 2 (2)".
std::vector<std::string> agent_names(const Recording& recording);

/// An agent's frames, from his start to his stop.
struct Life {
  std::span<const Frame> frames;
  /// All of those but the episode's first, which is no tick.
  std::span<const Frame> ticks;
};

/// Of each agent that ran the chart being scored.
std::vector<Life> lives_in(const Recording& recording);

/// The same scene, in frames that tell of that agent's chart in place of the first's.
Recording seen_by(Recording recording, std::size_t agent);

}  // namespace evochart::sim
