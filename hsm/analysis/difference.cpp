#include "hsm/analysis/difference.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/analysis/relations.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/captions.hpp"
#include "hsm/formats/syntax/kinds.hpp"

namespace evochart::hsm {
namespace {

using NamedTransition = Difference::RemovedTransition;

std::string_view parent_name(const Chart& chart, const State& state) {
  return state.parent == none ? std::string_view() : chart.state(state.parent).name;
}

// Related charts mostly have a state at the same place.
StateId namesake_in(const Chart& other, const Chart& chart, StateId id) {
  const std::string& name = chart.state(id).name;
  return id < other.states().size() && other.state(id).name == name ? id : other.find_state(name);
}

bool are_namesakes(const Chart& chart, std::span<const StateId> ids, const Chart& other,
                   std::span<const StateId> other_ids) {
  return std::ranges::equal(ids, other_ids, [&](StateId id, StateId other_id) {
    return chart.state(id).name == other.state(other_id).name;
  });
}

bool are_same_actions(const std::vector<Action>& some, const std::vector<Action>& others) {
  return std::ranges::equal(some, others, [](const Action& a, const Action& b) {
    return a.kind == Action::Kind::call && b.kind == a.kind ? a.name == b.name : a == b;
  });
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
    const std::string_view parent = parent_name(after, state);
    const auto place = [&] { return parent.empty() ? "as the root" : "in " + std::string(parent); };
    const StateId old = namesake_in(before, after, id);
    Mark& mark = found.states.emplace_back(Mark::same);
    if (old == none) {
      mark = Mark::added;
      found.summary.push_back(fmt::format("added {} {}", state.name, place()));
      continue;
    }
    if (!has_same_lines(before, old, after, id) ||
        !are_namesakes(before, before.state(old).initial, after, state.initial)) {
      const std::vector<std::string> was = state_content(before, old);
      if (const std::vector<std::string> is = state_content(after, id); is != was) {
        mark = Mark::changed;
        found.summary.push_back(content_change(state.name, was, is));
      }
    }
    if (parent != parent_name(before, before.state(old))) {
      mark = Mark::moved;
      found.summary.push_back(fmt::format("moved {}, which now stands {}", state.name, place()));
    }
  }
  for (StateId id = 0; id < before.states().size(); ++id) {
    if (namesake_in(after, before, id) != none) continue;
    const State& state = before.state(id);
    StateId kept = none;
    for (StateId up = state.parent; up != none && kept == none; up = before.state(up).parent) {
      kept = after.find_state(before.state(up).name);
    }
    found.removed_states.push_back({state.name, after.state(kept == none ? root : kept).name});
    found.summary.push_back("removed " + state.name);
  }
}

// A transition that is yet to be paired with one of the other chart.
struct Unpaired : NamedTransition {
  TransitionId id = none;
  bool is_paired = false;
};

std::vector<Unpaired> list_unpaired(const Chart& chart, const std::vector<Mark>& marks) {
  std::vector<Unpaired> named;
  named.reserve(static_cast<std::size_t>(std::ranges::count(marks, Mark::added)));
  for (TransitionId id = 0; id < marks.size(); ++id) {
    if (marks[id] == Mark::same) continue;
    const Transition& transition = chart.transition(id);
    named.push_back(
        {NamedTransition{chart.state(transition.source).name, names_of(chart, transition.targets),
                         transition_label(chart, transition)},
         id});
  }
  return named;
}

// Two transitions are one and the same, changed as `mark` says, if neither comes first.
struct OrderWithoutMarkedPart {
  bool operator()(const Unpaired* a, const Unpaired* b) const {
    if (mark != Mark::moved && a->source != b->source) return a->source < b->source;
    if (mark != Mark::changed && a->label != b->label) return a->label < b->label;
    return mark != Mark::redirected && a->targets < b->targets;
  }

