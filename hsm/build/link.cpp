#include "hsm/build/link.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "hsm/build/done_events.hpp"
#include "hsm/build/numbers.hpp"
#include "hsm/build/structure.hpp"
#include "hsm/build/terms.hpp"

namespace evochart::hsm {
namespace {

// Members that a part's kind does not use would make charts unequal that no format tells apart.
void clear_unused(Action& action) {
  using enum Action::Kind;
  if (action.kind != send) {
    action.delay = 0;
    action.written_delay.reset();
  }
  if (action.kind != send && action.kind != log) action.text.clear();
  if (action.kind == branch) {
    action.name.clear();
  } else {
    action.then_actions.clear();
    action.else_actions.clear();
  }
}

void clear_unused(Expression& expression) {
  using enum Expression::Kind;
  if (!is_bare_name(expression.kind) && expression.kind != in_state) expression.name.clear();
  if (expression.kind != fraction) expression.real = 0;
  if (expression.kind == integer) return;
  expression.value = expression.kind == boolean && expression.value != 0 ? 1 : 0;
}

class Linker {
 public:
  explicit Linker(Draft& draft) : draft_(draft) {}

  Index run() && {
    index_.events.add("*");
    index_.channels.add("");
    declare_names();
    for (StateId id = 0; id < draft_.states.size(); ++id) link_state(id);
    link_sequences();
    relate_events();
    order_timers();
    return std::move(index_);
  }

 private:
  void require_name(std::string_view name, std::string_view what, Origin origin) const {
    if (name.empty()) refuse(draft_, origin, fmt::format("{} needs a name", what));
  }

  std::uint32_t add_name(Names& names, std::string_view name, Origin origin) const {
    const std::uint32_t id = names.add(name);
    if (id < max_names) return id;
    refuse(draft_, origin, fmt::format("a chart may have at most {} names of one kind", max_names));
  }

  void refuse_clash(const Names& names, const std::string& name, std::string_view what,
                    Origin origin) const {
    if (names.find(name) == none) return;
    refuse(draft_, origin, fmt::format("there is already {} named '{}'; rename one", what, name));
  }

  void declare(Names& names, const std::string& name, std::string_view what, Origin origin) {
    require_name(name, what, origin);
    const std::uint32_t fresh = names.size();
    if (add_name(names, name, origin) != fresh) refuse_clash(names, name, what, origin);
  }

  void require_whole(const std::string& variable, const Expression& value, Origin origin) const {
    if (!value.in_doubles) return;
    refuse(draft_, origin,
           fmt::format("the variable '{}' holds whole numbers, so it cannot be given a sense or a "
                       "fraction; compare those in a guard instead",
                       variable));
  }

  void declare_names() {
    for (const State& state : draft_.states) {
      declare(index_.states, state.name, "a state", state.origin);
    }
    for (const Variable& variable : draft_.variables) {
      declare(index_.variables, variable.name, "a variable", variable.origin);
    }
    for (const Sense& sense : draft_.senses) {
      declare(index_.senses, sense.name, "a sense", sense.origin);
      refuse_clash(index_.variables, sense.name, "a variable", sense.origin);
    }
    for (const NamedNumber& number : draft_.numbers) {
      declare(index_.numbers, number.name, "a number", number.origin);
      refuse_clash(index_.variables, number.name, "a variable", number.origin);
      refuse_clash(index_.senses, number.name, "a sense", number.origin);
    }
    check_numbers(draft_);
    for (Variable& variable : draft_.variables) {
      if (!variable.initial) continue;
      link_expression(*variable.initial, variable.origin);
      require_whole(variable.name, *variable.initial, variable.origin);
    }
    index_.configuration_size = index_.states.size();
  }

  void link_state(StateId id) {
    State& state = draft_.states[id];
    link_actions(state.entry, state.origin);
    link_actions(state.exit, state.origin);
    link_actions(state.initial_actions, state.origin);
    for (Activity& activity : state.activities) link_activity(activity);
    state.memory = 0;
    if (state.is_history()) {
      state.memory = index_.configuration_size;
      index_.configuration_size += draft_.states[state.parent].end - state.parent;
    }
    state.first_timer = state.end_timer = static_cast<TimerId>(index_.timers.size());
    for (TransitionId t = state.first_transition; t < state.end_transition; ++t) {
      link_transition(draft_.transitions[t]);
    }
  }

