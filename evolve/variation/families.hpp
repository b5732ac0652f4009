// Declares the mutation operators, grouped by the file that defines them. The table in
// variation.cpp says what each does.
#pragma once

#include "evolve/variation/mutation.hpp"

namespace evochart::evolve::variation {

// hierarchy.cpp
Outcome move_state_up(Offspring& offspring, Random& random);
Outcome move_state_down(Offspring& offspring, Random& random);
Outcome move_default_to_sibling(Offspring& offspring, Random& random);
Outcome duplicate_state(Offspring& offspring, Random& random);
Outcome remove_duplicate_state(Offspring& offspring, Random& random);
Outcome dissolve_state(Offspring& offspring, Random& random);

// wiring.cpp
Outcome redirect_up(Offspring& offspring, Random& random);
Outcome redirect_down(Offspring& offspring, Random& random);
Outcome redirect_to_sibling(Offspring& offspring, Random& random);
Outcome change_target(Offspring& offspring, Random& random);
Outcome move_event_up(Offspring& offspring, Random& random);
Outcome move_event_down(Offspring& offspring, Random& random);
Outcome move_event_to_sibling(Offspring& offspring, Random& random);
Outcome duplicate_event(Offspring& offspring, Random& random);
Outcome remove_duplicate_event(Offspring& offspring, Random& random);
Outcome swap_priority(Offspring& offspring, Random& random);
Outcome copy_reaction(Offspring& offspring, Random& random);

// growth.cpp
Outcome add_state(Offspring& offspring, Random& random);
Outcome remove_state(Offspring& offspring, Random& random);
Outcome add_transition(Offspring& offspring, Random& random);
Outcome remove_transition(Offspring& offspring, Random& random);
Outcome add_region(Offspring& offspring, Random& random);
Outcome remove_region(Offspring& offspring, Random& random);

// labels.cpp
Outcome change_activity(Offspring& offspring, Random& random);
Outcome change_action(Offspring& offspring, Random& random);
Outcome change_event(Offspring& offspring, Random& random);
Outcome change_guard(Offspring& offspring, Random& random);
Outcome change_timer(Offspring& offspring, Random& random);

// numbers/operators.cpp
Outcome add_when(Offspring& offspring, Random& random);
Outcome add_when_state(Offspring& offspring, Random& random);
Outcome add_comparison(Offspring& offspring, Random& random);
Outcome drop_comparison(Offspring& offspring, Random& random);
Outcome change_comparison(Offspring& offspring, Random& random);
Outcome nudge_number(Offspring& offspring, Random& random);

// numbers/rule_lists.cpp
Outcome split_when(Offspring& offspring, Random& random);
Outcome add_when_pair(Offspring& offspring, Random& random);

}  // namespace evochart::evolve::variation
