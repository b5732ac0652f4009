#include "hsm/simplify/cuts.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "hsm/analysis/relations.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/edit/edit.hpp"
#include "hsm/edit/naming.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/simplify/behaviour_classes.hpp"

namespace evochart::hsm {
namespace {

std::uint32_t count_guard_terms(const Expression& guard) {
  if (guard.kind == Expression::Kind::logical_not) return count_guard_terms(guard.operands[0]);
  if (!is_junction(guard.kind)) return 0;
  return 2 + count_guard_terms(guard.operands[0]) + count_guard_terms(guard.operands[1]);
}

void drop_guard_term(Expression& guard, std::uint32_t term) {
  if (!is_junction(guard.kind)) return drop_guard_term(guard.operands[0], term);
  if (term < 2) {
    Expression other = std::move(guard.operands[1 - term]);
    guard = std::move(other);
    return;
  }
  const std::uint32_t on_left = 2 + count_guard_terms(guard.operands[0]);
  if (term < on_left) return drop_guard_term(guard.operands[0], term - 2);
  drop_guard_term(guard.operands[1], term - on_left);
}

// Equal for twins whose sources are siblings, and seldom for any others.
std::uint64_t twin_hash(const Chart& chart, const Transition& transition) {
  std::uint64_t hash = chart.state(transition.source).parent;
  for (const StateId target : transition.targets) hash = stirred(hash, target);
  for (const EventId event : transition.event_ids) hash = stirred(hash, event);
  for (const Action& action : transition.actions) hash = stirred(hash, action.id);
  if (!transition.guard) return hash;
  return stirred(hash, std::hash<std::string>()(write_expression(*transition.guard)));
}

// The first of each set of twins whose sources are siblings, or one state.
std::vector<Cut> list_lifts(const Chart& chart) {
  std::vector<std::pair<std::uint64_t, TransitionId>> hashed;
  hashed.reserve(chart.transitions().size());
  for (TransitionId id = 0; id < chart.transitions().size(); ++id) {
    const Transition& transition = chart.transition(id);
    if (transition.source == root || (transition.events.empty() && !transition.when)) continue;
    hashed.emplace_back(twin_hash(chart, transition), id);
  }
  std::ranges::sort(hashed);
  std::vector<Cut> cuts;
  for (auto first = hashed.begin(); first != hashed.end(); ++first) {
    if (first->second == none) continue;
    const Transition& one = chart.transition(first->second);
    bool has_twin = false;
    for (auto later = first + 1; later != hashed.end() && later->first == first->first; ++later) {
      if (later->second == none) continue;
      const Transition& other = chart.transition(later->second);
      if (chart.state(other.source).parent == chart.state(one.source).parent &&
          are_twins(one, other)) {
        has_twin = true;
        later->second = none;
      }
    }
    if (has_twin) cuts.push_back({Cut::Kind::lift_transition, first->second});
  }
  std::ranges::sort(cuts, {}, &Cut::id);
  return cuts;
}

bool all_siblings_do(const Chart& chart, StateId id, const Activity& activity) {
  const std::vector<StateId> siblings = chart.children(chart.state(id).parent);
  return siblings.size() > 1 && std::ranges::all_of(siblings, [&](StateId sibling) {
           const State& state = chart.state(sibling);
           return state.is_history() || std::ranges::count(state.activities, activity) > 0;
         });
}

// How many cuts of the kind the state offers.
std::size_t cuts_in_state(const Chart& chart, Cut::Kind kind, StateId id) {
  const State& state = chart.state(id);
  if (kind == Cut::Kind::activity) return state.activities.size();
  if (kind == Cut::Kind::state_action) return state.entry.size() + state.exit.size();
  if (id == root) return 0;
  const State& parent = chart.state(state.parent);
  const bool first_child = id == state.parent + 1;
  const bool in_parallel = parent.kind == StateKind::parallel;
  switch (kind) {
    case Cut::Kind::state:
      return 1;
    case Cut::Kind::into_parent:
      if (state.kind == StateKind::final || state.is_history()) return 0;
      return (first_child && state.end == parent.end) || (in_parallel && chart.is_leaf(id)) ? 1 : 0;
    case Cut::Kind::into_children:
      if (in_parallel) return state.kind == StateKind::parallel && !chart.is_leaf(id) ? 1 : 0;
      return chart.is_compound(id) ? 1 : 0;
    case Cut::Kind::lift_activity:
      return first_child ? state.activities.size() : 0;
    default:
      return 0;
  }
}

std::size_t cuts_in_transition(const Chart& chart, Cut::Kind kind, TransitionId id) {
  if (kind == Cut::Kind::action) return chart.transition(id).actions.size();
  const std::optional<Expression>& guard = chart.transition(id).guard;
  if (kind == Cut::Kind::transition) return 1;
  if (kind == Cut::Kind::guard) return guard && !chart.transition(id).when ? 1 : 0;
  return kind == Cut::Kind::guard_term && guard ? count_guard_terms(*guard) : 0;
}

// A designer's name outlives its state, where the survivor has only a generated one.
void pass_name_on(const Chart& chart, Draft& draft, StateId id, StateId survivor) {
  const std::string& name = chart.state(id).name;
  if (survivor != none && is_generated_name(draft.states[survivor].name) &&
      !is_generated_name(name)) {
    rename_state(draft, survivor, name);
  }
}

void replace_by_survivor(const Chart& chart, Draft& draft, StateId id, StateId survivor) {
  const auto goes = [&](StateId target) { return encloses(chart, id, target); };
  for (Transition& transition : draft.transitions) {
    std::ranges::replace_if(transition.targets, goes, survivor);
  }
  for (State& state : draft.states) std::ranges::replace_if(state.initial, goes, survivor);
  pass_name_on(chart, draft, id, remove_subtree(draft, id)[survivor]);
}

void fold_into_parent(const Chart& chart, Draft& draft, StateId id) {
  const State& child = chart.state(id);
  State& parent = draft.states[child.parent];
  if (id == child.parent + 1 && child.end == parent.end) {
    parent.kind = child.kind;
    parent.initial = child.initial;
    parent.initial_actions = child.initial_actions;
  }
  parent.entry.insert(parent.entry.end(), child.entry.begin(), child.entry.end());
  parent.exit.insert(parent.exit.begin(), child.exit.begin(), child.exit.end());
  pass_name_on(chart, draft, id, merge_state(draft, id, child.parent)[child.parent]);
}

void fold_into_children(const Chart& chart, Draft& draft, StateId id) {
  StateId survivor = chart.is_compound(id) ? chart.state(id).initial.front() : id + 1;
  while (chart.state(survivor).parent != id) survivor = chart.state(survivor).parent;
  const bool only_child = survivor == id + 1 && chart.state(survivor).end == chart.state(id).end;
  const StateId new_id = merge_state(draft, id, survivor)[survivor];
  if (only_child) pass_name_on(chart, draft, id, new_id);
}

void lift_twins(const Chart& chart, Draft& draft, TransitionId id) {
  Transition lifted = chart.transition(id);
  lifted.source = chart.state(lifted.source).parent;
  std::erase_if(draft.transitions, [&](const Transition& other) {
    return chart.state(other.source).parent == lifted.source && are_twins(other, lifted);
  });
  // Ahead of the parent's own, which it used to outrank.
  draft.transitions.insert(draft.transitions.begin(), std::move(lifted));
}

void lift_shared_activity(const Chart& chart, Draft& draft, StateId id, const Activity& activity) {
  const StateId parent = chart.state(id).parent;
  for (const StateId child : chart.children(parent)) {
    std::erase(draft.states[child].activities, activity);
  }
  std::vector<Activity>& own = draft.states[parent].activities;
  std::erase_if(own, [&](const Activity& rival) { return rival.channel == activity.channel; });
  own.push_back(activity);
}

void drop_state_action(State& state, std::uint32_t part) {
  const std::ptrdiff_t past_entry = part - std::ssize(state.entry);
  past_entry < 0 ? state.entry.erase(state.entry.begin() + part)
                 : state.exit.erase(state.exit.begin() + past_entry);
}

void carry_out_cut(const Chart& chart, Draft& draft, const Cut& cut) {
  const auto& [kind, id, part] = cut;
  switch (kind) {
    case Cut::Kind::state:
      remove_subtree(draft, id);
      return;
    case Cut::Kind::replace_state:
      return replace_by_survivor(chart, draft, id, part);
    case Cut::Kind::into_parent:
      return fold_into_parent(chart, draft, id);
    case Cut::Kind::into_children:
      return fold_into_children(chart, draft, id);
    case Cut::Kind::transition:
      draft.transitions.erase(draft.transitions.begin() + id);
      return;
    case Cut::Kind::guard:
      return draft.transitions[id].guard.reset();
    case Cut::Kind::guard_term:
      if (auto& guard = draft.transitions[id].guard) drop_guard_term(*guard, part);
      return;
    case Cut::Kind::activity:
      draft.states[id].activities.erase(draft.states[id].activities.begin() + part);
      return;
    case Cut::Kind::state_action:
      return drop_state_action(draft.states[id], part);
    case Cut::Kind::action:
      draft.transitions[id].actions.erase(draft.transitions[id].actions.begin() + part);
      return;
    case Cut::Kind::lift_transition:
      return lift_twins(chart, draft, id);
    case Cut::Kind::lift_activity:
      return lift_shared_activity(chart, draft, id, chart.state(id).activities[part]);
  }
}

bool is_unchanged_in(const Chart& after, const Chart& before, StateId id) {
  const State& old = before.state(id);
  const StateId found = after.find_state(old.name);
  if (found == none) return false;
  const State& now = after.state(found);
  const auto same_state = [&](StateId a, StateId b) {
    return before.state(a).name == after.state(b).name;
  };
  const auto same_transition = [&](const Transition& a, const Transition& b) {
    return a.events == b.events && a.after == b.after && a.when == b.when &&
           std::ranges::equal(a.targets, b.targets, same_state) &&
           (a.guard && b.guard ? same_by_names(*a.guard, *b.guard) : !a.guard && !b.guard);
  };
  const bool same_parent =
      id == root ? found == root : found != root && same_state(old.parent, now.parent);
  return same_parent && old.kind == now.kind && old.end - id == now.end - found &&
         old.entry.size() == now.entry.size() && old.exit.size() == now.exit.size() &&
         std::ranges::equal(old.initial, now.initial, same_state) &&
         std::ranges::equal(old.activities, now.activities,
                            [](const Activity& a, const Activity& b) {
                              return a.name == b.name && a.arguments == b.arguments;
                            }) &&
         std::ranges::equal(before.transitions_of(id), after.transitions_of(found),
                            same_transition);
}

}  // namespace

std::vector<Cut> list_cuts(const Chart& chart, Cut::Kind kind) {
  if (kind == Cut::Kind::lift_transition) return list_lifts(chart);
  std::vector<Cut> cuts;
  for (StateId id = 0; id < chart.states().size(); ++id) {
    for (std::uint32_t part = 0; part < cuts_in_state(chart, kind, id); ++part) {
      if (kind != Cut::Kind::lift_activity ||
          all_siblings_do(chart, id, chart.state(id).activities[part])) {
        cuts.push_back({kind, id, part});
      }
    }
  }
  for (TransitionId id = 0; id < chart.transitions().size(); ++id) {
    const std::size_t count = cuts_in_transition(chart, kind, id);
    for (std::uint32_t part = 0; part < count; ++part) cuts.push_back({kind, id, part});
  }
  return cuts;
}

bool are_twins(const Transition& a, const Transition& b) {
  return a.targets == b.targets && a.event_ids == b.event_ids && a.guard == b.guard &&
         a.actions == b.actions && a.kind == b.kind && a.when == b.when;
}

bool may_replace(const Chart& chart, StateId id, StateId survivor) {
  const StateId above = chart.common_ancestor(id, survivor);
  return above != id && above != survivor && chart.is_compound(above) &&
         !chart.state(id).is_history() && !chart.state(survivor).is_history();
}

std::optional<Chart> make_cut(const Chart& chart, const Cut& cut,
                              std::span<const std::string> locked) {
  Draft draft = chart.draft();
  carry_out_cut(chart, draft, cut);
  std::optional<Chart> smaller;
  try {
    smaller.emplace(std::move(draft));
  } catch (const InputError&) {
    return std::nullopt;
  }
  for (StateId id = 0; id < chart.states().size(); ++id) {
    if (is_kept_intact(chart, id, locked) && !is_unchanged_in(*smaller, chart, id)) {
      return std::nullopt;
    }
  }
  return smaller;
}

}  // namespace evochart::hsm
