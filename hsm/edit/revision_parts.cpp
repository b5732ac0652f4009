// The revisions that leave the tree of states as it is.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "hsm/build/done_events.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/edit/naming.hpp"
#include "hsm/edit/revision.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/lines.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::hsm {

StateId require_state(const Chart& chart, const std::string& name) {
  const StateId id = chart.find_state(name);
  if (id != none) return id;
  throw InputError(fmt::format("there is no state named '{}'{}", name,
                               suggestion(name, chart.index().states.all())));
}

namespace revise {
namespace {

std::vector<Action> typed_actions(const std::string& text, std::string_view what) {
  std::vector<Action> actions;
  try {
    if (!is_blank_line(text)) read_actions(text, {}, actions);
  } catch (const InputError& error) {
    throw InputError(fmt::format("in the {}: {}", what, error.message()));
  }
  return actions;
}

std::optional<Expression> typed_guard(const std::string& text) {
  if (is_blank_line(text)) return std::nullopt;
  try {
    return read_expression(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("in the guard: {}", error.message()));
  }
}

// Has `read` take all of the text.
template <typename Value>
Value typed_number(const std::string& text, Value (*read)(Scanner&), std::string_view what) {
  try {
    return scan_all(text, {}, read);
  } catch (const InputError& error) {
    throw InputError(fmt::format("in the {}: {}", what, error.message()));
  }
}

// Wherever the chart raises or hears it.
void rename_event(Draft& draft, const std::string& was, const std::string& is) {
  for_each_action(draft.states, draft.transitions, [&](Action& action) {
    const bool names_event =
        action.kind == Action::Kind::raise || action.kind == Action::Kind::send;
    if (names_event && action.name == was) action.name = is;
  });
  for (Transition& transition : draft.transitions) {
    for (const char* ending : {"", ".", ".*"}) {
      std::ranges::replace(transition.events, was + ending, is + ending);
    }
  }
  for (Sequence& sequence : draft.sequences) std::ranges::replace(sequence.events, was, is);
}

const Transition& require_transition(const Chart& chart, TransitionId id) {
  if (id >= chart.transitions().size()) throw InputError("the chart has no such transition");
  return chart.transition(id);
}

void change_trigger(Transition& transition, const TransitionChange& change) {
  const Delay delay = change.delay ? typed_number(*change.delay, read_delay, "delay")
                                   : Delay{change.after.value_or(0)};
  if (change.delay && delay.ticks == 0) throw InputError("a timer needs at least 1 tick");
  const bool gets_events = change.events && !change.events->empty();
  const bool gets_timer = delay.ticks > 0;
  const bool gets_when = change.when.value_or(false);
  if (gets_events && gets_timer) {
    throw InputError("a transition waits for events or for a timer, not for both");
  }
  if (gets_when && (gets_events || gets_timer)) {
    throw InputError("a `when` rule waits for no event and no timer");
  }
  const bool replaced = gets_events || gets_timer || gets_when;
  if (change.events || replaced) {
    transition.events = change.events.value_or(std::vector<std::string>{});
  }
  if (change.after || replaced) {
    transition.after = delay.ticks;
    transition.written_delay = delay.written;
  }
  if (change.when || replaced) transition.when = gets_when;
}

void apply_change(Transition& transition, const TransitionChange& change) {
  change_trigger(transition, change);
  if (change.source) transition.source = *change.source;
  if (change.targets) transition.targets = *change.targets;
  if (change.guard) transition.guard = typed_guard(*change.guard);
  if (change.actions) transition.actions = typed_actions(*change.actions, "actions");
  if (change.kind) transition.kind = *change.kind;
  if (transition.when && !transition.guard) throw InputError("a `when` rule needs a condition");
}

// Returns its id. The draft's transitions are in order of source, and stay so.
TransitionId give_a_turn(Draft& draft, Transition transition) {
  const auto own =
      std::ranges::equal_range(draft.transitions, transition.source, {}, &Transition::source);
  const auto place = std::ranges::find_if(own, [&](const Transition& other) {
    const bool share_event =
        std::ranges::find_first_of(other.events, transition.events) != other.events.end();
    const bool same_delay = transition.written_delay
                                ? write_delay(other.after, other.written_delay) ==
                                      write_constant(*transition.written_delay)
                                : other.after == transition.after;
    const bool share_timer =
        other.events.empty() && transition.events.empty() && !transition.when && same_delay;
    return transition.guard && !other.guard && (share_event || share_timer);
  });
  const auto id = static_cast<TransitionId>(place - draft.transitions.begin());
  draft.transitions.insert(place, std::move(transition));
  return id;
}

std::string transition_in_words(const Chart& chart, TransitionId id) {
  const Transition& transition = chart.transition(id);
  return fmt::format("`{}` in {}", write_transition(chart, transition),
                     chart.state(transition.source).name);
}

Revision about_transition(Draft draft, TransitionId id, std::string_view verb,
                          std::string_view ending = {}) {
  const Chart chart(std::move(draft));
  return {chart, fmt::format("{} {}{}", verb, transition_in_words(chart, id), ending), {}, id};
}

}  // namespace

Revision set_default(const Chart& chart, StateId id) {
  const State& state = chart.state(id);
  if (id == root) throw InputError(fmt::format("'{}' is the root, and always active", state.name));
  const State& parent = chart.state(state.parent);
  if (parent.kind == StateKind::parallel) {
    throw InputError(fmt::format("'{}' is parallel: it enters all its regions, and has no default",
                                 parent.name));
  }
  Draft draft = chart.draft();
  draft.states[state.parent].initial = {id};
  // A default further up that reaches past the parent would overrule this one.
  for (StateId above = parent.parent; above != none; above = chart.state(above).parent) {
    std::vector<StateId>& targets = draft.states[above].initial;
    const auto overrules = [&](StateId target) {
      return chart.contains(state.parent, target) && target != id && !chart.contains(id, target);
    };
    if (std::erase_if(targets, overrules) > 0) targets.push_back(state.parent);
  }
  return {Chart(std::move(draft)),
          fmt::format("made {} the default of {}", state.name, parent.name),
          {state.name}};
}

Revision rename(const Chart& chart, StateId id, const std::string& name) {
  if (is_blank_line(name)) throw InputError("a state needs a name");
  if (const StateId other = chart.find_state(name); other != none && other != id) {
    throw InputError(fmt::format("there is already a state named '{}'", name));
  }
  const std::string& old = chart.state(id).name;
  Draft draft = chart.draft();
  rename_state(draft, id, name);
  rename_event(draft, done_event_of(old), done_event_of(name));
  return {Chart(std::move(draft)), fmt::format("renamed {} to {}", old, name), {name}};
}

Revision set_actions(const Chart& chart, StateId id, const std::optional<std::string>& entry,
                     const std::optional<std::string>& exit) {
  Draft draft = chart.draft();
  if (entry) draft.states[id].entry = typed_actions(*entry, "entry actions");
  if (exit) draft.states[id].exit = typed_actions(*exit, "exit actions");
  const std::string& name = chart.state(id).name;
  return {Chart(std::move(draft)), fmt::format("set the actions of {}", name), {name}};
}

Revision set_argument(const Chart& chart, StateId id, const std::string& activity,
                      const std::string& argument, const std::string& value) {
  Draft draft = chart.draft();
  const std::string& name = chart.state(id).name;
  std::vector<Activity>& own = draft.states[id].activities;
  const auto doing = std::ranges::find(own, activity, &Activity::name);
  if (doing == own.end()) throw InputError(fmt::format("'{}' does not do '{}'", name, activity));
  std::vector<Argument>& given = doing->arguments;
  auto place = std::ranges::find(given, argument, &Argument::name);
  if (place != given.end()) place = given.erase(place);
  if (!is_blank_line(value)) {
    given.insert(place, Argument{argument, typed_number(value, read_constant, "argument")});
  }
  std::string summary = fmt::format("made {} do `{}`", name, write_activity(*doing));
  return {Chart(std::move(draft)), std::move(summary), {name}};
}

Revision connect(const Chart& chart, const TransitionChange& parts) {
  Transition transition;
  apply_change(transition, parts);
  Draft draft = chart.draft();
  // A history state has one arrow, which is its default.
  if (State& source = draft.states[transition.source]; source.is_history()) {
    if (!transition.is_eventless() || transition.guard || transition.targets.empty()) {
      throw InputError(
          fmt::format("'{}' is a history state: its one arrow leads to its default, with no event, "
                      "timer or guard",
                      source.name));
    }
    source.initial = transition.targets;
    if (parts.actions) source.initial_actions = transition.actions;
    const std::string name = source.name;
    return {Chart(std::move(draft)),
            fmt::format("made {} the default of {}", chart.state(transition.targets[0]).name, name),
            {name}};
  }
  const TransitionId id = give_a_turn(draft, std::move(transition));
  return about_transition(std::move(draft), id, "added");
}

Revision change_transition(const Chart& chart, TransitionId id, const TransitionChange& change) {
  Transition transition = require_transition(chart, id);
  apply_change(transition, change);
  Draft draft = chart.draft();
  if (transition.source == chart.transition(id).source) {
    draft.transitions[id] = std::move(transition);
  } else {
    draft.transitions.erase(draft.transitions.begin() + id);
    id = give_a_turn(draft, std::move(transition));
  }
  return about_transition(std::move(draft), id, "changed a transition to");
}

Revision reorder(const Chart& chart, TransitionId id, bool earlier) {
  const State& source = chart.state(require_transition(chart, id).source);
  if (id == (earlier ? source.first_transition : source.end_transition - 1)) {
    throw InputError(fmt::format("{} is already tried {}", transition_in_words(chart, id),
                                 earlier ? "first" : "last"));
  }
  const TransitionId place = earlier ? id - 1 : id + 1;
  Draft draft = chart.draft();
  std::swap(draft.transitions[id], draft.transitions[place]);
  return about_transition(std::move(draft), place, "moved", earlier ? " earlier" : " later");
}

Revision remove_transition(const Chart& chart, TransitionId id) {
  require_transition(chart, id);
  Draft draft = chart.draft();
  draft.transitions.erase(draft.transitions.begin() + id);
  return {Chart(std::move(draft)), "deleted " + transition_in_words(chart, id)};
}

}  // namespace revise
}  // namespace evochart::hsm
