#include "hsm/edit/edit.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "hsm/ascii.hpp"
#include "hsm/build/done_events.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"

namespace evochart::hsm {
namespace {

bool enter_together(const Draft& draft, StateId a, StateId b) {
  if (draft.states[a].is_history()) a = draft.states[a].parent;
  if (draft.states[b].is_history()) b = draft.states[b].parent;
  StateId above = a;
  while (!is_within(draft, b, above)) above = draft.states[above].parent;
  return above != a && above != b && draft.states[above].kind == StateKind::parallel;
}

void drop_rival_targets(const Draft& draft, std::vector<StateId>& targets) {
  for (auto next = targets.begin(); next != targets.end();) {
    const bool agrees = std::all_of(targets.begin(), next, [&](StateId earlier) {
      return enter_together(draft, earlier, *next);
    });
    next = agrees ? next + 1 : targets.erase(next);
  }
}

void repair_targets(Draft& draft) {
  for (StateId id = 0; id < draft.states.size(); ++id) {
    State& state = draft.states[id];
    const StateId owner = state.is_history() ? state.parent : id;
    std::erase_if(state.initial, [&](StateId target) {
      const State& chosen = draft.states[target];
      return target == owner || !is_within(draft, target, owner) ||
             (state.is_history() && chosen.is_history() && chosen.parent == owner);
    });
    drop_rival_targets(draft, state.initial);
    if (!state.initial_actions.empty() && !has_substate(draft, owner)) {
      state.initial_actions.clear();
    }
  }
  for (Transition& transition : draft.transitions) drop_rival_targets(draft, transition.targets);
}

// Returns false if there were targets and none is left.
bool renumber_targets(std::vector<StateId>& targets, const std::vector<StateId>& new_id) {
  if (targets.empty()) return true;
  for (StateId& target : targets) target = new_id[target];
  std::erase(targets, none);
  return !targets.empty();
}

void deny_questions_of_lost_states(Draft& draft) {
  std::vector<std::string_view> names;
  for_each_question(draft.states, draft.transitions, draft.variables, [&](Expression& question) {
    if (names.empty()) {
      for (const State& state : draft.states) names.emplace_back(state.name);
      std::ranges::sort(names);
    }
    if (!std::ranges::binary_search(names, question.name)) question = Expression{};
  });
}

// Adds one to a number in decimal, which may be of any length.
void increment_digits(std::string& digits) {
  auto digit = digits.rbegin();
  for (; digit != digits.rend() && *digit == '9'; ++digit) *digit = '0';
  if (digit == digits.rend()) {
    digits.insert(digits.begin(), '1');
  } else {
    ++*digit;
  }
}

std::string fresh_number(const Draft& draft) {
  std::string_view highest;
  for (const State& state : draft.states) {
    if (!state.name.starts_with('S')) continue;
    std::string_view digits = std::string_view(state.name).substr(1);
    if (!std::ranges::all_of(digits, is_digit)) continue;
    while (digits.starts_with('0')) digits.remove_prefix(1);
    if (std::pair(digits.size(), digits) > std::pair(highest.size(), highest)) highest = digits;
  }
  std::string number(highest);
  increment_digits(number);
  return number;
}

}  // namespace

bool is_within(const Draft& draft, StateId inner, StateId outer) {
  while (inner != outer && inner != none) inner = draft.states[inner].parent;
  return inner == outer;
}

StateId state_named(const Draft& draft, std::string_view name) {
  const auto found = std::ranges::find(draft.states, name, &State::name);
  return found == draft.states.end() ? none : static_cast<StateId>(found - draft.states.begin());
}

bool has_substate(const Draft& draft, StateId id) {
  return std::ranges::any_of(
      draft.states, [&](const State& state) { return state.parent == id && !state.is_history(); });
}

std::string fresh_name(const Draft& draft) { return "S" + fresh_number(draft); }

StateId add_child(Draft& draft, StateId parent) {
  draft.states.push_back({.name = fresh_name(draft), .parent = parent});
  return static_cast<StateId>(draft.states.size() - 1);
}

void move_state(Draft& draft, StateId id, StateId parent) {
  draft.states[id].parent = parent;
  repair_targets(draft);
}

StateId copy_subtree(Draft& draft, StateId parent, const Chart& from, StateId id,
                     std::span<const StateId> counterparts) {
  const auto first = static_cast<StateId>(draft.states.size());
  const StateId end = from.state(id).end;
  std::vector<StateId> new_id(from.states().size());
  for (StateId old = 0; old < new_id.size(); ++old) {
    if (old >= id && old < end) {
      new_id[old] = first + (old - id);
    } else {
      new_id[old] =
          counterparts.empty() ? state_named(draft, from.state(old).name) : counterparts[old];
    }
  }

  std::string number = fresh_number(draft);
  for (StateId old = id; old < end; ++old, increment_digits(number)) {
    State& copy = draft.states.emplace_back(from.state(old));
    copy.name = "S" + number;
    copy.parent = old == id ? parent : new_id[copy.parent];
    renumber_targets(copy.initial, new_id);
  }
  const std::size_t first_transition = draft.transitions.size();
  for (StateId old = id; old < end; ++old) {
    for (Transition copy : from.transitions_of(old)) {
      copy.source = new_id[old];
      if (renumber_targets(copy.targets, new_id)) draft.transitions.push_back(std::move(copy));
    }
  }
  const std::size_t first_variable = draft.variables.size();
  const auto add_missing = []<typename Part>(std::vector<Part>& own, std::span<const Part> others) {
    for (const Part& part : others) {
      if (std::ranges::count(own, part.name, &Part::name) == 0) own.push_back(part);
    }
  };
  add_missing(draft.variables, from.variables());
  add_missing(draft.senses, from.senses());
  add_missing(draft.numbers, from.numbers());
  if (draft.tick.seconds == 0) draft.tick = from.tick();

  const auto transitions = std::span(draft.transitions).subspan(first_transition);
  for (Transition& transition : transitions) {
    for (std::string& event : transition.events) {
      const StateId old = from.find_state(completed_state(event));
      if (old != none && new_id[old] != none) event = done_event_of(draft.states[new_id[old]].name);
    }
  }
  for_each_question(std::span(draft.states).subspan(first), transitions,
                    std::span(draft.variables).subspan(first_variable), [&](Expression& question) {
                      if (new_id[question.id] == none) {
                        question = Expression{};
                      } else {
                        question.name = draft.states[new_id[question.id]].name;
                      }
                    });
  repair_targets(draft);
  return first;
}

std::vector<StateId> remove_subtree(Draft& draft, StateId id) {
  return remove_subtrees(draft, {&id, 1});
}

std::vector<StateId> remove_subtrees(Draft& draft, std::span<const StateId> ids) {
  std::vector<bool> emptied(draft.states.size());
  for (const StateId id : ids) emptied[std::exchange(draft.states[id].parent, none)] = true;
  for (const State& state : draft.states) {
    if (state.parent != none && !state.is_history()) emptied[state.parent] = false;
  }
  std::vector<StateId> new_id(draft.states.size(), none);
  StateId kept = 0;
  for (StateId old = 0; old < new_id.size(); ++old) {
    State& state = draft.states[old];
    if (emptied[old]) state.kind = StateKind::normal;
    const bool stranded = state.parent != none && emptied[state.parent];
    if (!stranded && is_within(draft, old, root)) new_id[old] = kept++;
  }

  for (StateId old = 0; old < new_id.size(); ++old) {
    if (new_id[old] == none) continue;
    State& state = draft.states[old];
    if (old != root) state.parent = new_id[state.parent];
    renumber_targets(state.initial, new_id);
    if (new_id[old] != old) draft.states[new_id[old]] = std::move(state);
  }
  draft.states.resize(kept);
  for (Transition& transition : draft.transitions) {
    const bool leads_somewhere = renumber_targets(transition.targets, new_id);
    transition.source = leads_somewhere ? new_id[transition.source] : none;
  }
  std::erase_if(draft.transitions,
                [](const Transition& transition) { return transition.source == none; });
  deny_questions_of_lost_states(draft);
  repair_targets(draft);
  return new_id;
}

void inherit_activities(State& survivor, const State& gone, bool overrides) {
  for (const Activity& activity : gone.activities) {
    const auto own = std::ranges::find(survivor.activities, activity.channel, &Activity::channel);
    if (own == survivor.activities.end()) {
      survivor.activities.push_back(activity);
    } else if (overrides) {
      *own = activity;
    }
  }
}

std::vector<StateId> merge_state(Draft& draft, StateId id, StateId survivor) {
  const State& gone = draft.states[id];
  State& kept = draft.states[survivor];
  const bool upwards = is_within(draft, id, survivor);
  const StateId new_parent = is_within(draft, survivor, id) ? gone.parent : survivor;
  inherit_activities(kept, gone, upwards);
  if (new_parent == survivor && (kept.initial.empty() || kept.initial == std::vector{id})) {
    kept.initial = gone.initial;
  }
  for (State& state : draft.states) {
    if (state.parent == id) state.parent = new_parent;
    std::ranges::replace(state.initial, id, survivor);
  }

  const StateId winner = upwards ? id : survivor;
  std::ranges::stable_partition(
      draft.transitions, [&](const Transition& transition) { return transition.source == winner; });
  for (Transition& transition : draft.transitions) {
    if (transition.source == id) transition.source = survivor;
    std::ranges::replace(transition.targets, id, survivor);
    for (std::string& event : transition.events) {
      if (completed_state(event) == gone.name) event = done_event_of(kept.name);
    }
  }
  for_each_question(draft.states, draft.transitions, draft.variables, [&](Expression& question) {
    if (question.name == gone.name) question.name = kept.name;
  });
  return remove_subtree(draft, id);
}

bool drop_unused_senses(Draft& draft) {
  Names read;
  for_each_expression(draft.states, draft.transitions, draft.variables,
                      [&](const Expression& whole, Origin /*origin*/) {
                        for_each_term(whole, [&](const Expression& term) {
                          if (is_bare_name(term.kind)) read.add(term.name);
                        });
                      });
  return std::erase_if(draft.senses,
                       [&](const Sense& own) { return read.find(own.name) == none; }) > 0;
}

void replace_questions(Draft& draft, StateId id, const Expression& answer) {
  for_each_question(draft.states, draft.transitions, draft.variables, [&](Expression& question) {
    if (question.name == draft.states[id].name) question = answer;
  });
}

bool is_asked_about(const Chart& chart, StateId id) {
  bool asked = false;
  for_each_question(chart.states(), chart.transitions(), chart.variables(),
                    [&](const Expression& question) {
                      asked = asked || question.id == id || chart.contains(id, question.id);
                    });
  return asked;
}

}  // namespace evochart::hsm
