#include "evolve/variation/crossover.hpp"

#include <algorithm>

#include "evolve/variation/likeness.hpp"
#include "evolve/variation/parts.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/edit/edit.hpp"

namespace evochart::evolve {
namespace variation {
namespace {

constexpr double joining_share = 0.25;
constexpr double namesake_share = 0.5;

struct Graft {
  const Chart& chart;
  const Chart& donor;
  /// The subtree, in the donor.
  StateId scion;
  /// The state of the chart that it replaces or stands beside.
  StateId site;
};

bool is_movable(const Chart& chart, const Flags& reachable, StateId id) {
  return reachable[id] != 0 && is_alternative(chart, id) && is_ordinary(chart.state(id));
}

// Two lineages may give one name to unrelated states, so what a state does counts for more.
StateId counterpart_of(const Graft& graft, StateId outer, Random& random) {
  if (outer == root) return root;
  const Chart& chart = graft.chart;
  const State& original = graft.donor.state(outer);
  const auto does_the_same = [&](StateId id) {
    return chart.state(id).kind == original.kind && same_activities(chart.state(id), original);
  };
  const StateId namesake = chart.find_state(original.name);
  if (namesake != none && does_the_same(namesake)) return namesake;
  const std::size_t count = chart.states().size();
  StateId found = none;
  if (!original.activities.empty()) found = choose(random, count, does_the_same);
  if (found == none) {
    found =
        choose(random, count, [&](StateId id) { return are_alternatives(chart, id, graft.site); });
  }
  return found != none ? found : graft.site;
}

StateId copy_scion(Draft& draft, const Graft& graft, Random& random) {
  std::vector<StateId> counterparts(graft.donor.states().size(), none);
  for (StateId id = 0; id < counterparts.size(); ++id) {
    if (hsm::encloses(graft.donor, graft.scion, id)) continue;
    counterparts[id] = counterpart_of(graft, id, random);
  }
  return hsm::copy_subtree(draft, graft.chart.state(graft.site).parent, graft.donor, graft.scion,
                           counterparts);
}

// Returns the copy's new id.
StateId replace_site(Draft& draft, const Graft& graft, StateId copy) {
  const auto redirect = [&](std::vector<StateId>& targets) {
    for (StateId& target : targets) {
      if (hsm::encloses(graft.chart, graft.site, target)) target = copy;
    }
  };
  for (State& state : draft.states) redirect(state.initial);
  for (Transition& transition : draft.transitions) redirect(transition.targets);
  return hsm::remove_subtree(draft, graft.site)[copy];
}

// The site gains a way into the copy, if it can on a trigger that led there in the donor.
bool lead_into(Draft& draft, const Graft& graft, StateId copy, const Space& space, Random& random) {
  const Flags spontaneous = spontaneous_transitions(graft.donor);
  const auto way_from = [&](TransitionId id) {
    const Transition& old = graft.donor.transition(id);
    return Transition{.source = graft.site, .events = old.events, .after = old.after};
  };
  const TransitionId id = choose(random, spontaneous.size(), [&](TransitionId t) {
    return spontaneous[t] == 0 &&
           std::ranges::count(graft.donor.transition(t).targets, graft.scion) > 0 &&
           !clashes(graft.chart.transitions_of(graft.site), graft.site, way_from(t));
  });
  if (id == none) return connect(draft, graft.site, copy, space, random);
  Transition way = way_from(id);
  way.targets = {copy};
  draft.transitions.push_back(std::move(way));
  return true;
}

// The copies take back those of their names that are free, unless the chart refers to them by name.
void restore_names(Draft& draft, const Graft& graft, StateId copy) {
  const auto announces = [](const Transition& transition) {
    return std::ranges::any_of(transition.events,
                               [](const std::string& event) { return event.starts_with("done."); });
  };
  if (hsm::is_asked_about(graft.donor, graft.scion) ||
      std::ranges::any_of(draft.transitions, announces)) {
    return;
  }
  for (StateId old = graft.scion; old < graft.donor.state(graft.scion).end; ++old) {
    const std::string& name = graft.donor.state(old).name;
    if (std::ranges::count(draft.states, name, &State::name) > 0) continue;
    draft.states[copy + (old - graft.scion)].name = name;
  }
}

Outcome cross(Offspring& offspring, const Chart& donor, Random& random) {
  const Chart& chart = offspring.chart();
  const Space& space = offspring.space();
  const Flags offered = reachable_states(donor);
  // Relatives have much in common, and taking that again would change nothing.
  const StateId scion = choose(random, offered.size(), [&](StateId id) {
    return is_movable(donor, offered, id) && !share_subtree(chart, donor, donor.state(id).name);
  });
  if (scion == none) return std::nullopt;

  const Flags reachable = reachable_states(chart);
  const std::size_t height = deepest_in(donor, scion) - donor.state(scion).depth;
  const bool joins =
      has_room(offspring, donor.state(scion).end - scion, 1) && random.chance(joining_share);
  const auto suits = [&](StateId id) {
    return is_movable(chart, reachable, id) &&
           chart.state(id).depth + height <= space.limits.depth &&
           (joins || !hsm::is_asked_about(chart, id));
  };
  StateId site = chart.find_state(donor.state(scion).name);
  if (site == none || !suits(site) || !random.chance(namesake_share)) {
    site = choose(random, reachable.size(), suits);
  }
  if (site == none) return std::nullopt;

  const Graft graft{chart, donor, scion, site};
  Draft draft = chart.draft();
  StateId copy = copy_scion(draft, graft, random);
  if (!joins) {
    copy = replace_site(draft, graft, copy);
  } else if (!lead_into(draft, graft, copy, space, random)) {
    return std::nullopt;
  }
  restore_names(draft, graft, copy);
  Description words("took {} from a second parent, {} {}", draft.states[copy].name,
                    joins ? "entered from" : "in place of", chart.state(site).name);
  return offspring.replace(std::move(draft), std::move(words));
}

}  // namespace
}  // namespace variation

Outcome crossover(Offspring& offspring, const hsm::Chart& donor, sim::Random& random) {
  return variation::cross(offspring, donor, random);
}

}  // namespace evochart::evolve
