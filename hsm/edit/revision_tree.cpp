// The revisions that change which states there are, and what holds them.
#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/analysis/relations.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/build/done_events.hpp"
#include "hsm/build/structure.hpp"
#include "hsm/edit/edit.hpp"
#include "hsm/edit/naming.hpp"
#include "hsm/edit/revision.hpp"
#include "hsm/formats/syntax/kinds.hpp"

namespace evochart::hsm::revise {
namespace {

using StateIds = std::vector<StateId>;

std::string in_words(const Chart& chart, const StateIds& ids) {
  constexpr std::size_t most_named = 4;
  if (ids.size() > most_named) return fmt::format("{} states", ids.size());
  const std::vector<std::string> names = names_of(chart, ids);
  if (names.size() == 1) return names.front();
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

// In document order, and without those that lie inside others.
StateIds outermost(const Chart& chart, std::span<const StateId> states, std::string_view verb) {
  if (states.empty()) throw InputError(fmt::format("choose the states to {}", verb));
  StateIds found;
  for (const StateId id : std::set(states.begin(), states.end())) {
    if (found.empty() || !chart.contains(found.back(), id)) found.push_back(id);
  }
  if (found.front() == root) {
    throw InputError(fmt::format("cannot {} '{}': it is the root, which holds the whole chart",
                                 verb, chart.state(root).name));
  }
  return found;
}

void require_container(const State& state) {
  if (state.kind == StateKind::normal || state.kind == StateKind::parallel) return;
  throw InputError(fmt::format("'{}' is a {} state, which cannot hold others", state.name,
                               kind_name(state.kind)));
}

void require_something_to_remember(const Draft& draft) {
  for (const State& state : draft.states) {
    if (!state.is_history() || has_substate(draft, state.parent)) continue;
    throw InputError(fmt::format("the history state '{}' would have no state beside it to remember",
                                 state.name));
  }
}

StateId append_state(Draft& draft, StateId parent, const std::string& stem) {
  draft.states.push_back({.name = numbered_name(draft, stem), .parent = parent});
  return static_cast<StateId>(draft.states.size() - 1);
}

// Siblings stand in the order of their ids. This sorts the states by rank, and so changes those.
template <typename Rank>
void sort_states(Draft& draft, const Rank& rank) {
  StateIds order(draft.states.size());
  for (StateId id = 0; id < order.size(); ++id) order[id] = id;
  std::ranges::stable_sort(order, {}, rank);
  StateIds place(order.size());
  for (StateId id = 0; id < order.size(); ++id) place[order[id]] = id;
  renumber_states(draft, place);
}

// Moves them all before any reference is judged, so that those among them survive.
void reparent(Draft& draft, const StateIds& ids, StateId parent) {
  if (ids.empty()) return;
  for (const StateId id : ids) draft.states[id].parent = parent;
  move_state(draft, ids.front(), parent);
}

// For a parent that had no children: a default that leads to one of them now leads to the parent,
// and on from there.
void route_default_through(Draft& draft, StateId parent) {
  State& holder = draft.states[parent];
  if (holder.kind != StateKind::normal || holder.parent == none) return;
  const StateIds wanted = draft.states[holder.parent].initial;
  if (wanted.size() != 1 || draft.states[wanted.front()].parent != parent) return;
  holder.initial = wanted;
  draft.states[holder.parent].initial = {parent};
  for (State& state : draft.states) {
    if (state.is_history() && state.parent == holder.parent && state.initial == wanted) {
      state.initial = {parent};
    }
  }
}

// Nothing can wait for a state that is gone.
void drop_done_events(Draft& draft, const std::set<std::string>& gone) {
  const auto is_stranded = [&](std::string_view event) {
    return gone.contains(std::string(completed_state(event)));
  };
  std::erase_if(draft.transitions, [&](const Transition& transition) {
    return !transition.events.empty() && std::ranges::all_of(transition.events, is_stranded);
  });
  for (Transition& transition : draft.transitions) std::erase_if(transition.events, is_stranded);
}

std::string stem_for(const State& state) {
  if (!state.activities.empty()) return name_after(state.activities.front().name);
  if (state.is_history()) return "History";
  if (state.kind == StateKind::final) return "Done";
  return state.kind == StateKind::parallel ? "Parallel" : "State";
}

Expression in_any_of(const Chart& chart, std::span<const StateId> ids) {
  if (ids.size() == 1) return compose::in_state(chart.state(ids[0]).name);
  const std::size_t half = (ids.size() + 1) / 2;
  return compose::binary(Expression::Kind::logical_or, in_any_of(chart, ids.first(half)),
                         in_any_of(chart, ids.subspan(half)));
}

void inherit(Draft& draft, const Chart& chart, StateId from, StateId child) {
  inherit_activities(draft.states[child], chart.state(from), /*overrides=*/false);
  if (chart.state(child).kind == StateKind::final) return;
  for (Transition copy : chart.transitions_of(from)) {
    const auto shadows = [&](const Transition& own) {
      return !own.guard && own.events == copy.events && own.after == copy.after && !copy.when;
    };
    if (std::ranges::any_of(chart.transitions_of(child), shadows)) continue;
    copy.source = child;
    draft.transitions.push_back(std::move(copy));
  }
}

void redirect(Draft& draft, StateId from, const StateIds& to) {
  const auto follow = [&](StateIds& targets) {
    const auto found = std::ranges::find(targets, from);
    if (found != targets.end()) targets.insert(targets.erase(found), to.begin(), to.end());
  };
  for (State& state : draft.states) follow(state.initial);
  for (Transition& transition : draft.transitions) follow(transition.targets);
}

// Such as "; the default of Idle is now Roam". A default that is new or gone needs no word, since
// it comes and goes with the children.
std::string changed_defaults(const Chart& before, const Chart& after) {
  std::string words;
  for (const State& state : after.states()) {
    const StateId old = before.find_state(state.name);
    if (old == none || state.initial.empty() || before.state(old).initial.empty()) continue;
    if (names_of(after, state.initial) == names_of(before, before.state(old).initial)) continue;
    words +=
        fmt::format("; the default of {} is now {}", state.name, in_words(after, state.initial));
  }
  return words;
}

}  // namespace

Revision add_state(const Chart& chart, StateId parent, State child) {
  require_container(chart.state(parent));
  if (chart.find_state(child.name) != none) {
    throw InputError(fmt::format("there is already a state named '{}'", child.name));
  }
  Draft draft = chart.draft();
  if (child.name.empty()) child.name = numbered_name(draft, stem_for(child));
  const auto id = static_cast<StateId>(draft.states.size());
  child.parent = parent;
  draft.states.push_back(child);
  std::string summary = fmt::format("added {} to {}", child.name, chart.state(parent).name);
  if (chart.state(parent).kind == StateKind::parallel && !child.is_history()) {
    const StateId region = append_state(draft, parent, "Region");
    draft.states[id].parent = region;
    summary += ", in a new region";
  }
  if (child.kind == StateKind::parallel) {
    append_state(draft, id, "Region");
    append_state(draft, id, "Region");
  }
  require_something_to_remember(draft);
  return {Chart(std::move(draft)), summary, {child.name}};
}

Revision add_region(const Chart& chart, StateId id) {
  require_container(chart.state(id));
  Draft draft = chart.draft();
  if (chart.state(id).kind == StateKind::normal) {
    const StateId first = append_state(draft, id, "Region");
    std::swap(draft.states[first].initial, draft.states[id].initial);
    std::swap(draft.states[first].initial_actions, draft.states[id].initial_actions);
    draft.states[id].kind = StateKind::parallel;
    reparent(draft, chart.children(id), first);
  }
  const StateId region = append_state(draft, id, "Region");
  const std::string name = draft.states[region].name;
  return {Chart(std::move(draft)),
          fmt::format("added the region {} to {}", name, chart.state(id).name),
          {name}};
}

Revision enclose(const Chart& chart, std::span<const StateId> states) {
  const StateIds ids = outermost(chart, states, "enclose");
  const StateId parent = chart.state(ids.front()).parent;
  for (const StateId id : ids) {
    if (chart.state(id).parent == parent) continue;
    throw InputError(fmt::format("'{}' and '{}' have different parents; enclose only siblings",
                                 chart.state(ids.front()).name, chart.state(id).name));
  }
  Draft draft = chart.draft();
  const StateId group = append_state(draft, parent, "Group");
  const std::string name = draft.states[group].name;
  const auto is_substate = [&](StateId id) { return !chart.state(id).is_history(); };
  // Regions must stay active together.
  if (chart.state(parent).kind == StateKind::parallel &&
      std::ranges::count_if(ids, is_substate) > 1) {
    draft.states[group].kind = StateKind::parallel;
  }
  reparent(draft, ids, group);
  require_something_to_remember(draft);
  route_default_through(draft, group);
  sort_states(draft, [&](StateId id) { return id == group ? ids.front() : id; });
  return {Chart(std::move(draft)),
          fmt::format("enclosed {} in {}", in_words(chart, ids), name),
          {name}};
}

Revision dissolve(const Chart& chart, StateId id) {
  outermost(chart, {&id, 1}, "dissolve");
  const State& gone = chart.state(id);
  if (chart.is_leaf(id)) {
    throw InputError(fmt::format("'{}' holds no states to lift; delete it instead", gone.name));
  }
  const StateIds children = chart.children(id);
  const StateIds lifted = substates(chart, id);
  Draft draft = chart.draft();
  State& parent = draft.states[gone.parent];
  if (parent.kind == StateKind::parallel && gone.kind == StateKind::normal) {
    if (substates(chart, gone.parent).size() == 1) {
      parent.kind = StateKind::normal;
      parent.initial = {id};
    } else if (lifted.size() > 1) {
      throw InputError(
          fmt::format("'{}' is a region, so its states would all be active at once; delete the "
                      "other regions first",
                      gone.name));
    }
  }
  const bool was_default = parent.initial == StateIds{id};
  if (was_default) {
    parent.initial_actions.insert(parent.initial_actions.end(), gone.initial_actions.begin(),
                                  gone.initial_actions.end());
  }
  for (const StateId child : lifted) inherit(draft, chart, id, child);
  // Of former regions that cannot be entered together, the first wins.
  redirect(draft, id, gone.initial.empty() ? lifted : gone.initial);
  replace_questions(draft, id, in_any_of(chart, lifted));
  drop_done_events(draft, {gone.name});
  reparent(draft, children, gone.parent);
  remove_subtree(draft, id);
  std::string summary = fmt::format("dissolved {} into {}", gone.name, in_words(chart, lifted));
  if (!gone.entry.empty() || !gone.exit.empty() ||
      (!was_default && !gone.initial_actions.empty())) {
    summary += ", without its actions";
  }
  return {Chart(std::move(draft)), summary, names_of(chart, children)};
}

Revision move(const Chart& chart, std::span<const StateId> states, StateId parent) {
  const StateIds chosen = outermost(chart, states, "move");
  StateIds ids;
  for (const StateId id : chosen) {
    if (encloses(chart, id, parent)) {
      throw InputError(fmt::format("cannot move '{}' inside itself", chart.state(id).name));
    }
    if (chart.state(id).parent != parent) ids.push_back(id);
  }
  const State& home = chart.state(parent);
  require_container(home);
  if (ids.empty()) {
    throw InputError(fmt::format("{} {} already in {}", in_words(chart, chosen),
                                 chosen.size() == 1 ? "is" : "are", home.name));
  }
  Draft draft = chart.draft();
  std::string summary = fmt::format("moved {} into {}", in_words(chart, ids), home.name);
  const auto can_be_region = [&](StateId id) {
    return !chart.is_leaf(id) || chart.state(id).is_history() ||
           chart.state(chart.state(id).parent).kind == StateKind::parallel;
  };
  StateId holder = parent;
  if (home.kind == StateKind::parallel && !std::ranges::all_of(ids, can_be_region)) {
    holder = append_state(draft, parent, "Region");
    summary += ", in a new region";
  }
  reparent(draft, ids, holder);
  require_something_to_remember(draft);
  for (const StateId id : ids) {
    const StateId left = chart.state(id).parent;
    if (!has_substate(draft, left)) draft.states[left].kind = StateKind::normal;
  }
  if (chart.is_leaf(parent)) route_default_through(draft, parent);
  sort_states(draft, [&](StateId id) { return std::ranges::binary_search(ids, id); });
  const Chart moved(std::move(draft));
  return {moved, summary + changed_defaults(chart, moved), names_of(chart, ids)};
}

Revision remove_states(const Chart& chart, std::span<const StateId> states) {
  const StateIds ids = outermost(chart, states, "delete");
  Draft draft = chart.draft();
  // A history state may go before its turn, with the last state beside it.
  for (const StateId id : ids) {
    const StateId found = state_named(draft, chart.state(id).name);
    if (found != none) remove_subtree(draft, found);
  }
  std::set<std::string> gone;
  for (const State& state : chart.states()) gone.insert(state.name);
  for (const State& state : draft.states) gone.erase(state.name);
  drop_done_events(draft, gone);
  std::string summary = "deleted " + in_words(chart, ids);
  if (const std::size_t lost = chart.transitions().size() - draft.transitions.size(); lost > 0) {
    summary += fmt::format(", with {} transition{}", lost, lost == 1 ? "" : "s");
  }
  const Chart rest(std::move(draft));
  return {rest, summary + changed_defaults(chart, rest)};
}

}  // namespace evochart::hsm::revise
