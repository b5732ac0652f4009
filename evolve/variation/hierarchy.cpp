// Operators that rearrange the tree of states.

#include "evolve/variation/families.hpp"
#include "evolve/variation/likeness.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/edit/edit.hpp"

namespace evochart::evolve::variation {
namespace {

// Whether a child of the state is a history or a final state.
bool has_special_child(const Chart& chart, StateId id) {
  for (StateId child = id + 1; child < chart.state(id).end; child = chart.state(child).end) {
    if (!is_ordinary(chart.state(child))) return true;
  }
  return false;
}

// Whether its parent would be left with nothing but history states.
bool would_strand_history(const Chart& chart, StateId id) {
  const State& parent = chart.state(chart.state(id).parent);
  bool history = false;
  for (StateId other = chart.state(id).parent + 1; other < parent.end;
       other = chart.state(other).end) {
    if (other == id) continue;
    if (!chart.state(other).is_history()) return false;
    history = true;
  }
  return history;
}

std::size_t transitions_within(const Chart& chart, StateId id) {
  return chart.state(chart.state(id).end - 1).end_transition - chart.state(id).first_transition;
}

}  // namespace

Outcome move_state_up(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const StateId id = choose(random, chart.states().size(), [&](StateId state) {
    return is_ordinary(chart.state(state)) && is_alternative(chart, state) &&
           is_alternative(chart, chart.state(state).parent) && !would_strand_history(chart, state);
  });
  if (id == none) return std::nullopt;
  const State& parent = chart.state(chart.state(id).parent);
  Draft draft = chart.draft();
  hsm::move_state(draft, id, parent.parent);
  return offspring.replace(std::move(draft),
                           {"moved {} up out of {}", chart.state(id).name, parent.name});
}

Outcome move_state_down(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const std::size_t count = chart.states().size();
  const auto [id, host] = choose_pair(random, count, count, [&](StateId state, StateId sibling) {
    return are_alternatives(chart, state, sibling) && is_ordinary(chart.state(state)) &&
           chart.state(sibling).kind == StateKind::normal &&
           has_room(offspring, chart.is_leaf(sibling) ? 1 : 0, 0) &&
           deepest_in(chart, state) < offspring.space().limits.depth;
  });
  if (id == none) return std::nullopt;
  Draft draft = chart.draft();
  if (chart.is_leaf(host)) {
    // The transitions stay above, where the newcomer inherits them.
    const StateId child = hsm::add_child(draft, host);
    draft.states[child].activities.swap(draft.states[host].activities);
    draft.states[host].initial = {child};
  }
  hsm::move_state(draft, id, host);
  return offspring.replace(std::move(draft),
                           {"moved {} down into {}", chart.state(id).name, chart.state(host).name});
}

Outcome move_default_to_sibling(Offspring& offspring, Random& random) {
  const StateId id = choose(random, offspring.states().size(), [&](StateId state) {
    return is_alternative(offspring, state) && is_ordinary(offspring.state(state)) &&
           offspring.state(offspring.state(state).parent).initial.front() != state;
  });
  if (id == none) return std::nullopt;
  const StateId parent = offspring.state(id).parent;
  offspring.begin_edit().states[parent].initial = {id};
  return offspring.end_edit(
      {"made {} the default of {}", offspring.state(id).name, offspring.state(parent).name});
}

Outcome duplicate_state(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const StateId id = choose(random, chart.states().size(), [&](StateId state) {
    return is_alternative(chart, state) && is_ordinary(chart.state(state)) &&
           has_room(offspring, chart.state(state).end - state, transitions_within(chart, state));
  });
  if (id == none) return std::nullopt;
  Draft draft = chart.draft();
  const StateId copy = hsm::copy_subtree(draft, chart.state(id).parent, chart, id);

  const auto inside = [&](StateId state) { return hsm::encloses(chart, id, state); };
  const auto comes_in = [&](TransitionId t) {
    const Transition& transition = chart.transition(t);
    return offspring.is_prompted(t) && transition.targets.size() == 1 &&
           inside(transition.targets.front()) && !inside(transition.source);
  };
  // One goes to the copy for certain, since a copy that nothing enters is of no use.
  const TransitionId certain = choose(random, offspring.transitions().size(), comes_in);
  for (TransitionId t = 0; t < offspring.transitions().size(); ++t) {
    if (t == certain || (comes_in(t) && random.chance(0.25))) {
      draft.transitions[t].targets.front() += copy - id;
    }
  }
  Description words("copied {} as {}", chart.state(id).name, draft.states[copy].name);
  return offspring.replace(std::move(draft), std::move(words));
}

Outcome remove_duplicate_state(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const std::size_t count = chart.states().size();
  const auto [id, survivor] = choose_pair(random, count, count, [&](StateId a, StateId b) {
    return are_alternatives(chart, a, b) && chart.state(a).kind == StateKind::normal &&
           chart.state(b).kind == StateKind::normal && chart.is_leaf(a) == chart.is_leaf(b) &&
           same_activities(chart.state(a), chart.state(b));
  });
  if (id == none) return std::nullopt;
  Draft draft = chart.draft();
  merge_into(draft, id, survivor);
  return offspring.replace(std::move(draft),
                           {"merged {} into {}", chart.state(id).name, chart.state(survivor).name});
}

Outcome dissolve_state(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const StateId id = choose(random, chart.states().size(), [&](StateId state) {
    if (!is_alternative(chart, state) || !chart.is_compound(state)) return false;
    const State& first = chart.state(chart.state(state).initial.front());
    return first.parent == state && first.kind == StateKind::normal &&
           !has_special_child(chart, state);
  });
  if (id == none) return std::nullopt;
  const StateId survivor = chart.state(id).initial.front();
  Draft draft = chart.draft();
  merge_into(draft, id, survivor);
  return offspring.replace(
      std::move(draft), {"dissolved {} into {}", chart.state(id).name, chart.state(survivor).name});
}

}  // namespace evochart::evolve::variation
