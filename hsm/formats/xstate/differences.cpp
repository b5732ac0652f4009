#include "hsm/formats/xstate/differences.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "hsm/analysis/domains.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/build/done_events.hpp"

namespace evochart::hsm::xstate {
namespace {

// Beyond this many transitions, the worst is assumed, so as not to compare every pair.
constexpr std::size_t most_compared = 2'000;

bool overlaps(const Chart& chart, const Transition& transition, EventId other) {
  return std::ranges::any_of(transition.event_ids, [&](EventId event) {
    return chart.matches(other, event) || chart.matches(event, other);
  });
}

// Whether no event that `inner` hears gets past the state `id`.
bool always_takes(const Chart& chart, StateId id, const Transition& inner) {
  return std::ranges::any_of(chart.transitions_of(id), [&](const Transition& own) {
    return !own.guard && own.event_ids == inner.event_ids;
  });
}

// Whether a region beside the state `id` has a transition that may be selected along with `inner`.
bool has_rival_beside(const Chart& chart, StateId id, const Transition& inner) {
  if (chart.transitions().size() > most_compared) return true;
  return std::ranges::any_of(chart.transitions(), [&](const Transition& other) {
    return in_other_regions(chart, id, other.source) &&
           std::ranges::any_of(other.event_ids,
                               [&](EventId event) { return overlaps(chart, inner, event); });
  });
}

// XState offers an event above a parallel state only if no region took it, where SCXML offers it
// for each region and then drops what conflicts. That comes to the same if the two always conflict.
StateSet preempted_by_regions(const Chart& chart, const Offers& offers, EventId settled) {
  // By state and event: whether one of its transitions has no target.
  std::vector<std::map<EventId, bool>> listeners(chart.states().size());
  for (const Transition& transition : chart.transitions()) {
    for (const EventId event : transition.event_ids) {
      listeners[transition.source][event] |= transition.targets.empty();
    }
  }
  StateSet found;
  for (const Transition& inner : chart.transitions()) {
    const StateId region = region_around(chart, inner.source);
    if (region == none || std::ranges::count(inner.event_ids, settled) > 0) continue;
    const auto is_inner = [&](TransitionId id) {
      return chart.transition(id).event_ids == inner.event_ids;
    };
    bool offered = true;
    bool answered = false;  // by a state below, for every leaf
    const StateId domain = widest_domain(chart, inner);
    for (StateId id = chart.state(region).parent; id != none; id = chart.state(id).parent) {
      if (is_parallel(chart, id) && chart.children(id).size() > 1) {
        offered = offered && std::ranges::any_of(offers[id], is_inner);
        answered = false;
      }
      if (offered || answered) continue;
      answered = always_takes(chart, id, inner);
      // A transition that leaves an outer region can itself be dropped, which spares the other.
      const StateId outer = region_around(chart, id);
      const bool leaves_outer = outer != none && chart.contains(domain, outer);
      for (const auto& [heard, targetless] : listeners[id]) {
        if (!overlaps(chart, inner, heard)) continue;
        if (targetless || inner.targets.empty() ||
            (leaves_outer && has_rival_beside(chart, id, inner))) {
          found.insert(id);
        }
      }
    }
  }
  return found;
}

void collect_conjuncts(const Expression& guard, std::vector<const Expression*>& found) {
  if (guard.kind != Expression::Kind::logical_and) return found.push_back(&guard);
  for (const Expression& operand : guard.operands) collect_conjuncts(operand, found);
}

// Knows x against !x, x == 1 against x == 2 and In(inner) against !In(outer), also inside an ||.
bool contradicts(const Chart& chart, const Expression& a, const Expression& b) {
  using enum Expression::Kind;
  if (a.kind == logical_not) {
    const Expression& denied = a.operands[0];
    if (denied == b) return true;
    if (denied.kind == in_state && b.kind == in_state) return chart.contains(denied.id, b.id);
  }
  if (a.kind == logical_or) {
    return std::ranges::all_of(a.operands,
                               [&](const Expression& x) { return contradicts(chart, x, b); });
  }
  if (b.kind == logical_or) {
    return std::ranges::all_of(b.operands,
                               [&](const Expression& y) { return contradicts(chart, a, y); });
  }
  return a.kind == equal && b.kind == equal && a.operands[0] == b.operands[0] &&
         a.operands[1].kind == integer && b.operands[1].kind == integer &&
         a.operands[1].value != b.operands[1].value;
}

struct Eventless {
  const Transition* transition = nullptr;
  StateId region = none;
  StateId domain = none;
  std::vector<const Expression*> conjuncts;
};

// `a` comes first in the chart.
bool order_matters(const Chart& chart, const Eventless& a, const Eventless& b) {
  const Transition& first = *a.transition;
  const Transition& second = *b.transition;
  if (b.region == none || first.source == second.source) return false;
  for (const Expression* x : a.conjuncts) {
    for (const Expression* y : b.conjuncts) {
      if (contradicts(chart, *x, *y) || contradicts(chart, *y, *x)) return false;
    }
  }
  const bool both_act = !first.actions.empty() && !second.actions.empty();
  const bool both_move = !first.targets.empty() && !second.targets.empty();
  if (chart.contains(first.source, second.source)) {
    return chart.contains(first.source, b.region) && both_act && !both_move;
  }
  const bool conflict = both_move && (chart.contains(a.domain, second.source) ||
                                      chart.contains(b.domain, first.source));
  return (both_act || conflict) &&
         is_parallel(chart, chart.common_ancestor(first.source, second.source));
}

// XState looks for eventless transitions from the leaves in the order they were entered.
StateSet racing_regions(const Chart& chart) {
  std::vector<Eventless> earlier;
  StateSet found;
  for (const Transition& transition : chart.transitions()) {
    if (!transition.is_eventless()) continue;
    Eventless next{&transition, region_around(chart, transition.source),
                   widest_domain(chart, transition)};
    if (transition.guard) collect_conjuncts(*transition.guard, next.conjuncts);
    const auto races = [&](const Eventless& other) { return order_matters(chart, other, next); };
    if (next.region != none &&
        (earlier.size() > most_compared || std::ranges::any_of(earlier, races))) {
      found.insert(transition.source);
    }
    earlier.push_back(std::move(next));
  }
  return found;
}

// History states whose contents can lie in the same child as a transition to them.
StateSet recalled_from_within(const Chart& chart) {
  StateSet found;
  for (const Transition& transition : chart.transitions()) {
    for (const StateId target : transition.targets) {
      const State& history = chart.state(target);
      if (!history.is_history() || !chart.is_compound(history.parent)) continue;
      const auto is_deep = [&](StateId id) { return chart.state(id).parent != history.parent; };
      const bool reaches_down =
          history.kind == StateKind::deep_history || std::ranges::any_of(history.initial, is_deep);
      const bool may_stay =
          transition.kind == TransitionKind::internal && chart.is_compound(transition.source);
      if (reaches_down && chart.contains(history.parent, transition.source) &&
          (is_deep(transition.source) || may_stay)) {
        found.insert(target);
      }
    }
  }
  return found;
}

// Parallel states with a parallel region, where something hears of their completion.
StateSet completed_through_regions(const Chart& chart) {
  std::vector<bool> heard(chart.index().events.size());
  for (const Transition& transition : chart.transitions()) {
    for (const EventId event : transition.event_ids) heard[event] = true;
  }
  const auto is_heard = [&](StateId id) {
    EventId event = chart.find_event(done_event_of(chart.state(id).name));
    while (event != any_event && !heard[event]) event = chart.index().broader_event[event];
    return static_cast<bool>(heard[event]);
  };
  StateSet found;
  for (StateId id = root; id < chart.states().size(); ++id) {
    const State& state = chart.state(id);
    StateId above = none;
    if (state.kind == StateKind::final && id != root && state.parent != root) {
      const StateId grandparent = chart.state(state.parent).parent;
      if (is_parallel(chart, grandparent)) above = chart.state(grandparent).parent;
    } else if (is_parallel(chart, id) && chart.is_leaf(id)) {
      above = state.parent;
    }
    for (; is_parallel(chart, above); above = chart.state(above).parent) {
      if (is_heard(above)) found.insert(above);
    }
  }
  return found;
}

void note_reserved_names(const Chart& chart, Notes& notes) {
  const auto note_first = [&](const Names& names, std::string_view kind, auto is_reserved) {
    for (const std::string_view name : names.all()) {
      if (!is_reserved(name)) continue;
      notes.push_back(
          fmt::format("The {} '{}' has a special meaning in XState; rename it.", kind, name));
      return;
    }
  };
  const auto is_taken = [](std::string_view name) {
    return name.starts_with("evochart.") || name == "__proto__";
  };
  const Index& index = chart.index();
  note_first(index.guards, "guard", is_taken);
  note_first(index.actions, "action", is_taken);
  note_first(index.variables, "variable", is_taken);
  note_first(index.numbers, "number", is_taken);
  note_first(index.events, "event", [](std::string_view name) {
    return name == "xstate" || name.starts_with("xstate.") || name.ends_with(".*") ||
           name.find(".*.") != std::string_view::npos || name.starts_with("*.");
  });
}

}  // namespace

void note_differences(const Chart& chart, const Offers& offers, EventId settled, Notes& notes) {
  note_states(chart, preempted_by_regions(chart, offers, settled),
              "XState does not offer an event above a parallel state once a region has taken it",
              notes);
  note_states(chart, racing_regions(chart),
              "XState may take the eventless transitions of regions in another order", notes);
  note_states(chart, recalled_from_within(chart),
              "XState may exit and enter other states on a transition to a deep history from "
              "inside its parent",
              notes);
  note_states(chart, completed_through_regions(chart),
              "XState has its own rule for when a parallel state with a parallel region is done",
              notes);
  if (!chart.state(root).exit.empty() && std::ranges::any_of(chart.states(), ends_chart)) {
    note_states(chart, {root}, "XState runs the root's exit actions when the chart ends", notes);
  }
  note_reserved_names(chart, notes);
}

}  // namespace evochart::hsm::xstate