  void link_activity(Activity& activity) {
    require_name(activity.name, "an activity", activity.origin);
    activity.channel_id = add_name(index_.channels, activity.channel, activity.origin);
    activity.id = add_name(index_.activities, activity.name, activity.origin);
    if (activity.id == index_.channel_of.size()) index_.channel_of.push_back(activity.channel_id);
    if (index_.channel_of[activity.id] != activity.channel_id) {
      refuse(draft_, activity.origin,
             fmt::format("the activity '{}' is on two channels; name the same one each time",
                         activity.name));
    }
    if (activity.arguments.size() > max_arguments) {
      refuse(draft_, activity.origin,
             fmt::format("an activity may have at most {} arguments", max_arguments));
    }
    Names given;
    for (Argument& argument : activity.arguments) {
      declare(given, argument.name, "an argument", activity.origin);
      link_constant(draft_, index_, argument.constant, activity.origin);
      index_.has_arguments = true;
    }
  }

  void link_transition(Transition& transition) {
    transition.event_ids.clear();
    for (const std::string& event : transition.events) {
      require_name(event, "an event", transition.origin);
      transition.event_ids.push_back(
          add_name(index_.events, without_wildcard(event), transition.origin));
    }
    const bool timed = transition.after > 0 || transition.written_delay;
    transition.timer = timed ? timer_for(transition) : none;
    if (transition.when && (timed || !transition.events.empty() || !transition.guard)) {
      refuse(draft_, transition.origin, "'when' takes a condition, and no event or timer");
    }
    index_.has_when |= transition.when;
    if (transition.guard) link_expression(*transition.guard, transition.origin);
    link_actions(transition.actions, transition.origin);
    index_.has_eventless |= transition.is_eventless();
  }

  TimerId timer_for(Transition& transition) {
    if (!transition.events.empty()) {
      refuse(draft_, transition.origin, "a transition takes events or a timer, not both");
    }
    link_delay(draft_, index_, transition.written_delay, transition.after, transition.origin);
    if (transition.after == 0) refuse(draft_, transition.origin, "a timer needs at least 1 tick");
    State& state = draft_.states[transition.source];
    for (TimerId id = state.first_timer; id < state.end_timer; ++id) {
      if (index_.timers[id].delay == transition.after) return id;
    }
    index_.timers.push_back({transition.source, transition.after});
    return state.end_timer++;
  }

  void link_actions(std::vector<Action>& actions, Origin around, std::uint32_t depth = 0) {
    if (depth > max_depth) {
      refuse(draft_, around, fmt::format("branches may nest at most {} deep", max_depth));
    }
    for (Action& action : actions) {
      const Origin origin = action.origin.line > 0 ? action.origin : around;
      link_action(action, origin);
      if (action.kind != Action::Kind::branch) continue;
      link_actions(action.then_actions, origin, depth + 1);
      link_actions(action.else_actions, origin, depth + 1);
    }
  }

  void link_action(Action& action, Origin origin) {
    using enum Action::Kind;
    clear_unused(action);
    if (action.kind != branch && action.kind != log) require_name(action.name, "an action", origin);
    if (action.value.has_value() != (action.kind == assign || action.kind == branch)) {
      refuse(draft_, origin, "assignments and branches take a value, and other actions none");
    }
    if (action.value) index_.actions_ask_states |= link_expression(*action.value, origin);
    if (action.kind == assign) require_whole(action.name, *action.value, origin);
    if (action.kind == send) link_delay(draft_, index_, action.written_delay, action.delay, origin);
    action.id = action.label = none;
    if (action.kind == call) action.id = add_name(index_.actions, action.name, origin);
    if (action.kind == raise || action.kind == send) {
      action.id = add_name(index_.events, action.name, origin);
    }
    if (action.kind == send && !action.text.empty()) {
      action.label = add_name(index_.labels, action.text, origin);
    }
    if (action.kind == cancel) action.label = add_name(index_.labels, action.name, origin);
    if (action.kind != assign) return;
    if (index_.senses.find(action.name) != none || index_.numbers.find(action.name) != none) {
      refuse(draft_, origin,
             fmt::format("'{}' is not a variable, so the chart cannot change it", action.name));
    }
    action.id = find(index_.variables, action.name, "variable", origin);
  }

  // Returns whether the expression asks In(state).
  bool link_expression(Expression& expression, Origin origin) {
    const bool asks_states = link_term(expression, origin, 0);
    mark_doubles(expression);
    return asks_states;
  }

  bool link_term(Expression& expression, Origin origin, std::uint32_t depth) {
    using enum Expression::Kind;
    if (depth > max_depth) {
      refuse(draft_, origin, fmt::format("expressions may nest at most {} deep", max_depth));
    }
    if (expression.operands.size() != operand_count(expression.kind)) {
      refuse(draft_, origin, "an operator has the wrong number of operands");
    }
    clear_unused(expression);
    expression.id = none;
    if (expression.kind == in_state) {
      expression.id = find(index_.states, expression.name, "state", origin);
    } else if (is_bare_name(expression.kind)) {
      link_name(expression, origin);
    } else if (!std::isfinite(expression.real)) {
      refuse(draft_, origin, "a fraction must be finite");
    }
    bool asks_states = expression.kind == in_state;
    for (Expression& operand : expression.operands) {
      asks_states |= link_term(operand, origin, depth + 1);
    }
    return asks_states;
  }

