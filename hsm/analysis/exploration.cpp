#include "hsm/analysis/exploration.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "hsm/analysis/guard_cases.hpp"
#include "hsm/analysis/work.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/walker.hpp"

namespace evochart::hsm {
namespace {

class Explorer {
 public:
  Explorer(const Chart& chart, const AnalysisOptions& options,
           std::span<const TransitionId> outrun_by)
      : chart_(chart),
        outrun_by_(outrun_by),
        walker_(chart),
        cases_(options.budget),
        events_(chart, options),
        entered_(chart.states().size()),
        records_(chart.transitions().size()) {}

  std::optional<Analysis> run() && {
    note_step(walker_.start());
    // A step may show that the chart sends itself an event, which earlier places must then try.
    for (bool grew = true; grew;) {
      grew = false;
      for (std::size_t next = 0; next != places_.size();) {
        grew = visit(places_[next++]) || grew;
        if (cases_.exhausted()) return std::nullopt;
      }
    }
    return verdict();
  }

 private:
  struct Place {
    Configuration configuration;
    bool visited = false;
    bool may_rest = false;  // whether no eventless transition need fire, so that events are taken
    std::size_t events_tried = 0;
  };
  // What has been seen of one transition.
  struct Record {
    bool fired = false;
    bool guard_held = false;
    TransitionId lost_to = none;
    TransitionId left_by = none;
  };

  // Returns whether there was anything new to try.
  bool visit(Place& place) {
    cases_.spend(1);
    const bool is_new = !place.visited;
    if (is_new) visit_first(place);
    const std::size_t tried = place.events_tried;
    while (place.may_rest && place.events_tried < events_.all().size() && !cases_.exhausted()) {
      offer(place, {Trigger::Kind::event, events_.all()[place.events_tried++]});
    }
    return is_new || place.events_tried > tried;
  }

  void visit_first(Place& place) {
    place.visited = true;
    if (is_finished(chart_, place.configuration)) return;
    for_each_active(place, [&](const Transition& transition, Record& record) {
      if (record.guard_held) return;
      record.guard_held = !transition.guard || cases_.any(&place.configuration, [&] {
        return cases_.holds(*transition.guard);
      });
    });
    place.may_rest = !chart_.index().has_eventless || offer(place, {});
    if (!place.may_rest && !cases_.exhausted()) {
      for_each_active(place, [&](const Transition& /*transition*/, Record& record) {
        if (record.left_by == none) record.left_by = fired_.front();
      });
    }
    for (TimerId id = 0; place.may_rest && id < outrun_by_.size(); ++id) {
      const bool running = place.configuration[chart_.index().timers[id].state] != 0;
      if (running && outrun_by_[id] == none) offer(place, {Trigger::Kind::timer, id});
    }
    if (place.may_rest && chart_.index().has_when) offer(place, {Trigger::Kind::when});
  }

  // Takes every step that the trigger may cause. Returns whether it may also cause none.
  bool offer(const Place& place, Trigger trigger) {
    bool may_ignore = false;
    const Walker::GuardTest holds = [this](const Expression& guard) { return cases_.holds(guard); };
    cases_.any(&place.configuration, [&] {
      cases_.spend(place.configuration.size());
      walker_.set_configuration(place.configuration);
      const bool fires = walker_.select(trigger, holds);
      may_ignore = may_ignore || !fires;
      fired_.clear();
      for (const TransitionId id : walker_.staying()) note_fired(id);
      if (fires) note_step(walker_.take());
      note_losers(place, trigger);
      return false;
    });
    return may_ignore;
  }

  void note_fired(TransitionId id) {
    records_[id].fired = true;
    fired_.push_back(id);
  }

  void note_step(std::span<const Effect> effects) {
    cases_.spend(effects.size() + static_cast<std::uint64_t>(work_to_order(effects)));
    for (const Effect& effect : effects) {
      if (effect.kind == Effect::Kind::entered) entered_[effect.id] = 1;
      if (effect.kind == Effect::Kind::raise) events_.add(effect.id);
      if (effect.kind == Effect::Kind::run) {
        for_each_action(std::span(effect.action, 1),
                        [&](const Action& action) { events_.add(action); });
      }
      if (effect.kind == Effect::Kind::fired) note_fired(effect.id);
    }
    const Configuration& reached = walker_.configuration();
    if (seen_.emplace(reached.begin(), reached.end()).second) places_.push_back({reached});
  }

