// An explanation for people, in a terminal.
#pragma once

#include <string>

#include "evolve/explain/explanation.hpp"

namespace evochart::app {

/// All of it.
std::string explanation_text(const evolve::Explanation& explanation);

/// The sentences of its busiest states, and its gravest warnings.
std::string brief_explanation_text(const evolve::Explanation& explanation);

}  // namespace evochart::app
