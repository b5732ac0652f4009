// A search's size and limits, in words and as flags.
#pragma once

#include <string>
#include <vector>

#include "evolve/run/setup.hpp"

namespace evochart::app {

/// "128 charts", "up to 128 charts" or "32 rounds of 5 charts".
std::string charts_text(const evolve::Options& options);
/// "256 episodes" or "up to 256 episodes".
std::string episodes_text(const evolve::Options& options);
/// ", for 3 million ticks or 60 s", or nothing.
std::string budget_text(const evolve::StoppingRules& rules);

/// Why a run that this rule stopped has no generation, and what to lower.
std::string no_generation_text(evolve::Stop stop);

/// The flag that multiplies the limit on time or ticks, after a space.
std::string larger_budget(evolve::Stop stop, const evolve::StoppingRules& rules,
                          std::uint64_t factor);

/// A line on the rules that vary and one on the limits, if the config has them.
std::vector<std::string> goal_lines(const evolve::Setup& setup);

}  // namespace evochart::app
