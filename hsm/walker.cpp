#include "hsm/walker.hpp"

#include <algorithm>

#include "hsm/analysis/domains.hpp"

namespace evochart::hsm {
namespace {

// Visits the active states below `outer` in document order; below `none`, all of them.
template <typename Visit>
void for_each_active(const Chart& chart, const Configuration& configuration, StateId outer,
                     Visit visit) {
  const StateId end = chart.state(outer == none ? root : outer).end;
  for (StateId id = outer == none ? root : outer + 1; id < end;) {
    if (configuration[id] != 0) {
      visit(id++);
    } else {
      id = chart.state(id).end;
    }
  }
}

// Visits the targets, with what a history state remembers, or else its default, in its place.
// `unvisited` is told of each history state that had nothing to remember.
template <typename Visit, typename Unvisited>
void for_each_target(const Chart& chart, const Configuration& configuration,
                     std::span<const StateId> targets, const Visit& visit,
                     const Unvisited& unvisited) {
  for (const StateId target : targets) {
    const State& state = chart.state(target);
    if (!state.is_history()) {
      visit(target);
    } else if (configuration[state.memory] == 0) {
      unvisited(target);
      for_each_target(chart, configuration, state.initial, visit, unvisited);
    } else {
      for (StateId id = state.parent + 1; id < chart.state(state.parent).end; ++id) {
        if (configuration[state.memory + id - state.parent] != 0) visit(id);
      }
    }
  }
}

StateId transition_domain(const Chart& chart, const Configuration& configuration,
                          const Transition& transition) {
  const auto holds = [&](StateId id) {
    bool all = true;
    const auto check = [&](StateId target) { all = all && chart.contains(id, target); };
    for_each_target(chart, configuration, transition.targets, check, [](StateId) {});
    return all;
  };
  return find_domain(
      chart, transition, [&](StateId id) { return configuration[id] != 0; }, holds);
}

bool has_arrived(const Chart& chart, const Configuration& configuration, const Transition& rule) {
  return !rule.targets.empty() && std::ranges::all_of(rule.targets, [&](StateId target) {
    const State& state = chart.state(target);
    return configuration[state.is_history() ? state.parent : target] != 0;
  });
}

}  // namespace

bool is_finished(const Chart& chart, const Configuration& configuration) {
  for (StateId id = root + 1; id < chart.state(root).end; id = chart.state(id).end) {
    if (configuration[id] != 0) return chart.state(id).kind == StateKind::final;
  }
  return false;
}

const Activity* find_activity(const Chart& chart, const Configuration& configuration,
                              ChannelId channel) {
  const State* owner = nullptr;
  const Activity* running = nullptr;
  for_each_active(chart, configuration, none, [&](StateId id) {
    const State& state = chart.state(id);
    if (owner != nullptr && state.depth <= owner->depth) return;
    const auto found = std::ranges::find(state.activities, channel, &Activity::channel_id);
    if (found == state.activities.end()) return;
    owner = &state;
    running = &*found;
  });
  return running;
}

void find_activities(const Chart& chart, const Configuration& configuration,
                     std::span<ActivityId> by_channel) {
  for (ChannelId channel = 0; channel < by_channel.size(); ++channel) {
    const Activity* running = find_activity(chart, configuration, channel);
    by_channel[channel] = running != nullptr ? running->id : none;
  }
}

bool is_triggered(const Chart& chart, const Transition& transition, Trigger trigger) {
  if (trigger.kind == Trigger::Kind::eventless) return transition.is_eventless();
  if (trigger.kind == Trigger::Kind::timer) return transition.timer == trigger.id;
  if (trigger.kind == Trigger::Kind::when) return transition.when;
  return std::ranges::any_of(transition.event_ids,
                             [&](EventId heard) { return chart.matches(heard, trigger.id); });
}

Walker::Walker(Chart chart)
    : chart_(std::move(chart)), configuration_(chart_.index().configuration_size) {}

std::span<const Effect> Walker::start() {
  effects_.clear();
  plan_descendants(root);
  enter_states();
  return effects_;
}

bool Walker::select(Trigger trigger, const GuardTest& holds) {
  chosen_.clear();
  offered_.clear();
  staying_.clear();
  if (is_finished(chart_, configuration_)) return false;
  for_each_active(chart_, configuration_, none, [&](StateId id) {
    if (chart_.is_leaf(id)) offer(id, trigger, holds);
  });
  return !chosen_.empty();
}

void Walker::offer(StateId leaf, Trigger trigger, const GuardTest& holds) {
  for (StateId id = leaf; id != none; id = chart_.state(id).parent) {
    const State& state = chart_.state(id);
    // Only at a parallel state can two leaves' ways up meet, and it would answer the same again.
    if (state.kind == StateKind::parallel) {
      if (std::ranges::find(offered_, id) != offered_.end()) return;
      offered_.push_back(id);
    }
    for (TransitionId t = state.first_transition; t < state.end_transition; ++t) {
      const Transition& transition = chart_.transition(t);
      if (is_triggered(chart_, transition, trigger) &&
          (!transition.guard || holds(*transition.guard))) {
        if (transition.when && has_arrived(chart_, configuration_, transition)) {
          staying_.push_back(t);
        } else {
          choose(t);
        }
        return;
      }
    }
  }
}

// Of two transitions that would exit the same state the earlier wins, unless the later one's
// source lies inside its own.
void Walker::choose(TransitionId id) {
  const Transition& transition = chart_.transition(id);
  Choice choice{.transition = id};
  if (!transition.targets.empty()) {
    choice.domain = transition_domain(chart_, configuration_, transition);
  }
  for (const Choice& earlier : chosen_) {
    const StateId earlier_source = chart_.transition(earlier.transition).source;
    if (conflict(earlier, choice) && !chart_.contains(earlier_source, transition.source)) return;
  }
  std::erase_if(chosen_, [&](const Choice& earlier) { return conflict(earlier, choice); });
  chosen_.push_back(choice);
}

bool Walker::conflict(const Choice& a, const Choice& b) const {
  if (chart_.transition(a.transition).targets.empty()) return false;
  if (chart_.transition(b.transition).targets.empty()) return false;
  return a.domain == b.domain || chart_.contains(a.domain, b.domain) ||
         chart_.contains(b.domain, a.domain);
}

std::span<const Effect> Walker::take() {
  effects_.clear();
  exit_states();
  for (const Choice& choice : chosen_) {
    const Transition& transition = chart_.transition(choice.transition);
    effects_.push_back({Effect::Kind::fired, choice.transition});
    add_actions(transition.actions);
    plan_targets(transition.targets, choice.domain);
  }
  enter_states();
  return effects_;
}

void Walker::exit_states() {
  exits_.clear();
  for (const Choice& choice : chosen_) {
    if (chart_.transition(choice.transition).targets.empty()) continue;
    for_each_active(chart_, configuration_, choice.domain,
                    [&](StateId id) { exits_.push_back(id); });
  }
  std::ranges::sort(exits_, std::greater{});
  for (const StateId id : exits_) remember(id);
  for (const StateId id : exits_) {
    const State& state = chart_.state(id);
    add_actions(state.exit);
    for (TimerId timer = state.first_timer; timer < state.end_timer; ++timer) {
      effects_.push_back({Effect::Kind::stop_timer, timer});
    }
    effects_.push_back({Effect::Kind::exited, id});
    configuration_[id] = 0;
  }
}

void Walker::remember(StateId id) {
  const StateId end = chart_.state(id).end;
  for (StateId child = id + 1; child < end; child = chart_.state(child).end) {
    const State& history = chart_.state(child);
    if (!history.is_history()) continue;
    configuration_[history.memory] = 1;
    for (StateId inner = id + 1; inner < end; ++inner) {
      const bool kept = history.kind == StateKind::deep_history ? chart_.is_leaf(inner)
                                                                : chart_.state(inner).parent == id;
      configuration_[history.memory + inner - id] = kept ? configuration_[inner] : 0;
    }
  }
}

// Plans the targets with their defaults, then the states between them and the domain, whose
// parallel states enter by default those regions that no target lies in.
void Walker::plan_targets(std::span<const StateId> targets, StateId domain) {
  for_each_target(
      chart_, configuration_, targets, [&](StateId target) { plan_descendants(target); },
      [&](StateId history) { unvisited_histories_.push_back(history); });
  const auto plan_ancestors = [&](StateId target) {
    for (StateId id = chart_.state(target).parent; id != domain; id = chart_.state(id).parent) {
      if (std::ranges::find(entries_, id, &Entry::state) != entries_.end()) return;
      entries_.push_back({.state = id});
      if (chart_.state(id).kind == StateKind::parallel) plan_regions(id);
    }
  };
  for_each_target(chart_, configuration_, targets, plan_ancestors, [](StateId) {});
}

void Walker::plan_descendants(StateId id) {
  entries_.push_back({.state = id, .by_default = true});
  if (chart_.state(id).kind == StateKind::parallel) {
    plan_regions(id);
  } else {
    plan_targets(chart_.state(id).initial, id);
  }
}

void Walker::plan_regions(StateId parallel) {
  const StateId end = chart_.state(parallel).end;
  for (StateId region = parallel + 1; region < end; region = chart_.state(region).end) {
    if (!chart_.state(region).is_history() && !is_planned_within(region)) plan_descendants(region);
  }
}

bool Walker::is_planned_within(StateId id) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    return entry.state == id || chart_.contains(id, entry.state);
  });
}

