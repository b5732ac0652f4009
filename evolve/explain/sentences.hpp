// Tells of each state how the agent gets there, what he does, how long he stays and how he leaves.
#pragma once

#include <vector>

#include "evolve/explain/explanation.hpp"
#include "evolve/explain/habits.hpp"

namespace evochart::evolve {

std::vector<StateAccount> accounts_of(const hsm::Chart& chart, const sim::Palette& palette,
                                      const Habits& habits);

}  // namespace evochart::evolve
