// Operators that keep a chart's shape, and change what is written on a state or a transition.
#include <algorithm>

#include "evolve/variation/families.hpp"
#include "evolve/variation/parts.hpp"
#include "hsm/formats/syntax/expression.hpp"

namespace evochart::evolve::variation {
namespace {

constexpr double drop_share = 0.15;
constexpr double drop_guard_share = 0.4;
constexpr double inner_state_share = 0.2;
constexpr double transition_action_share = 0.8;
constexpr double entry_action_share = 0.75;
constexpr double fresh_delay_share = 0.25;

// Sets, changes or drops one call of the host; other actions are the designer's own logic.
// `occasion` and `state` say where the actions are: "entry to" and "Hunt".
Description change_call(std::vector<hsm::Action>& actions, const std::string& occasion,
                        const std::string& state, const sim::Palette& palette, Random& random) {
  const std::uint32_t at = choose(random, actions.size(), [&](std::uint32_t id) {
    return actions[id].kind == hsm::Action::Kind::call;
  });
  if (at == none) {
    actions.push_back(random_call(palette, random));
    return {"added `{}` on {} {}", actions.back().name, occasion, state};
  }
  const std::string old = actions[at].name;
  const std::uint32_t other = choose(random, palette.actions.size(), [&](std::uint32_t id) {
    return palette.actions[id].name != old;
  });
  if (other == none || random.chance(drop_share)) {
    actions.erase(actions.begin() + at);
    return {"dropped `{}` on {} {}", old, occasion, state};
  }
  actions[at].name = palette.actions[other].name;
  return {"changed `{}` to `{}` on {} {}", old, actions[at].name, occasion, state};
}

// A step of up to a third, so that short and long timers are tuned alike.
hsm::Tick nudged_delay(hsm::Tick delay, hsm::Tick longest, Random& random) {
  const hsm::Tick step = 1 + random.below(std::max<hsm::Tick>(1, delay / 3));
  if (random.chance(0.5)) return delay > step ? delay - step : 1;
  return std::min(delay + step, std::max(delay, std::min(longest, hsm::max_delay)));
}

// Calls `redraw` on a copy of a transition until that differs and has a place among its source's.
template <typename Redraw>
std::optional<Transition> relabel(const Genome& genome, TransitionId id, const Redraw& redraw) {
  if (id == none) return std::nullopt;
  const Transition& old = genome.transition(id);
  Transition changed = old;
  for (int draw = 0; draw < max_draws; ++draw) {
    redraw(changed, old);
    if (same_trigger(changed, old) && same_guard(changed, old)) continue;
    if (!clashes(genome.transitions_of(old.source), old.source, changed, &old)) return changed;
  }
  return std::nullopt;
}

// The transition keeps its turn, unless it would then shadow another or be shadowed.
Outcome put_back(Genome& genome, TransitionId id, Transition changed, Description words) {
  Draft& draft = genome.begin_edit();
  const bool rivalled =
      std::ranges::any_of(genome.transitions_of(changed.source), [&](const Transition& other) {
        const bool shares_event =
            std::ranges::find_first_of(other.events, changed.events) != other.events.end();
        return &other != &genome.transition(id) && !(other.guard && changed.guard) &&
               (shares_event || same_trigger(other, changed));
      });
  if (rivalled) {
    take(draft, id);
    place(draft, std::move(changed));
  } else {
    draft.transitions[id] = std::move(changed);
  }
  return genome.end_edit(std::move(words));
}

Outcome finish_trigger(Genome& genome, TransitionId id, std::optional<Transition> changed) {
  if (!changed) return std::nullopt;
  Description words("changed {} of {} to {}", quote(genome.transition(id)),
                    genome.state(changed->source).name, quote(*changed));
  return put_back(genome, id, std::move(*changed), std::move(words));
}

}  // namespace

Outcome change_activity(Genome& genome, Random& random) {
  const Chart& chart = genome.chart();
  const sim::Palette& palette = genome.palette();
  // A deeper state's activity wins, so those of leaves matter most.
  const bool any = random.chance(inner_state_share);
  const StateId id = choose(random, chart.states().size(), [&](StateId state) {
    return !chart.state(state).is_history() &&
           (any || chart.is_leaf(state) || !chart.state(state).activities.empty());
  });
  const State& state = chart.state(id);
  const std::uint32_t channel = channel_near(chart, id, palette, random);
  if (channel == none) return std::nullopt;
  const auto old = std::ranges::find_if(state.activities, [&](const hsm::Activity& activity) {
    return channel_of(palette, activity) == channel;
  });
  std::optional<hsm::Activity> chosen = random_activity(palette, channel, state.activities, random);
  if (!chosen && old == state.activities.end()) return std::nullopt;

  Draft draft = chart.draft();
  std::vector<hsm::Activity>& activities = draft.states[id].activities;
  const auto at = activities.begin() + (old - state.activities.begin());
  if (old == state.activities.end()) {
    activities.push_back(*chosen);
    return genome.replace(std::move(draft), {"added `do {}` to {}", chosen->name, state.name});
  }
  if (!chosen || random.chance(drop_share)) {
    activities.erase(at);
    return genome.replace(std::move(draft), {"dropped `do {}` from {}", old->name, state.name});
  }
  *at = *chosen;
  return genome.replace(std::move(draft),
                        {"changed `do {}` of {} to `do {}`", old->name, state.name, chosen->name});
}

Outcome change_action(Genome& genome, Random& random) {
  const sim::Palette& palette = genome.palette();
  if (palette.actions.empty()) return std::nullopt;
  if (!genome.transitions().empty() && random.chance(transition_action_share)) {
    const TransitionId id = random.below(genome.transitions().size());
    if (genome.transition(id).is_eventless()) return std::nullopt;
    Transition& transition = genome.begin_edit().transitions[id];
    return genome.end_edit(change_call(transition.actions, quote(transition) + " of",
                                       genome.state(transition.source).name, palette, random));
  }
  const StateId id = choose(random, genome.states().size(),
                            [&](StateId state) { return !genome.state(state).is_history(); });
  State& state = genome.begin_edit().states[id];
  const bool entry = random.chance(entry_action_share);
  return genome.end_edit(change_call(entry ? state.entry : state.exit,
                                     entry ? "entry to" : "exit from", state.name, palette,
                                     random));
}

Outcome change_event(Genome& genome, Random& random) {
  const TransitionId id = choose_prompted(genome, random);
  return finish_trigger(genome, id,
                        relabel(genome, id, [&](Transition& changed, const Transition& old) {
                          draw_trigger(changed, genome.palette(), random);
                          // One timer for another is change_timer's to try.
                          if (old.after > 0 && changed.after > 0) changed.after = old.after;
                        }));
}

Outcome change_guard(Genome& genome, Random& random) {
  if (genome.palette().guards.empty()) return std::nullopt;
  const TransitionId id = choose_prompted(genome, random);
  auto changed = relabel(genome, id, [&](Transition& copy, const Transition& old) {
    copy.guard.reset();
    if (old.guard && random.chance(drop_guard_share)) return;
    copy.guard = random_guard(genome.palette(), random);
  });
  if (!changed) return std::nullopt;
  const std::string& source = genome.state(changed->source).name;
  Description words = changed->guard
                          ? Description("guarded {} of {} with [{}]", quote(*changed), source,
                                        hsm::write_expression(*changed->guard))
                          : Description("dropped the guard from {} of {}", quote(*changed), source);
  return put_back(genome, id, std::move(*changed), std::move(words));
}

Outcome change_timer(Genome& genome, Random& random) {
  const hsm::Tick longest = genome.palette().longest_timer;
  if (longest == 0) return std::nullopt;
  const TransitionId id = choose(random, genome.transitions().size(),
                                 [&](TransitionId t) { return genome.transition(t).after > 0; });
  return finish_trigger(
      genome, id, relabel(genome, id, [&](Transition& changed, const Transition& old) {
        changed.after = random.chance(fresh_delay_share) ? random_delay(longest, random)
                                                         : nudged_delay(old.after, longest, random);
      }));
}

}  // namespace evochart::evolve::variation
