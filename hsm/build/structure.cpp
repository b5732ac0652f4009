#include "hsm/build/structure.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "hsm/error.hpp"

namespace evochart::hsm {
namespace {

void check_ids(const Draft& draft) {
  if (draft.states.empty()) refuse(draft, {}, "a chart needs at least one state");
  if (draft.states.size() > max_states) {
    refuse(draft, draft.states[max_states].origin,
           fmt::format("a chart may have at most {} states", max_states));
  }
  if (draft.transitions.size() > max_transitions) {
    refuse(draft, draft.transitions[max_transitions].origin,
           fmt::format("a chart may have at most {} transitions", max_transitions));
  }
  const auto check = [&](StateId id, Origin origin) {
    if (id >= draft.states.size()) refuse(draft, origin, fmt::format("no state has id {}", id));
  };
  if (draft.states[root].parent != none) {
    refuse(draft, draft.states[root].origin, "the first state is the root, and has no parent");
  }
  for (const State& state : draft.states) {
    if (&state != draft.states.data()) check(state.parent, state.origin);
    for (const StateId target : state.initial) check(target, state.origin);
  }
  for (const Transition& transition : draft.transitions) {
    check(transition.source, transition.origin);
    for (const StateId target : transition.targets) check(target, transition.origin);
  }
}

// Sets each state's depth and end, and returns its place in document order.
std::vector<StateId> number_states(Draft& draft) {
  std::vector<State>& states = draft.states;
  const auto count = static_cast<StateId>(states.size());
  std::vector<StateId> first_child(count, none);
  std::vector<StateId> next_sibling(count, none);
  for (StateId id = count - 1; id > root; --id) {
    next_sibling[id] = std::exchange(first_child[states[id].parent], id);
  }
  std::vector<StateId> place(count, none);
  StateId next = 0;
  const auto visit = [&](const auto& self, StateId id, std::uint32_t depth) -> void {
    if (depth > max_depth) {
      refuse(draft, states[id].origin, fmt::format("states may nest at most {} deep", max_depth));
    }
    place[id] = next++;
    states[id].depth = depth;
    for (StateId child = first_child[id]; child != none; child = next_sibling[child]) {
      self(self, child, depth + 1);
    }
    states[id].end = next;
  };
  visit(visit, root, 0);
  for (StateId id = 0; id < count; ++id) {
    if (place[id] != none) continue;
    refuse(draft, states[id].origin,
           fmt::format("the parents of '{}' form a cycle that misses the root", states[id].name));
  }
  return place;
}

void reorder(Draft& draft, const std::vector<StateId>& place) {
  if (!std::ranges::is_sorted(place)) renumber_states(draft, place);
  if (!std::ranges::is_sorted(draft.transitions, {}, &Transition::source)) {
    std::ranges::stable_sort(draft.transitions, {}, &Transition::source);
  }
  TransitionId next = 0;
  for (StateId id = 0; id < draft.states.size(); ++id) {
    draft.states[id].first_transition = next;
    while (next < draft.transitions.size() && draft.transitions[next].source == id) ++next;
    draft.states[id].end_transition = next;
  }
}

// The children that can be active: all but history states.
std::vector<StateId> substates_in(const Draft& draft, StateId id) {
  std::vector<StateId> found;
  for (StateId child = id + 1; child < draft.states[id].end; child = draft.states[child].end) {
    if (!draft.states[child].is_history()) found.push_back(child);
  }
  return found;
}

void check_kind(const Draft& draft, StateId id) {
  const State& state = draft.states[id];
  const auto require = [&](bool holds, std::string_view problem) {
    if (!holds) refuse(draft, state.origin, fmt::format("'{}' {}", state.name, problem));
  };
  const bool leaf = state.end == id + 1;
  require(leaf || !draft.states[id + 1].is_history() || !substates_in(draft, id).empty(),
          "holds only history states; add a state");
  if (state.kind == StateKind::final || state.is_history()) {
    const std::string_view kind = state.is_history() ? "history" : "final";
    require(id != root, fmt::format("is the root, and cannot be a {} state", kind));
    require(leaf, fmt::format("is a {} state, and cannot have children", kind));
    require(state.first_transition == state.end_transition,
            fmt::format("is a {} state, and cannot have transitions", kind));
  }
  if (state.is_history()) {
    require(state.entry.empty() && state.exit.empty() && state.activities.empty(),
            "is a history state, which is never active: move its actions and activities");
    return;
  }
  require(state.kind != StateKind::final || draft.states[state.parent].kind != StateKind::parallel,
          "is final, and cannot be a region: put it inside one");
  if (!state.initial.empty() || !state.initial_actions.empty()) {
    require(!leaf, "has no children, and so no default child");
    require(state.kind != StateKind::parallel,
            "is parallel, enters all its regions, and has no default child");
  }
}

// Parents come first, so a history state can borrow its parent's default.
void fill_default(Draft& draft, StateId id) {
  State& state = draft.states[id];
  if (!state.initial.empty()) return;
  if (state.is_history()) {
    const State& parent = draft.states[state.parent];
    state.initial = substates_in(draft, state.parent);
    if (parent.kind == StateKind::parallel) return;
    state.initial.resize(1);
    const auto is_history = [&](StateId target) { return draft.states[target].is_history(); };
    if (std::ranges::none_of(parent.initial, is_history)) state.initial = parent.initial;
  } else if (state.kind == StateKind::normal && state.end > id + 1) {
    state.initial = {substates_in(draft, id).front()};
  }
}

// Several targets must lie in different regions. A history state stands for all of its parent.
void check_together(const Draft& draft, const std::vector<StateId>& targets, Origin origin) {
  if (targets.size() < 2) return;
  const auto reach = [&](StateId id) {
    return draft.states[id].is_history() ? draft.states[id].parent : id;
  };
  // Neighbours in document order have every common ancestor that any pair has.
  std::vector<StateId> sorted = targets;
  std::ranges::stable_sort(sorted, {}, reach);
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    const StateId a = reach(sorted[i - 1]);
    const StateId above = lowest_common_ancestor(draft.states, a, reach(sorted[i]));
    if (above != a && draft.states[above].kind == StateKind::parallel) continue;
    refuse(draft, origin,
           fmt::format("'{}' and '{}' cannot be entered together: several targets must lie in "
                       "different regions of a parallel state",
                       draft.states[sorted[i - 1]].name, draft.states[sorted[i]].name));
  }
}

void check_default(const Draft& draft, StateId id) {
  const State& state = draft.states[id];
  const StateId owner = state.is_history() ? state.parent : id;
  for (const StateId target : state.initial) {
    const State& chosen = draft.states[target];
    if (target <= owner || target >= draft.states[owner].end) {
      refuse(draft, state.origin,
             fmt::format("the default of '{}' must lie inside '{}', and '{}' does not", state.name,
                         draft.states[owner].name, chosen.name));
    }
    // Every other default leads deeper, so this is the only way to go round.
    if (state.is_history() && chosen.is_history() && chosen.parent == owner) {
      refuse(draft, state.origin,
             fmt::format("the default of '{}' is '{}', a history of the same state, which allows "
                         "a cycle of defaults; name a state to enter",
                         state.name, chosen.name));
    }
  }
  check_together(draft, state.initial, state.origin);
}

}  // namespace

