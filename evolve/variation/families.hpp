// Declares the mutation operators, grouped by the file that defines them. The table in
// variation.cpp says what each does.
#pragma once

#include "evolve/variation/mutation.hpp"

namespace evochart::evolve::variation {

// hierarchy.cpp
std::optional<Mutant> move_state_up(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> move_state_down(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> move_default_to_sibling(const Chart& chart, const Space& space,
                                              Random& random);
std::optional<Mutant> duplicate_state(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> remove_duplicate_state(const Chart& chart, const Space& space,
                                             Random& random);
std::optional<Mutant> dissolve_state(const Chart& chart, const Space& space, Random& random);

// wiring.cpp
std::optional<Mutant> redirect_up(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> redirect_down(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> redirect_to_sibling(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> change_target(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> move_event_up(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> move_event_down(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> move_event_to_sibling(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> duplicate_event(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> remove_duplicate_event(const Chart& chart, const Space& space,
                                             Random& random);
std::optional<Mutant> swap_priority(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> copy_reaction(const Chart& chart, const Space& space, Random& random);

// growth.cpp
std::optional<Mutant> add_state(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> remove_state(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> add_transition(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> remove_transition(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> add_region(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> remove_region(const Chart& chart, const Space& space, Random& random);

// labels.cpp
std::optional<Mutant> change_activity(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> change_action(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> change_event(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> change_guard(const Chart& chart, const Space& space, Random& random);
std::optional<Mutant> change_timer(const Chart& chart, const Space& space, Random& random);

}  // namespace evochart::evolve::variation
