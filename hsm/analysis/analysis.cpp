// What can be told from each state on its own, which stands where there are too many
// configurations to explore.
#include "hsm/analysis/analysis.hpp"

#include <algorithm>

#include "hsm/analysis/exploration.hpp"
#include "hsm/analysis/guard_cases.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/walker.hpp"

namespace evochart::hsm {
namespace {

constexpr std::uint64_t structural_budget = 20'000'000;

// The transition of the state that a trigger fires in the case at hand, or `none`.
TransitionId first_enabled(const Chart& chart, StateId id, Trigger trigger, GuardCases& cases) {
  const State& state = chart.state(id);
  for (TransitionId t = state.first_transition; t < state.end_transition; ++t) {
    const Transition& transition = chart.transition(t);
    cases.spend(1 + transition.event_ids.size());
    if (!is_triggered(chart, transition, trigger)) continue;
    if (!transition.guard || cases.holds(*transition.guard)) return t;
  }
  return none;
}

// A history state may stand for states inside the source, wherever it lies itself.
bool surely_exits_source(const Chart& chart, const Transition& transition) {
  return std::ranges::any_of(transition.targets, [&](StateId target) {
    return transition.kind == TransitionKind::external ||
           (!chart.contains(transition.source, target) && !chart.state(target).is_history());
  });
}

// One of the timer's transitions if its state is left whenever it is due, else `none`.
TransitionId sure_exit(const Chart& chart, TimerId timer, GuardCases& cases) {
  TransitionId taken = none;
  const bool may_stay = cases.any(nullptr, [&] {
    taken = first_enabled(chart, chart.index().timers[timer].state, {Trigger::Kind::timer, timer},
                          cases);
    return taken == none || !surely_exits_source(chart, chart.transition(taken));
  });
  return may_stay ? none : taken;
}

// A state is entered no earlier than its ancestors, so their timers bound its stay as its own do.
// Of timers due together the deepest fires first, so only a shorter one outruns.
std::vector<TransitionId> find_outrun_timers(const Chart& chart, GuardCases& cases) {
  const std::vector<Timer>& timers = chart.index().timers;
  std::vector<TransitionId> outrun_by(timers.size(), none);
  std::vector<TransitionId> deadline(chart.states().size(), none);
  const auto longest_stay = [&](StateId id) {
    return deadline[id] == none ? max_delay : chart.transition(deadline[id]).after;
  };
  for (StateId id = 0; id < deadline.size(); ++id) {
    const State& state = chart.state(id);
    if (id != root) deadline[id] = deadline[state.parent];
    for (TimerId timer = state.first_timer; timer < state.end_timer; ++timer) {
      if (timers[timer].delay > longest_stay(id)) continue;
      if (const TransitionId exit = sure_exit(chart, timer, cases); exit != none) {
        deadline[id] = exit;
      }
    }
    for (TimerId timer = state.first_timer; timer < state.end_timer; ++timer) {
      if (timers[timer].delay > longest_stay(id)) outrun_by[timer] = deadline[id];
    }
  }
  return outrun_by;
}

PossibleEvents events_sent_anywhere(const Chart& chart, const AnalysisOptions& options) {
  PossibleEvents events(chart, options);
  for_each_action(chart.states(), chart.transitions(),
                  [&](const Action& action) { events.add(action); });
  for (const State& state : chart.states()) {
    if (state.done_event != none) events.add(state.done_event);
  }
  return events;
}

// An earlier transition that hears a descriptor also hears every narrower event, so trying the
// descriptors themselves is enough.
std::optional<DeadTransition> judge_in_source(const Chart& chart, TransitionId id,
                                              GuardCases& cases) {
  const Transition& transition = chart.transition(id);
  if (transition.guard && !cases.any(nullptr, [&] { return cases.holds(*transition.guard); })) {
    return DeadTransition{id, DeadTransition::Reason::false_guard};
  }
  TransitionId rival = none;
  const auto may_win = [&](Trigger trigger) {
    return cases.any(nullptr, [&] {
      if (transition.guard && !cases.holds(*transition.guard)) return false;
      rival = first_enabled(chart, transition.source, trigger, cases);
      return rival == id;
    });
  };
  if (transition.is_eventless() && may_win({})) return std::nullopt;
  if (transition.when && may_win({Trigger::Kind::when})) return std::nullopt;
  if (transition.timer != none && may_win({Trigger::Kind::timer, transition.timer})) {
    return std::nullopt;
  }
  const auto wins_on = [&](EventId event) { return may_win({Trigger::Kind::event, event}); };
  if (std::ranges::any_of(transition.event_ids, wins_on)) return std::nullopt;
  return DeadTransition{id, DeadTransition::Reason::shadowed, rival};
}

Analysis judge_structure(const Chart& chart, const AnalysisOptions& options,
                         std::span<const TransitionId> outrun_by, GuardCases& cases) {
  using enum DeadTransition::Reason;
  const PossibleEvents events = events_sent_anywhere(chart, options);
  std::vector<std::optional<DeadTransition>> verdicts(chart.transitions().size());
  Flags dead(verdicts.size());
  for (TransitionId id = 0; id < verdicts.size(); ++id) {
    const Transition& transition = chart.transition(id);
    if (!transition.events.empty() && !events.reach(transition)) {
      verdicts[id] = {id, never_sent};
    } else if (transition.timer != none && outrun_by[transition.timer] != none) {
      verdicts[id] = {id, outrun, outrun_by[transition.timer]};
    } else {
      verdicts[id] = judge_in_source(chart, id, cases);
    }
    dead[id] = verdicts[id] ? 1 : 0;
  }
  const Flags reached = reachable_states(chart, dead);
  Analysis analysis;
  for (StateId id = 0; id < reached.size(); ++id) {
    if (reached[id] == 0) analysis.unreachable.push_back(id);
  }
  for (TransitionId id = 0; id < verdicts.size(); ++id) {
    std::optional<DeadTransition>& verdict = verdicts[id];
    if (reached[chart.transition(id).source] == 0) verdict = {id, unreachable_source};
    if (verdict) analysis.dead.push_back(*verdict);
  }
  return analysis;
}

}  // namespace

Analysis analyse(const Chart& chart, const AnalysisOptions& options) {
  GuardCases cases(structural_budget);
  const std::vector<TransitionId> outrun_by = find_outrun_timers(chart, cases);
  std::optional<Analysis> analysis = explore(chart, options, outrun_by);
  if (!analysis) {
    analysis = judge_structure(chart, options, outrun_by, cases);
    analysis->work = options.budget;
  }
  analysis->work += cases.spent();
  return std::move(*analysis);
}

}  // namespace evochart::hsm