void arrange(Draft& draft) {
  check_ids(draft);
  reorder(draft, number_states(draft));
  for (StateId id = 0; id < draft.states.size(); ++id) {
    check_kind(draft, id);
    fill_default(draft, id);
    check_default(draft, id);
  }
  for (const Transition& transition : draft.transitions) {
    check_together(draft, transition.targets, transition.origin);
  }
}

void renumber_states(Draft& draft, std::span<const StateId> place) {
  std::vector<State> ordered(place.size());
  for (StateId id = 0; id < place.size(); ++id) {
    State& state = ordered[place[id]] = std::move(draft.states[id]);
    if (state.parent != none) state.parent = place[state.parent];
    for (StateId& target : state.initial) target = place[target];
  }
  draft.states = std::move(ordered);
  for (Transition& transition : draft.transitions) {
    transition.source = place[transition.source];
    for (StateId& target : transition.targets) target = place[target];
  }
}

StateId lowest_common_ancestor(std::span<const State> states, StateId a, StateId b) {
  while (states[a].depth > states[b].depth) a = states[a].parent;
  while (states[b].depth > states[a].depth) b = states[b].parent;
  while (a != b) {
    a = states[a].parent;
    b = states[b].parent;
  }
  return a;
}

void refuse(const Draft& draft, Origin origin, std::string message) {
  throw InputError({draft.file, origin.line, origin.column}, std::move(message));
}

}  // namespace evochart::hsm
