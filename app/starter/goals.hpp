// What a new config asks of its champion: to stand a small change of the rules, and to look alive.
#pragma once

#include <string>

#include "app/setup.hpp"

namespace evochart::app {

/// Adds a [vary] and limits, unless the user gave their own, and returns their keys.
sim::Texts add_goals(sim::Settings& settings, const sim::Palette& palette,
                     const Overrides& overrides);

/// Comments that show a [vary] for a program, whose rules only its maker knows. Otherwise nothing.
std::string vary_example(const sim::Settings& settings);

}  // namespace evochart::app
