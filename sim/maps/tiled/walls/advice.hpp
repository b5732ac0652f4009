// Writes the advice in messages about a Tiled map whose walls are unclear: values of `world.walls`
// to try, and a list of its layers.
#pragma once

#include <cstddef>
#include <string>

#include "sim/maps/tiled/level.hpp"

namespace evochart::sim::tiled {

/// How many selectors to try. Each try is a pass over the level, so a large one gets fewer.
std::size_t most_tries(const Level& level);

/// A line break and a sentence, then lines of options that can be pasted into a shell, each with
/// the cells that it would wall. Empty if no selector both makes a wall and leaves room to play.
std::string likely_selectors(const Level& level);

/// A sentence, then a line for each layer.
std::string layer_list(const Level& level);

}  // namespace evochart::sim::tiled
