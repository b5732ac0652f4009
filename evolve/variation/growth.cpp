// Operators that add and remove states, transitions and regions.
#include <algorithm>

#include "evolve/variation/families.hpp"
#include "evolve/variation/parts.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/edit/edit.hpp"

namespace evochart::evolve::variation {
namespace {

constexpr double split_share = 0.3;
constexpr double nested_share = 0.15;
constexpr double first_exit_share = 0.85;
constexpr double second_exit_share = 0.3;
constexpr double nearby_target_share = 0.8;

// Adds a child that does something other than `neighbour` does.
StateId add_busy_child(Draft& draft, StateId parent, const Chart& chart, StateId neighbour,
                       const sim::Palette& palette, Random& random) {
  const StateId id = hsm::add_child(draft, parent);
  const std::uint32_t channel = channel_near(chart.states(), neighbour, palette, random);
  if (auto activity =
          random_activity(palette, channel, chart.state(neighbour).activities, random)) {
    draft.states[id].activities.push_back(std::move(*activity));
  }
  return id;
}

// Puts a new state on the way of an existing transition.
Outcome split_transition(Offspring& offspring, const Flags& reachable, Random& random) {
  const Chart& chart = offspring.chart();
  const TransitionId id = choose(random, offspring.transitions().size(), [&](TransitionId t) {
    const Transition& transition = chart.transition(t);
    return offspring.is_prompted(t) && reachable[transition.source] != 0 &&
           transition.targets.size() == 1 && is_alternative(chart, transition.targets.front());
  });
  if (id == none) return std::nullopt;
  const Transition& old = chart.transition(id);
  const StateId target = old.targets.front();
  Draft draft = chart.draft();
  const StateId added =
      add_busy_child(draft, chart.state(target).parent, chart, target, offspring.palette(), random);
  draft.transitions[id].targets.front() = added;
  if (!connect(draft, added, target, offspring.space(), random)) return std::nullopt;
  Description words("added {} on the way of {} from {} to {}", draft.states[added].name, quote(old),
                    chart.state(old.source).name, chart.state(target).name);
  return offspring.replace(std::move(draft), std::move(words));
}

// Adds a state beside or inside a reachable one, with a new transition from it.
Outcome branch_off(Offspring& offspring, const Flags& reachable, Random& random) {
  const Chart& chart = offspring.chart();
  // A leaf that gains a child needs a second one as its default, to go on as before.
  const auto can_nest = [&](StateId id) {
    return chart.state(id).kind == StateKind::normal &&
           chart.state(id).depth < offspring.space().limits.depth &&
           has_room(offspring, chart.is_leaf(id) ? 2 : 1, 1);
  };
  const StateId source = choose(random, reachable.size(), [&](StateId id) {
    return reachable[id] != 0 && is_ordinary(chart.state(id)) &&
           (is_alternative(chart, id) || can_nest(id));
  });
  if (source == none) return std::nullopt;
  auto way_in =
      random_transition(chart.transitions_of(source), source, none, offspring.palette(), random);
  if (!way_in) return std::nullopt;

  const bool nested =
      !is_alternative(chart, source) || (can_nest(source) && random.chance(nested_share));
  const StateId parent = nested ? source : chart.state(source).parent;
  Draft draft = chart.draft();
  if (chart.is_leaf(parent)) {
    way_in->source = hsm::add_child(draft, parent);
    draft.states[way_in->source].activities.swap(draft.states[parent].activities);
  }
  const StateId added = add_busy_child(draft, parent, chart, source, offspring.palette(), random);
  way_in->targets = {added};
  Description words("added {}, entered from {} on {}", draft.states[added].name,
                    draft.states[way_in->source].name, quote(*way_in));
  place(draft, std::move(*way_in));
  for (const double share : {first_exit_share, second_exit_share}) {
    if (!random.chance(share)) break;
    const StateId target =
        choose(random, added, [&](StateId id) { return draft.states[id].parent == parent; });
    connect(draft, added, target, offspring.space(), random);
  }
  return offspring.replace(std::move(draft), std::move(words));
}

// Going round to the same state only shows if an action runs or a timer starts again.
bool gains_by_reentry(const Chart& chart, StateId id, const sim::Palette& palette) {
  const State& state = chart.state(id);
  return !palette.actions.empty() || !chart.is_leaf(id) || state.first_timer != state.end_timer;
}

// Makes a compound state parallel, with all that it held as one region.
void wrap_in_region(Draft& draft, const Chart& chart, StateId id) {
  const StateId region = hsm::add_child(draft, id);
  for (const StateId child : chart.children(id)) draft.states[child].parent = region;
  draft.states[region].initial.swap(draft.states[id].initial);
  draft.states[region].initial_actions.swap(draft.states[id].initial_actions);
  draft.states[id].kind = StateKind::parallel;
}

// Makes a parallel state with one region left a compound state, and drops that region's level
// where nothing is lost by it.
void dissolve_parallel(Draft& draft, StateId id, StateId region, bool has_final_child) {
  draft.states[id].kind = StateKind::normal;
  draft.states[id].initial = {region};
  const State& last = draft.states[region];
  if (last.kind != StateKind::normal || has_final_child || !last.entry.empty() ||
      !last.exit.empty() || !last.initial_actions.empty()) {
    return;
  }
  merge_into(draft, region, id);
}

// The end of a compound state is announced under its name, so its final states have to stay in it.
bool can_complete(const Chart& chart, StateId id) {
  return std::ranges::any_of(
      chart.states().subspan(id, chart.state(id).end - id),
      [&](const State& state) { return state.parent == id && state.kind == StateKind::final; });
}

}  // namespace

Outcome add_state(Offspring& offspring, Random& random) {
  if (!has_room(offspring, 1, 1)) return std::nullopt;
  const Flags reachable = reachable_states(offspring.chart());
  const bool split = random.chance(split_share);
  if (Outcome done = (split ? split_transition : branch_off)(offspring, reachable, random)) {
    return done;
  }
  return (split ? branch_off : split_transition)(offspring, reachable, random);
}

Outcome remove_state(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const std::size_t count = chart.states().size();
  const StateId id = choose(random, count, [&](StateId state) {
    return is_alternative(chart, state) && !hsm::is_asked_about(chart, state);
  });
  if (id == none) return std::nullopt;
  const auto inside = [&](StateId state) { return hsm::encloses(chart, id, state); };
  Draft draft = chart.draft();
  Description words("removed {}", chart.state(id).name);

  // Half the time, what led to the state goes on to where it led.
  const std::span<const Transition> own = chart.transitions_of(id);
  const std::uint32_t way_out = choose(random, own.size(), [&](std::uint32_t t) {
    return own[t].targets.size() == 1 && !inside(own[t].targets.front());
  });
  if (way_out != none && random.chance(0.5)) {
    const StateId replacement = own[way_out].targets.front();
    for (TransitionId t = 0; t < offspring.transitions().size(); ++t) {
      std::vector<StateId>& targets = draft.transitions[t].targets;
      if (offspring.is_prompted(t) && targets.size() == 1 && inside(targets.front()))
        targets = {replacement};
    }
    words = {"removed {} in favour of {}", chart.state(id).name, chart.state(replacement).name};
  }
  hsm::remove_subtree(draft, id);
  return offspring.replace(std::move(draft), std::move(words));
}

Outcome add_transition(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  if (!has_room(offspring, 0, 1)) return std::nullopt;
  const Flags reachable = reachable_states(chart);
  for (int draw = 0; draw < max_draws; ++draw) {
    const StateId source = choose(random, reachable.size(), [&](StateId id) {
      return reachable[id] != 0 && is_ordinary(chart.state(id));
    });
    const bool nearby = random.chance(nearby_target_share);
    const StateId target = choose(random, reachable.size(), [&](StateId id) {
      if (id == root && !chart.is_leaf(root)) return false;
      if (id == source) return gains_by_reentry(chart, id, offspring.palette());
      return !nearby || chart.state(id).parent == source || are_alternatives(chart, source, id);
    });
    if (target == none) continue;
    auto added = random_transition(chart.transitions_of(source), source, target,
                                   offspring.palette(), random);
    if (!added) continue;
    Description words("added {} from {} to {}", quote(*added), chart.state(source).name,
                      chart.state(target).name);
    place(offspring.begin_edit(), std::move(*added));
    return offspring.end_edit(std::move(words));
  }
  return std::nullopt;
}

Outcome remove_transition(Offspring& offspring, Random& random) {
  const TransitionId id = choose_prompted(offspring, random);
  if (id == none) return std::nullopt;
  const Transition gone = take(offspring.begin_edit(), id);
  return offspring.end_edit({"removed {} from {}", quote(gone), offspring.state(gone.source).name});
}

Outcome add_region(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const sim::Palette& palette = offspring.palette();
  const StateId id = choose(random, chart.states().size(), [&](StateId state) {
    if (chart.state(state).kind == StateKind::parallel) {
      return has_room(offspring, 3, 2) &&
             chart.state(state).depth + 2 <= offspring.space().limits.depth;
    }
    return chart.is_compound(state) && has_room(offspring, 4, 2) &&
           deepest_in(chart, state) < offspring.space().limits.depth && !can_complete(chart, state);
  });
  if (id == none) return std::nullopt;
  const auto offers_choice = [&](std::uint32_t channel) {
    return palette.channels[channel].activities.size() > 1;
  };
  std::uint32_t channel = choose(random, palette.channels.size(), [&](std::uint32_t c) {
    return offers_choice(c) && !uses_channel(chart.states(), id, palette, c);
  });
  // On a channel in use the region can only overrule the others, for which it has to come first.
  if (channel == none && chart.is_compound(id)) {
    channel = choose(random, palette.channels.size(), offers_choice);
  }
  if (channel == none && palette.actions.empty()) return std::nullopt;

  Draft draft = chart.draft();
  const StateId region = hsm::add_child(draft, id);
  const StateId off = hsm::add_child(draft, region);
  const StateId on = hsm::add_child(draft, region);
  if (chart.is_compound(id)) wrap_in_region(draft, chart, id);
  // The region starts out naming nothing, so the chart acts as before until it switches.
  if (channel != none) {
    const std::size_t others = palette.channels[channel].activities.size() - 1;
    const std::size_t position = 1 + random.below(others);
    draft.states[on].activities = {with_random_arguments(palette, channel, position, random)};
  }
  if (!connect(draft, off, on, offspring.space(), random)) return std::nullopt;
  connect(draft, on, off, offspring.space(), random);
  Description words("added the region {} to {}", draft.states[region].name, chart.state(id).name);
  return offspring.replace(std::move(draft), std::move(words));
}

Outcome remove_region(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const StateId id = choose(random, chart.states().size(), [&](StateId state) {
    return state != root && !is_alternative(chart, state) && is_ordinary(chart.state(state)) &&
           !hsm::is_asked_about(chart, state);
  });
  if (id == none) return std::nullopt;
  const StateId parent = chart.state(id).parent;
  std::vector<StateId> others = chart.children(parent);
  std::erase_if(others,
                [&](StateId other) { return other == id || chart.state(other).is_history(); });
  Draft draft = chart.draft();
  const std::vector<StateId> new_id = hsm::remove_subtree(draft, id);
  if (others.size() == 1) {
    dissolve_parallel(draft, new_id[parent], new_id[others.front()],
                      can_complete(chart, others.front()));
  }
  return offspring.replace(std::move(draft), {"removed the region {} from {}", chart.state(id).name,
                                              chart.state(parent).name});
}

}  // namespace evochart::evolve::variation
