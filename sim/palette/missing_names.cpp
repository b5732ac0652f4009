#include "sim/palette/missing_names.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "hsm/build/done_events.hpp"
#include "hsm/build/terms.hpp"
#include "sim/palette/faults.hpp"
#include "sim/palette/names.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::sim {
namespace {

class NameCheck {
 public:
  NameCheck(const Palette& palette, const hsm::Chart& chart)
      : palette_(palette),
        chart_(chart),
        events_(world_events(palette)),
        guards_(names_of(palette.guards)),
        senses_(names_of(palette.senses)),
        actions_(names_of(palette.actions)) {}

  std::vector<InputError> run() && {
    for (const hsm::Sense& sense : chart_.senses()) {
      if (std::ranges::count(senses_, sense.name) > 0) continue;
      report_unknown("sense", sense.name, senses_, sense.origin);
    }
    if (const std::optional<hsm::Origin>& first = chart_.index().first_seconds;
        first && chart_.tick().seconds == 0 && palette_.tick_seconds == 0) {
      report(*first,
             "a delay in seconds needs a tick length, and this world gives none; add a line such "
             "as '- tick 0.1s' under the root");
    }
    for (const hsm::Variable& variable : chart_.variables()) {
      if (palette_.states_only) report_barred("variables", variable.origin);
      if (variable.initial) check(*variable.initial, variable.origin);
    }
    for (const hsm::State& state : chart_.states()) {
      check(state.entry, state.origin);
      check(state.exit, state.origin);
      check(state.initial_actions, state.origin);
      check_activities(state);
    }
    for (const hsm::Transition& transition : chart_.transitions()) {
      if (palette_.states_only && transition.after > 0) report_barred("timers", transition.origin);
      if (transition.guard) check(*transition.guard, transition.origin);
      check(transition.actions, transition.origin);
    }
    // Only now are all the events known that the chart sends itself.
    for (const hsm::Sequence& sequence : chart_.sequences()) {
      for (const std::string& event : sequence.events) {
        check_event(chart_.find_event(event), sequence.origin);
      }
    }
    // Sequences come last, as none may hear another.
    for (const hsm::Sequence& sequence : palette_.sequences) add_event(sequence.name);
    for (const hsm::Sequence& sequence : chart_.sequences()) add_event(sequence.name);
    for (const hsm::Transition& transition : chart_.transitions()) {
      for (const hsm::EventId event : transition.event_ids) check_event(event, transition.origin);
    }
    std::ranges::stable_sort(errors_, {}, [](const InputError& e) { return e.where().line; });
    return std::move(errors_);
  }

 private:
  void add_event(const std::string& name) {
    if (std::ranges::count(events_, name) == 0) events_.push_back(name);
  }

  void report(hsm::Origin origin, std::string message) {
    errors_.emplace_back(chart_.locate(origin), std::move(message));
  }

  void report_barred(std::string_view what, hsm::Origin origin) {
    report(origin, fmt::format("this world allows no {}; count with states instead", what));
  }

  void report_unknown(std::string_view what, const std::string& name,
                      const std::vector<std::string>& known, hsm::Origin origin) {
    const std::string hint =
        known.empty() ? "; this world has none, so remove it" : suggestion(name, known);
    report(origin, fmt::format("unknown {} '{}'{}", what, name, hint));
  }

  // `as_number` tells whether the term is added, multiplied or compared for size.
  void check(const hsm::Expression& term, hsm::Origin origin, bool as_number = false) {
    if (term.kind == hsm::Expression::Kind::guard && std::ranges::count(senses_, term.name) == 0) {
      if (std::ranges::count(guards_, term.name) == 0) {
        report_unknown_name(term.name, origin, as_number || term.in_doubles);
      } else if (term.in_doubles) {
        report(origin, fmt::format("the guard '{}' is true or false, so it cannot be used with a "
                                   "sense or a fraction; join conditions with &&",
                                   term.name));
      }
    }
    for (const hsm::Expression& operand : term.operands) {
      check(operand, origin, hsm::is_arithmetic(term.kind) || hsm::is_ordering(term.kind));
    }
  }

