// The chase's hand-designed charts, as in configs/charts/.
#pragma once

#include "hsm/chart.hpp"

namespace evochart::sim::chase {

hsm::Chart make_bob();
hsm::Chart make_ambush();
/// For a squad.
hsm::Chart make_pack();
hsm::Chart make_ann();

}  // namespace evochart::sim::chase
