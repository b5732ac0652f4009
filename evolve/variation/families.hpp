// Declares the mutation operators, grouped by the file that defines them. The table in
// variation.cpp says what each does.
#pragma once

#include "evolve/variation/mutation.hpp"

namespace evochart::evolve::variation {

// hierarchy.cpp
Outcome move_state_up(Genome& genome, Random& random);
Outcome move_state_down(Genome& genome, Random& random);
Outcome move_default_to_sibling(Genome& genome, Random& random);
Outcome duplicate_state(Genome& genome, Random& random);
Outcome remove_duplicate_state(Genome& genome, Random& random);
Outcome dissolve_state(Genome& genome, Random& random);

// wiring.cpp
Outcome redirect_up(Genome& genome, Random& random);
Outcome redirect_down(Genome& genome, Random& random);
Outcome redirect_to_sibling(Genome& genome, Random& random);
Outcome change_target(Genome& genome, Random& random);
Outcome move_event_up(Genome& genome, Random& random);
Outcome move_event_down(Genome& genome, Random& random);
Outcome move_event_to_sibling(Genome& genome, Random& random);
Outcome duplicate_event(Genome& genome, Random& random);
Outcome remove_duplicate_event(Genome& genome, Random& random);
Outcome swap_priority(Genome& genome, Random& random);
Outcome copy_reaction(Genome& genome, Random& random);

// growth.cpp
Outcome add_state(Genome& genome, Random& random);
Outcome remove_state(Genome& genome, Random& random);
Outcome add_transition(Genome& genome, Random& random);
Outcome remove_transition(Genome& genome, Random& random);
Outcome add_region(Genome& genome, Random& random);
Outcome remove_region(Genome& genome, Random& random);

// labels.cpp
Outcome change_activity(Genome& genome, Random& random);
Outcome change_action(Genome& genome, Random& random);
Outcome change_event(Genome& genome, Random& random);
Outcome change_guard(Genome& genome, Random& random);
Outcome change_timer(Genome& genome, Random& random);

}  // namespace evochart::evolve::variation