  void link_name(Expression& term, Origin origin) {
    const auto is_among = [&](const Names& names, Expression::Kind kind) {
      term.id = names.find(term.name);
      term.kind = kind;
      return term.id != none;
    };
    require_name(term.name, "a guard", origin);
    if (is_among(index_.variables, Expression::Kind::variable)) return;
    if (is_among(index_.senses, Expression::Kind::sense)) return;
    if (is_among(index_.numbers, Expression::Kind::number)) {
      term.real = draft_.numbers[term.id].value;
      if (is_whole(term.real)) term.value = static_cast<std::int64_t>(term.real);
      return;
    }
    term.kind = Expression::Kind::guard;
    term.id = add_name(index_.guards, term.name, origin);
  }

  std::uint32_t find(const Names& names, const std::string& name, std::string_view what,
                     Origin origin) const {
    const std::uint32_t id = names.find(name);
    if (id != none) return id;
    refuse(draft_, origin,
           fmt::format("unknown {} '{}'{}", what, name, suggestion(name, names.all())));
  }

  void link_sequences() {
    Names names;
    for (const Sequence& sequence : draft_.sequences) {
      declare(names, sequence.name, "a sequence", sequence.origin);
      if (names.size() > max_sequences || sequence.events.empty() ||
          sequence.events.size() > max_sequences) {
        refuse(
            draft_, sequence.origin,
            fmt::format("a chart may have {0} sequences, each of 1 to {0} events", max_sequences));
      }
    }
    for (const Sequence& sequence : draft_.sequences) {
      std::vector<EventId> events;
      for (const std::string& event : sequence.events) {
        check_sequence_event(sequence, event);
        events.push_back(add_name(index_.events, event, sequence.origin));
      }
      index_.recognisers.emplace_back(add_name(index_.events, sequence.name, sequence.origin),
                                      events);
    }
  }

  // A sequence that heard sequences could complete itself for ever.
  void check_sequence_event(const Sequence& sequence, const std::string& event) const {
    const auto is_heard = [&](const Sequence& other) {
      return other.name == event || other.name.starts_with(event + ".");
    };
    if (event == "*" || without_wildcard(event) != event ||
        std::ranges::any_of(draft_.sequences, is_heard)) {
      refuse(draft_, sequence.origin,
             fmt::format("the sequence '{}' cannot hold '{}': name plain events, not wildcards or "
                         "sequences",
                         sequence.name, event));
    }
  }

  void relate_events() {
    for (const std::string_view name : index_.events.all()) {
      const std::size_t dot = name.rfind('.');
      index_.broader_event.push_back(dot == std::string_view::npos
                                         ? any_event
                                         : longest_prefix(index_.events, name.substr(0, dot)));
    }
    for (State& state : draft_.states) state.done_event = none;
    const auto can_complete = [&](State& state) {
      state.done_event = longest_prefix(index_.events, done_event_of(state.name));
    };
    for (const State& state : draft_.states) {
      if (state.kind != StateKind::final || state.parent == root) continue;
      State& parent = draft_.states[state.parent];
      can_complete(parent);
      State& grandparent = draft_.states[parent.parent];
      if (grandparent.kind == StateKind::parallel) can_complete(grandparent);
    }
  }

  void order_timers() {
    index_.timer_order.resize(index_.timers.size());
    std::iota(index_.timer_order.begin(), index_.timer_order.end(), TimerId{0});
    std::ranges::stable_sort(index_.timer_order, std::greater{}, [&](TimerId id) {
      return draft_.states[index_.timers[id].state].depth;
    });
  }

  Draft& draft_;
  Index index_;
};

}  // namespace

Index link(Draft& draft) { return Linker(draft).run(); }

std::string_view without_wildcard(std::string_view descriptor) {
  if (descriptor.ends_with(".*")) descriptor.remove_suffix(1);
  if (descriptor.ends_with('.')) descriptor.remove_suffix(1);
  return descriptor.empty() ? "*" : descriptor;
}

EventId longest_prefix(const Names& events, std::string_view name) {
  while (true) {
    if (const EventId id = events.find(name); id != none) return id;
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) return any_event;
    name = name.substr(0, dot);
  }
}

}  // namespace evochart::hsm