void Walker::enter_states() {
  std::ranges::sort(entries_, {}, &Entry::state);
  for (const auto& [id, by_default] : entries_) {
    const State& state = chart_.state(id);
    configuration_[id] = 1;
    effects_.push_back({Effect::Kind::entered, id});
    for (TimerId timer = state.first_timer; timer < state.end_timer; ++timer) {
      effects_.push_back({Effect::Kind::start_timer, timer});
    }
    add_actions(state.entry);
    if (by_default) add_actions(state.initial_actions);
    for (const StateId history : unvisited_histories_) {
      if (chart_.state(history).parent == id) add_actions(chart_.state(history).initial_actions);
    }
    if (state.kind == StateKind::final && state.parent != root) announce_completion(id);
  }
  entries_.clear();
  unvisited_histories_.clear();
}

void Walker::announce_completion(StateId final_state) {
  const State& parent = chart_.state(chart_.state(final_state).parent);
  effects_.push_back({Effect::Kind::raise, parent.done_event});
  const State& grandparent = chart_.state(parent.parent);
  if (grandparent.kind == StateKind::parallel && is_complete(parent.parent)) {
    effects_.push_back({Effect::Kind::raise, grandparent.done_event});
  }
}

// A compound state is complete in a final child, and a parallel one when all its regions are.
bool Walker::is_complete(StateId id) const {
  const bool parallel = chart_.state(id).kind == StateKind::parallel;
  for (StateId child = id + 1; child < chart_.state(id).end; child = chart_.state(child).end) {
    const State& state = chart_.state(child);
    if (parallel && !state.is_history() && !is_complete(child)) return false;
    if (state.kind == StateKind::final && configuration_[child] != 0) return true;
  }
  return parallel;
}

void Walker::add_actions(const std::vector<Action>& actions) {
  for (const Action& action : actions) {
    if (action.kind == Action::Kind::call) {
      effects_.push_back({Effect::Kind::call, action.id});
    } else {
      effects_.push_back({Effect::Kind::run, none, &action});
    }
  }
}

}  // namespace evochart::hsm
