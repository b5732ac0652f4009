#include "hsm/analysis/difference.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/analysis/relations.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/captions.hpp"
#include "hsm/formats/syntax/kinds.hpp"

namespace evochart::hsm {
namespace {

using NamedTransition = Difference::RemovedTransition;

std::string parent_name(const Chart& chart, const State& state) {
  return state.parent == none ? "" : chart.state(state.parent).name;
}

// What a state is, apart from its place and its transitions.
std::vector<std::string> state_content(const Chart& chart, StateId id) {
  const State& state = chart.state(id);
  std::vector<std::string> parts = state_details(chart, id);
  if (state.kind != StateKind::normal) parts.push_back(kind_name(state.kind));
  if (!state.initial.empty()) {
    parts.push_back(fmt::format("default {}", fmt::join(names_of(chart, state.initial), ", ")));
  }
  if (!state.initial_actions.empty()) parts.push_back(write_actions(state.initial_actions));
  return parts;
}

// Leaves out the parts that both have.
std::string content_change(const std::string& state, const std::vector<std::string>& was,
                           const std::vector<std::string>& is) {
  const auto only_in = [](std::vector<std::string> own, const std::vector<std::string>& other) {
    std::erase_if(own,
                  [&](const std::string& part) { return std::ranges::count(other, part) > 0; });
    return fmt::to_string(fmt::join(own, "; "));
  };
  const std::string lost = only_in(was, is);
  const std::string gained = only_in(is, was);
  if (lost.empty() && gained.empty()) return "changed the order of the lines in " + state;
  if (lost.empty()) return fmt::format("added `{}` to {}", gained, state);
  if (gained.empty()) return fmt::format("removed `{}` from {}", lost, state);
  return fmt::format("changed {} from `{}` to `{}`", state, lost, gained);
}

void compare_states(const Chart& before, const Chart& after, Difference& found) {
  for (StateId id = 0; id < after.states().size(); ++id) {
    const State& state = after.state(id);
    const std::string parent = parent_name(after, state);
    const std::string place = parent.empty() ? "as the root" : "in " + parent;
    const StateId old = before.find_state(state.name);
    Mark& mark = found.states.emplace_back(Mark::same);
    if (old == none) {
      mark = Mark::added;
      found.summary.push_back(fmt::format("added {} {}", state.name, place));
      continue;
    }
    const std::vector<std::string> was = state_content(before, old);
    if (const std::vector<std::string> is = state_content(after, id); is != was) {
      mark = Mark::changed;
      found.summary.push_back(content_change(state.name, was, is));
    }
    if (parent != parent_name(before, before.state(old))) {
      mark = Mark::moved;
      found.summary.push_back(fmt::format("moved {}, which now stands {}", state.name, place));
    }
  }
  for (const State& state : before.states()) {
    if (after.find_state(state.name) != none) continue;
    StateId kept = none;
    for (StateId up = state.parent; up != none && kept == none; up = before.state(up).parent) {
      kept = after.find_state(before.state(up).name);
    }
    found.removed_states.push_back({state.name, after.state(kept == none ? root : kept).name});
    found.summary.push_back("removed " + state.name);
  }
}

std::vector<NamedTransition> named_transitions(const Chart& chart) {
  std::vector<NamedTransition> named;
  for (const Transition& transition : chart.transitions()) {
    named.push_back({chart.state(transition.source).name, names_of(chart, transition.targets),
                     transition_label(chart, transition)});
  }
  return named;
}

// Two transitions are one and the same, changed as `mark` says, if this is equal.
NamedTransition without_marked_part(NamedTransition transition, Mark mark) {
  if (mark == Mark::moved) transition.source.clear();
  if (mark == Mark::redirected) transition.targets.clear();
  if (mark == Mark::changed) transition.label.clear();
  return transition;
}

std::string destination_of(const NamedTransition& transition) {
  if (transition.targets.empty()) return "no state";
  return fmt::format("{}", fmt::join(transition.targets, ", "));
}

std::string transition_change(Mark mark, const NamedTransition& was, const NamedTransition& is) {
  if (mark == Mark::moved) {
    return fmt::format("moved `{}` from {} to {}", is.label, was.source, is.source);
  }
  if (mark == Mark::changed) {
    return fmt::format("changed `{}` in {} to `{}`", was.label, is.source, is.label);
  }
  return fmt::format("redirected `{}` in {} from {} to {}", is.label, is.source,
                     destination_of(was), destination_of(is));
}

// Transitions have no names, so they are paired off: equal ones first, then those that differ in
// one part.
void compare_transitions(const Chart& before, const Chart& after, Difference& found) {
  const std::vector<NamedTransition> old = named_transitions(before);
  const std::vector<NamedTransition> now = named_transitions(after);
  std::vector<bool> paired(old.size());
  found.transitions.assign(now.size(), Mark::added);
  for (const Mark mark : {Mark::same, Mark::redirected, Mark::moved, Mark::changed}) {
    std::multimap<NamedTransition, std::size_t> unpaired;
    for (std::size_t i = 0; i < old.size(); ++i) {
      if (!paired[i]) unpaired.emplace(without_marked_part(old[i], mark), i);
    }
    for (std::size_t i = 0; i < now.size(); ++i) {
      if (found.transitions[i] != Mark::added) continue;
      const auto [match, end] = unpaired.equal_range(without_marked_part(now[i], mark));
      if (match == end) continue;
      found.transitions[i] = mark;
      paired[match->second] = true;
      if (mark != Mark::same) {
        found.summary.push_back(transition_change(mark, old[match->second], now[i]));
      }
      unpaired.erase(match);
    }
  }
  const auto tell = [&](std::string_view verb, const NamedTransition& transition) {
    found.summary.push_back(fmt::format("{} `{}` from {} to {}", verb, transition.label,
                                        transition.source, destination_of(transition)));
  };
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (found.transitions[i] == Mark::added) tell("added", now[i]);
  }
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (paired[i]) continue;
    found.removed_transitions.push_back(old[i]);
    if (after.find_state(old[i].source) != none) tell("removed", old[i]);
  }
}

}  // namespace

std::string_view mark_name(Mark mark) {
  constexpr std::array<std::string_view, 5> names = {"same", "added", "moved", "redirected",
                                                     "changed"};
  return names[static_cast<std::size_t>(mark)];
}

Difference difference(const Chart& before, const Chart& after) {
  Difference found;
  compare_states(before, after, found);
  compare_transitions(before, after, found);
  if (found.summary.empty() && before != after) {
    found.summary.emplace_back("changed the order of states or transitions");
  }
  return found;
}

std::string transition_label(const Chart& chart, const Transition& transition) {
  Transition bare = transition;
  bare.targets.clear();
  return write_transition(chart, bare);
}

}  // namespace evochart::hsm
