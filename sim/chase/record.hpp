// What a replay shows of the chase: the map, a frame for each tick, and the outcome in words.
#pragma once

#include <string>

#include "sim/chase/game.hpp"

namespace evochart::sim::chase {

void draw_map(Actor& actor, const Map& map);
/// `before` is the scene as the last tick left it.
void draw_scene(Actor& actor, const Scene& scene, const Scene& before, const Rules& rules,
                const Grid& grid, const Episode& episode);
std::string outcome_in_words(Outcome outcome);

}  // namespace evochart::sim::chase