  Mark mark = Mark::same;
};

// Pairs the transitions with which a state begins in both charts. They are most of them, and so
// need never be worded.
void pair_leading(const Chart& before, const Chart& after, std::vector<Mark>& old_marks,
                  std::vector<Mark>& marks) {
  for (StateId id = 0; id < after.states().size(); ++id) {
    const StateId old = namesake_in(before, after, id);
    if (old == none) continue;
    TransitionId was = before.state(old).first_transition;
    TransitionId is = after.state(id).first_transition;
    while (was < before.state(old).end_transition && is < after.state(id).end_transition &&
           are_namesakes(before, before.transition(was).targets, after,
                         after.transition(is).targets) &&
           has_same_label(before.transition(was), after.transition(is))) {
      old_marks[was++] = marks[is++] = Mark::same;
    }
  }
}

std::string destination_of(const NamedTransition& transition) {
  if (transition.targets.empty()) return "no state";
  if (transition.targets.size() == 1) return transition.targets.front();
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
  std::vector<Mark> old_marks(before.transitions().size(), Mark::added);
  found.transitions.assign(after.transitions().size(), Mark::added);
  pair_leading(before, after, old_marks, found.transitions);
  std::vector<Unpaired> old = list_unpaired(before, old_marks);
  std::vector<Unpaired> now = list_unpaired(after, found.transitions);
  for (const Mark mark : {Mark::same, Mark::redirected, Mark::moved, Mark::changed}) {
    std::multiset<Unpaired*, OrderWithoutMarkedPart> candidates(OrderWithoutMarkedPart{mark});
    for (Unpaired& was : old) {
      if (!was.is_paired) candidates.insert(&was);
    }
    for (Unpaired& is : now) {
      if (is.is_paired) continue;
      const auto match = candidates.lower_bound(&is);
      if (match == candidates.end() || candidates.key_comp()(&is, *match)) continue;
      found.transitions[is.id] = mark;
      is.is_paired = (*match)->is_paired = true;
      if (mark != Mark::same) found.summary.push_back(transition_change(mark, **match, is));
      candidates.erase(match);
    }
  }
  const auto tell = [&](std::string_view verb, const NamedTransition& transition) {
    found.summary.push_back(fmt::format("{} `{}` from {} to {}", verb, transition.label,
                                        transition.source, destination_of(transition)));
  };
  for (const Unpaired& is : now) {
    if (!is.is_paired) tell("added", is);
  }
  for (const Unpaired& was : old) {
    if (was.is_paired) continue;
    found.removed_transitions.push_back({was.source, was.targets, was.label});
    if (after.find_state(was.source) != none) tell("removed", was);
  }
}

}  // namespace

std::string_view mark_name(Mark mark) {
  constexpr std::array<std::string_view, 5> names = {"same", "added", "moved", "redirected",
                                                     "changed"};
  return names[static_cast<std::size_t>(mark)];
}

Difference difference(const Chart& before, const Chart& after) {
  if (before == after) {
    return {.states = std::vector(after.states().size(), Mark::same),
            .transitions = std::vector(after.transitions().size(), Mark::same)};
  }
  Difference found;
  found.states.reserve(after.states().size());
  compare_states(before, after, found);
  compare_transitions(before, after, found);
  if (found.summary.empty())
    found.summary.emplace_back("changed the order of states or transitions");
  return found;
}

bool has_same_label(const Transition& a, const Transition& b) {
  return a.after == b.after && a.written_delay == b.written_delay && a.when == b.when &&
         a.kind == b.kind && a.events == b.events &&
         (a.guard && b.guard ? same_by_names(*a.guard, *b.guard) : !a.guard && !b.guard) &&
         are_same_actions(a.actions, b.actions);
}

bool has_same_lines(const Chart& chart, StateId id, const Chart& other, StateId other_id) {
  // A parallel state's lines depend on its regions, and the root's hold the declarations.
  const auto is_self_contained = [](const Chart& own, StateId own_id) {
    return !is_parallel(own, own_id) && (own_id != root || write_declarations(own).empty());
  };
  const auto is_same = [](const Activity& x, const Activity& y) { return same_by_names(x, y); };
  const State& a = chart.state(id);
  const State& b = other.state(other_id);
  return a.kind == b.kind && is_self_contained(chart, id) && is_self_contained(other, other_id) &&
         std::ranges::equal(a.activities, b.activities, is_same) &&
         are_same_actions(a.entry, b.entry) && are_same_actions(a.exit, b.exit) &&
         are_same_actions(a.initial_actions, b.initial_actions);
}

}  // namespace evochart::hsm
