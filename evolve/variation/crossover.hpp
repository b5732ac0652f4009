// Subtree crossover: a chart takes a state, with all inside it, from a second parent.
#pragma once

#include "evolve/variation/offspring.hpp"

namespace evochart::evolve {

/// Its name in a run's counts of operators, where it follows the mutations.
inline constexpr std::string_view crossover_name = "crossover";
inline constexpr std::string_view crossover_help =
    "a subtree of a second parent replaces a state, or joins its siblings";

/// The result meets the same conditions as that of Operator::mutate. Both charts must be valid for
/// the palette.
Outcome crossover(Offspring& offspring, const hsm::Chart& donor, sim::Random& random);

}  // namespace evochart::evolve