  void report_unknown_name(const std::string& name, hsm::Origin origin, bool as_number) {
    std::vector<std::string> numbers = senses_;
    // A suggestion looks at every name, so only the first few errors draw on the chart's own.
    constexpr std::size_t most_suggestions = 20;
    if (errors_.size() < most_suggestions) {
      for (const hsm::NamedNumber& number : chart_.numbers()) numbers.push_back(number.name);
    }
    if (closest(name, guards_) == nullptr && (as_number || closest(name, numbers) != nullptr)) {
      return report_unknown("sense", name, numbers, origin);
    }
    report_unknown("guard", name, guards_, origin);
  }

  void check_arguments(const hsm::Activity& activity, const Activity& offered, hsm::Origin origin) {
    for (const auto& [name, constant] : activity.arguments) {
      const auto declared = std::ranges::find(offered.arguments, name, &Argument::name);
      if (declared == offered.arguments.end()) {
        report(origin, fmt::format("the activity '{}' has no argument '{}'{}", activity.name, name,
                                   suggestion(name, names_of(offered.arguments))));
      } else if (!accepts(*declared, constant.value)) {
        report(origin,
               fmt::format("the argument '{}' of '{}' is {}, but must be {}in the range {}..{}",
                           name, activity.name, constant.value,
                           declared->whole ? "whole, and " : "", declared->low, declared->high));
      }
    }
  }

  void check(const std::vector<hsm::Action>& actions, hsm::Origin around) {
    using Kind = hsm::Action::Kind;
    for (const hsm::Action& action : actions) {
      const hsm::Origin origin = action.origin.line > 0 ? action.origin : around;
      if (action.kind == Kind::call && std::ranges::count(actions_, action.name) == 0) {
        report_unknown("action", action.name, actions_, origin);
      }
      if (action.kind == Kind::raise || action.kind == Kind::send) add_event(action.name);
      if (palette_.states_only && action.delay > 0) report_barred("delayed sends", origin);
      if (action.value) check(*action.value, origin);
      check(action.then_actions, origin);
      check(action.else_actions, origin);
    }
  }

  void check_event(hsm::EventId id, hsm::Origin origin) {
    const std::string& name = chart_.index().events[id];
    const auto heard = [&](const std::string& event) { return hears(name, event); };
    if (id == hsm::any_event || std::ranges::any_of(events_, heard) ||
        hears(name, hsm::done_prefix))
      return;
    if (name == "when") {
      return report(origin,
                    "unknown event 'when'; for a rule, write its condition without brackets");
    }
    if (!name.starts_with(hsm::done_prefix)) return report_unknown("event", name, events_, origin);
    const std::string state(hsm::completed_state(name));
    const auto states = chart_.index().states.all();
    if (std::ranges::none_of(states, [&](const std::string& s) { return hears(state, s); })) {
      report(origin, fmt::format("unknown state '{}' in the event '{}'{}", state, name,
                                 suggestion(state, states)));
    }
  }

  void check_activities(const hsm::State& state) {
    std::vector<const hsm::Activity*> taken(palette_.channels.size());
    for (const hsm::Activity& activity : state.activities) {
      const hsm::Origin origin = activity.origin.line > 0 ? activity.origin : state.origin;
      const std::optional<ActivityPlace> place = find_activity(palette_, activity.name);
      if (!place) {
        report_unknown("activity", activity.name, activity_names(palette_), origin);
        continue;
      }
      const Channel& channel = palette_.channels[place->channel];
      check_arguments(activity, channel.activities[place->activity], origin);
      const std::string& name = channel.name;
      if (!activity.channel.empty() && activity.channel != name) {
        report(origin, fmt::format("the activity '{}' is on the channel '{}', not '{}'",
                                   activity.name, name, activity.channel));
      } else if (const hsm::Activity* rival = std::exchange(taken[place->channel], &activity)) {
        report(origin, fmt::format("'{}' does both '{}' and '{}', but the channel '{}' runs one "
                                   "activity at a time; remove one",
                                   state.name, rival->name, activity.name, name));
      }
    }
  }

  const Palette& palette_;
  const hsm::Chart& chart_;
  std::vector<std::string> events_;
  std::vector<std::string> guards_;
  std::vector<std::string> senses_;
  std::vector<std::string> actions_;
  std::vector<InputError> errors_;
};

}  // namespace

std::vector<InputError> missing_names(const Palette& palette, const hsm::Chart& chart) {
  return NameCheck(palette, chart).run();
}

}  // namespace evochart::sim
