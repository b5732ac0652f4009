#include "evolve/variation/crossover.hpp"

#include <algorithm>

#include "evolve/variation/likeness.hpp"
#include "evolve/variation/parts.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/edit/edit.hpp"

namespace evochart::evolve {
namespace variation {
namespace {

constexpr double beside_share = 0.25;
constexpr double same_name_share = 0.5;

struct CrossoverPlan {
  const Chart& chart;
  const Chart& donor;
  /// The top of the subtree that is copied, in the donor.
  StateId subtree;
  /// The state of the chart that it replaces or stands beside.
  StateId place;
};

bool is_movable(const Chart& chart, const Flags& reachable, StateId id) {
  return reachable[id] != 0 && is_alternative(chart, id) && is_ordinary(chart.state(id));
}

// Two lineages may give one name to unrelated states, so what a state does counts for more.
StateId counterpart_of(const CrossoverPlan& plan, StateId outer, Random& random) {
  if (outer == root) return root;
  const Chart& chart = plan.chart;
  const State& original = plan.donor.state(outer);
  const auto does_the_same = [&](StateId id) {
    return chart.state(id).kind == original.kind && same_activities(chart.state(id), original);
  };
  const StateId same_name = chart.find_state(original.name);
  if (same_name != none && does_the_same(same_name)) return same_name;
  const std::size_t count = chart.states().size();
  StateId found = none;
  if (!original.activities.empty()) found = choose(random, count, does_the_same);
  if (found == none) {
    found =
        choose(random, count, [&](StateId id) { return are_alternatives(chart, id, plan.place); });
  }
  return found != none ? found : plan.place;
}

StateId copy_from_donor(Draft& draft, const CrossoverPlan& plan, Random& random) {
  std::vector<StateId> counterparts(plan.donor.states().size(), none);
  for (StateId id = 0; id < counterparts.size(); ++id) {
    if (hsm::encloses(plan.donor, plan.subtree, id)) continue;
    counterparts[id] = counterpart_of(plan, id, random);
  }
  return hsm::copy_subtree(draft, plan.chart.state(plan.place).parent, plan.donor, plan.subtree,
                           counterparts);
}

// Returns the copy's new id.
StateId put_in_place(Draft& draft, const CrossoverPlan& plan, StateId copy) {
  const auto redirect = [&](std::vector<StateId>& targets) {
    for (StateId& target : targets) {
      if (hsm::encloses(plan.chart, plan.place, target)) target = copy;
    }
  };
  for (State& state : draft.states) redirect(state.initial);
  for (Transition& transition : draft.transitions) redirect(transition.targets);
  return hsm::remove_subtree(draft, plan.place)[copy];
}

// Adds a transition from `plan.place` to the copy, if it can on a trigger that led there in the
// donor.
bool lead_into(Draft& draft, const CrossoverPlan& plan, StateId copy, const Space& space,
               Random& random) {
  const Flags spontaneous = spontaneous_transitions(plan.donor);
  const auto way_from = [&](TransitionId id) {
    const Transition& old = plan.donor.transition(id);
    return Transition{.source = plan.place,
                      .events = old.events,
                      .after = old.after,
                      .guard = old.when ? old.guard : std::nullopt,
                      .when = old.when};
  };
  const TransitionId id = choose(random, spontaneous.size(), [&](TransitionId t) {
    return spontaneous[t] == 0 &&
           std::ranges::count(plan.donor.transition(t).targets, plan.subtree) > 0 &&
           !clashes(plan.chart.transitions_of(plan.place), plan.place, way_from(t));
  });
  if (id == none) return connect(draft, plan.place, copy, space, random);
  Transition way = way_from(id);
  way.targets = {copy};
  draft.transitions.push_back(std::move(way));
  return true;
}

// The copies take back those of their names that are free, unless the chart refers to them by name.
void restore_names(Draft& draft, const CrossoverPlan& plan, StateId copy) {
  const auto announces = [](const Transition& transition) {
    return std::ranges::any_of(transition.events,
                               [](const std::string& event) { return event.starts_with("done."); });
  };
  if (hsm::is_asked_about(plan.donor, plan.subtree) ||
      std::ranges::any_of(draft.transitions, announces)) {
    return;
  }
  for (StateId old = plan.subtree; old < plan.donor.state(plan.subtree).end; ++old) {
    const std::string& name = plan.donor.state(old).name;
    if (std::ranges::count(draft.states, name, &State::name) > 0) continue;
    draft.states[copy + (old - plan.subtree)].name = name;
  }
}

Outcome cross(Offspring& offspring, const Chart& donor, Random& random) {
  const Chart& chart = offspring.chart();
  const Space& space = offspring.space();
  const Flags offered = reachable_states(donor);
  // Relatives have much in common, and taking that again would change nothing.
  const StateId subtree = choose(random, offered.size(), [&](StateId id) {
    return is_movable(donor, offered, id) && !share_subtree(chart, donor, donor.state(id).name);
  });
  if (subtree == none) return std::nullopt;

  const Flags reachable = reachable_states(chart);
  const std::size_t height = deepest_in(donor, subtree) - donor.state(subtree).depth;
  const bool goes_beside =
      has_room(offspring, donor.state(subtree).end - subtree, 1) && random.chance(beside_share);
  const auto suits = [&](StateId id) {
    return is_movable(chart, reachable, id) &&
           chart.state(id).depth + height <= space.limits.depth &&
           (goes_beside || !hsm::is_asked_about(chart, id));
  };
  StateId place = chart.find_state(donor.state(subtree).name);
  if (place == none || !suits(place) || !random.chance(same_name_share)) {
    place = choose(random, reachable.size(), suits);
  }
  if (place == none) return std::nullopt;

  const CrossoverPlan plan{chart, donor, subtree, place};
  Draft draft = chart.draft();
  StateId copy = copy_from_donor(draft, plan, random);
  if (!goes_beside) {
    copy = put_in_place(draft, plan, copy);
  } else if (!lead_into(draft, plan, copy, space, random)) {
    return std::nullopt;
  }
  restore_names(draft, plan, copy);
  Description words("took {} from a second parent, {} {}", draft.states[copy].name,
                    goes_beside ? "entered from" : "in place of", chart.state(place).name);
  return offspring.replace(std::move(draft), std::move(words));
}

}  // namespace
}  // namespace variation

Outcome crossover(Offspring& offspring, const hsm::Chart& donor, sim::Random& random) {
  return variation::cross(offspring, donor, random);
}

}  // namespace evochart::evolve
