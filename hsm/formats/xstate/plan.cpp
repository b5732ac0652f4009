#include "hsm/formats/xstate/plan.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/analysis/domains.hpp"
#include "hsm/analysis/relations.hpp"

namespace evochart::hsm::xstate {
namespace {

// Bounds the transitions that regions repeat. Past it, a note tells of the difference instead.
constexpr std::size_t most_copies = 50'000;

// The states that XState enters without the actions of their defaults.
std::vector<bool> entered_in_passing(const Chart& chart) {
  std::vector<bool> passing(chart.states().size());
  std::vector<bool> restores(chart.states().size());
  for (const State& state : chart.states()) {
    if (!state.is_history()) continue;
    if (state.kind == StateKind::history) restores[state.parent] = true;
    for (const StateId target : state.initial) passing[target] = true;
  }
  for (StateId id = root + 1; id < passing.size(); ++id) {
    const StateId parent = chart.state(id).parent;
    if (restores[parent] || is_parallel(chart, parent)) passing[id] = true;
  }
  return passing;
}

// Deeper targets would skip the actions of defaults, history takes no targets, and a wrapper
// around a state that completes would raise an event of its own.
bool can_spell_defaults(const Chart& chart) {
  return std::ranges::none_of(chart.states(), [](const State& state) {
    return state.is_history() || state.kind == StateKind::final || !state.initial_actions.empty();
  });
}

// Adds the targets that make XState enter `id` as we do on the way to `wanted`. Returns false, and
// adds none, if its own defaults do that.
bool spell_entry(const Chart& chart, const std::vector<Default>& defaults, StateId id,
                 std::vector<StateId> wanted, std::vector<StateId>& targets) {
  std::erase_if(wanted, [&](StateId other) { return !chart.contains(id, other); });
  if (!chart.is_compound(id)) {
    bool added = false;
    for (const StateId region : chart.children(id)) {
      added |= spell_entry(chart, defaults, region, wanted, targets);
    }
    return added;
  }
  if (wanted.empty()) wanted = chart.state(id).initial;
  StateId child = wanted.front();
  while (chart.state(child).parent != id) child = chart.state(child).parent;
  if (spell_entry(chart, defaults, child, std::move(wanted), targets)) return true;
  if (child == defaults[id].child) return false;
  targets.push_back(child);
  return true;
}

// The transition's targets, or states below them, and the same for the regions that it enters too.
std::vector<StateId> spelt_targets(const Chart& chart, const std::vector<Default>& defaults,
                                   const Transition& transition) {
  const StateId domain = widest_domain(chart, transition);
  std::vector<StateId> targets;
  StateSet on_the_way;
  for (const StateId target : transition.targets) {
    if (!spell_entry(chart, defaults, target, {}, targets)) targets.push_back(target);
    for (StateId id = target; id != domain; id = chart.state(id).parent) on_the_way.insert(id);
  }
  for (const StateId id : on_the_way) {
    if (!is_parallel(chart, id) || std::ranges::count(transition.targets, id) > 0) continue;
    for (const StateId region : chart.children(id)) {
      if (!on_the_way.contains(region)) spell_entry(chart, defaults, region, {}, targets);
    }
  }
  return targets;
}

Route route_of(const Chart& chart, const Transition& transition, std::vector<StateId> targets) {
  Route route{std::move(targets)};
  const StateId source = transition.source;
  const StateId domain = widest_domain(chart, transition);
  if (route.targets.empty() || domain == source) return route;
  route.reenter = domain == none || std::ranges::any_of(transition.targets, [&](StateId target) {
                    const State& state = chart.state(target);
                    return encloses(chart, source, target) ||
                           (state.is_history() && chart.contains(state.parent, source));
                  });
  // XState takes a parallel state as a domain, and so would not leave it. It does if the outermost
  // such state is one more target, which adds nothing to what is entered.
  StateId outermost = none;
  for (StateId id = chart.state(source).parent; id != domain; id = chart.state(id).parent) {
    if (holds_targets(chart, id, transition)) outermost = id;
  }
  const StateId first = transition.targets.front();
  if (outermost != none) {
    route.targets.push_back(outermost);
  } else if (first != route.targets.front() && chart.contains(first, source)) {
    if (is_parallel(chart, first)) {
      route.targets.push_back(first);
    } else {
      route.wrapped = first;
    }
  }
  return route;
}

}  // namespace

StateId region_around(const Chart& chart, StateId id) {
  for (; id != root; id = chart.state(id).parent) {
    const StateId parent = chart.state(id).parent;
    const bool alone = id == parent + 1 && chart.state(id).end == chart.state(parent).end;
    if (is_parallel(chart, parent) && !alone) return id;
  }
  return none;
}

void note_states(const Chart& chart, const StateSet& states, std::string_view what, Notes& notes) {
  constexpr std::size_t most_named = 5;
  if (states.empty()) return;
  std::vector<std::string> names;
  for (const StateId id : states) {
    if (names.size() < most_named) names.push_back("'" + chart.state(id).name + "'");
  }
  if (states.size() > most_named) {
    names.push_back(fmt::format("{} more", states.size() - most_named));
  }
  notes.push_back(fmt::format("{}; see {}.", what, fmt::join(names, ", ")));
}

std::vector<Route> plan_routes(const Chart& chart, const std::vector<Default>& defaults) {
  const bool spells = can_spell_defaults(chart) &&
                      std::ranges::any_of(defaults, [](Default planned) { return !planned.own; });
  std::vector<Route> routes;
  for (const Transition& transition : chart.transitions()) {
    routes.push_back(
        route_of(chart, transition,
                 spells ? spelt_targets(chart, defaults, transition) : transition.targets));
  }
  return routes;
}

std::vector<Default> plan_defaults(const Chart& chart, Notes& notes) {
  const std::vector<bool> passing = entered_in_passing(chart);
  const bool spells = can_spell_defaults(chart);
  std::vector<bool> by_default = passing;
  by_default[root] = true;
  for (const Transition& transition : chart.transitions()) {
    for (const StateId target : transition.targets) by_default[target] = true;
  }
  std::vector<Default> defaults(chart.states().size());
  StateSet clashes;
  StateSet skipped;
  for (StateId id = root; id < defaults.size(); ++id) {
    const State& state = chart.state(id);
    const bool has_actions = !state.initial_actions.empty();
    if (has_actions && (state.is_history() || passing[id])) skipped.insert(id);
    if (!chart.is_compound(id)) continue;
    const bool handed_down = defaults[id].child != none;
    if (handed_down && (spells || !by_default[id])) continue;
    if (handed_down && has_actions) clashes.insert(id);
    for (const StateId target : state.initial) {
      by_default[target] = true;
      for (StateId child = target; child != id; child = chart.state(child).parent) {
        const StateId parent = chart.state(child).parent;
        if (!chart.is_compound(parent)) continue;
        Default& planned = defaults[parent];
        if (planned.child != none && planned.child != child) clashes.insert(parent);
        // Below a parallel state, the two defaults may still name different regions.
        if (handed_down && parent == id && !chart.is_leaf(child)) clashes.insert(id);
        planned = {child, parent == id};
      }
    }
  }
  note_states(chart, clashes,
              "XState gives a state one default child, so a state's own default replaces one that "
              "an ancestor sets through it",
              notes);
  note_states(chart, skipped,
              "XState may skip the actions of a default in a region, in a history state or on the "
              "way back through one",
              notes);
  return defaults;
}

std::vector<std::uint32_t> timer_leads(const Chart& chart, bool has_delayed_sends) {
  const Index& index = chart.index();
  std::vector<Tick> longest(chart.states().size());
  for (const Timer& timer : index.timers) {
    longest[timer.state] = std::max(longest[timer.state], timer.delay);
  }
  std::vector<std::uint32_t> leads(chart.states().size(), has_delayed_sends ? 1 : 0);
  std::uint32_t ahead_of_regions = 0;
  StateId last = none;
  for (std::size_t i = index.timer_order.size(); i-- > 0;) {
    const auto [state, delay] = index.timers[index.timer_order[i]];
    std::uint32_t& lead = leads[state];
    // An ancestor's timer starts no later, so only one at least as long can be due with this.
    for (StateId id = chart.state(state).parent; id != none; id = chart.state(id).parent) {
      if (longest[id] >= delay) lead = std::max(lead, leads[id] + 1);
    }
    if (region_around(chart, state) == none) continue;
    if (state != last) lead = std::max(lead, ahead_of_regions);
    ahead_of_regions = lead + 1;
    last = state;
  }
  return leads;
}

Offers plan_offers(const Chart& chart) {
  Offers offers(chart.states().size());
  std::size_t copies = 0;
  for (StateId id = root; id < offers.size(); ++id) {
    if (!is_parallel(chart, id) || chart.children(id).size() < 2) continue;
    std::vector<TransitionId> above;
    for (StateId outer = id; outer != none; outer = chart.state(outer).parent) {
      const State& state = chart.state(outer);
      for (TransitionId t = state.first_transition; t < state.end_transition; ++t) {
        above.push_back(t);
      }
    }
    // An event qualifies if all that hear it here name it alone, and have no target.
    std::map<EventId, bool> qualifies;
    std::set<EventId> heard_inside;
    const auto weigh = [&](const Transition& transition) {
      for (const EventId event : transition.event_ids) {
        qualifies.try_emplace(event, true).first->second &=
            transition.targets.empty() && transition.event_ids.size() == 1;
        if (transition.source > id) heard_inside.insert(event);
      }
    };
    for (const TransitionId t : above) weigh(chart.transition(t));
    for (StateId inner = id + 1; inner < chart.state(id).end; ++inner) {
      std::ranges::for_each(chart.transitions_of(inner), weigh);
    }
    for (auto& [event, fits] : qualifies) {
      for (EventId broader = event; broader != any_event;) {
        broader = chart.index().broader_event[broader];
        const auto found = qualifies.find(broader);
        if (found != qualifies.end()) fits = found->second = false;
      }
    }
    for (const TransitionId t : above) {
      const std::vector<EventId>& events = chart.transition(t).event_ids;
      if (events.size() == 1 && qualifies[events[0]] && heard_inside.contains(events[0])) {
        offers[id].push_back(t);
      }
    }
    copies += offers[id].size() * chart.children(id).size();
    if (copies > most_copies) offers[id].clear();
  }
  return offers;
}

}  // namespace evochart::hsm::xstate