  void note_losers(const Place& place, Trigger trigger) {
    for_each_active(place, [&](const Transition& transition, Record& record) {
      if (fired_.empty() || record.fired || record.lost_to != none) return;
      if (!record.guard_held || !is_triggered(chart_, transition, trigger)) return;
      if (transition.guard && !cases_.holds(*transition.guard)) return;
      const auto inside = std::ranges::find_if(fired_, [&](TransitionId winner) {
        const StateId source = chart_.transition(winner).source;
        return source == transition.source || chart_.contains(transition.source, source);
      });
      record.lost_to = inside != fired_.end() ? *inside : fired_.front();
    });
  }

  template <typename Visit>
  void for_each_active(const Place& place, const Visit& visit_one) {
    for (StateId id = 0; id < entered_.size();) {
      const State& state = chart_.state(id);
      if (place.configuration[id] == 0) {
        id = state.end;
        continue;
      }
      for (TransitionId t = state.first_transition; t < state.end_transition; ++t) {
        cases_.spend(1 + chart_.transition(t).event_ids.size());
        visit_one(chart_.transition(t), records_[t]);
      }
      ++id;
    }
  }

  // A history state is never active, so it counts as entered once something leads to it.
  void mark_histories(std::span<const StateId> targets) {
    for (const StateId id : targets) {
      if (!chart_.state(id).is_history() || entered_[id] != 0) continue;
      entered_[id] = 1;
      mark_histories(chart_.state(id).initial);
    }
  }

  DeadTransition why_dead(TransitionId id) const {
    using enum DeadTransition::Reason;
    const Transition& transition = chart_.transition(id);
    const Record& record = records_[id];
    if (entered_[transition.source] == 0) return {id, unreachable_source};
    if (is_finished(chart_, places_.front().configuration)) return {id, finished};
    if (!transition.events.empty() && !events_.reach(transition)) return {id, never_sent};
    if (!record.guard_held) return {id, false_guard};
    if (transition.timer != none && outrun_by_[transition.timer] != none) {
      return {id, outrun, outrun_by_[transition.timer]};
    }
    if (record.lost_to != none) return {id, shadowed, record.lost_to};
    return record.left_by != none ? DeadTransition{id, outrun, record.left_by}
                                  : DeadTransition{id, finished};
  }

  Analysis verdict() {
    Analysis analysis{.exhaustive = true, .work = cases_.spent()};
    for (TransitionId id = 0; id < records_.size(); ++id) {
      if (records_[id].fired) {
        mark_histories(chart_.transition(id).targets);
      } else {
        analysis.dead.push_back(why_dead(id));
      }
    }
    for (StateId id = 0; id < entered_.size(); ++id) {
      if (entered_[id] != 0) mark_histories(chart_.state(id).initial);
    }
    for (StateId id = 0; id < entered_.size(); ++id) {
      if (entered_[id] == 0) analysis.unreachable.push_back(id);
    }
    return analysis;
  }

  const Chart& chart_;
  std::span<const TransitionId> outrun_by_;
  Walker walker_;
  GuardCases cases_;
  PossibleEvents events_;
  std::unordered_set<std::string> seen_;
  std::deque<Place> places_;  // which stay where they are while more are found
  Flags entered_;
  std::vector<Record> records_;
  std::vector<TransitionId> fired_;  // in the last step
};

}  // namespace

PossibleEvents::PossibleEvents(Chart chart, const AnalysisOptions& options)
    : chart_(std::move(chart)), added_(chart_.index().events.size()), heard_(added_.size()) {
  if (options.events) {
    for (const std::string& name : *options.events) add(chart_.find_event(name));
  } else {
    for (EventId id = 0; id < added_.size(); ++id) add(id);
  }
}

void PossibleEvents::add(EventId event) {
  if (added_[event] != 0) return;
  added_[event] = 1;
  all_.push_back(event);
  for (; event != any_event; event = chart_.index().broader_event[event]) heard_[event] = 1;
  heard_[any_event] = 1;
  for (const Recogniser& recogniser : chart_.index().recognisers) {
    if (std::ranges::all_of(recogniser.alphabet(), [&](EventId id) { return heard_[id] != 0; })) {
      add(recogniser.completion());
    }
  }
}

void PossibleEvents::add(const Action& action) {
  if (action.kind == Action::Kind::raise || action.kind == Action::Kind::send) add(action.id);
}

bool PossibleEvents::reach(const Transition& transition) const {
  return std::ranges::any_of(transition.event_ids, [&](EventId id) { return heard_[id] != 0; });
}

std::optional<Analysis> explore(const Chart& chart, const AnalysisOptions& options,
                                std::span<const TransitionId> outrun_by) {
  return Explorer(chart, options, outrun_by).run();
}

}  // namespace evochart::hsm
