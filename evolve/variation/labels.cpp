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
std::optional<Transition> relabel(const Offspring& offspring, TransitionId id,
                                  const Redraw& redraw) {
  if (id == none) return std::nullopt;
  const Transition& old = offspring.transition(id);
  Transition changed = old;
  for (int draw = 0; draw < max_draws; ++draw) {
    redraw(changed, old);
    if (same_trigger(changed, old) && same_guard(changed, old)) continue;
    if (!clashes(offspring.transitions_of(old.source), old.source, changed, &old)) return changed;
  }
  return std::nullopt;
}

// The transition keeps its turn, unless it would then shadow another or be shadowed.
Outcome put_back(Offspring& offspring, TransitionId id, Transition changed, Description words) {
  Draft& draft = offspring.begin_edit();
  const bool rivalled =
      std::ranges::any_of(offspring.transitions_of(changed.source), [&](const Transition& other) {
        const bool shares_event =
            std::ranges::find_first_of(other.events, changed.events) != other.events.end();
        return &other != &offspring.transition(id) && !(other.guard && changed.guard) &&
               (shares_event || same_trigger(other, changed));
      });
  if (rivalled) {
    take(draft, id);
    place(draft, std::move(changed));
  } else {
    draft.transitions[id] = std::move(changed);
  }
  return offspring.end_edit(std::move(words));
}

Outcome finish_trigger(Offspring& offspring, TransitionId id, std::optional<Transition> changed) {
  if (!changed) return std::nullopt;
  Description words("changed {} of {} to {}", quote(offspring.transition(id)),
                    offspring.state(changed->source).name, quote(*changed));
  return put_back(offspring, id, std::move(*changed), std::move(words));
}

}  // namespace

Outcome change_activity(Offspring& offspring, Random& random) {
  const sim::Palette& palette = offspring.palette();
  // A deeper state's activity wins, so those of leaves matter most.
  const bool any = random.chance(inner_state_share);
  const StateId id = choose(random, offspring.states().size(), [&](StateId one) {
    const State& state = offspring.state(one);
    return !state.is_history() && (any || state.end == one + 1 || !state.activities.empty());
  });
  const std::uint32_t channel = channel_near(offspring.states(), id, palette, random);
  if (channel == none) return std::nullopt;
  const auto is_on_channel = [&](const hsm::Activity& activity) {
    return channel_of(palette, activity) == channel;
  };
  const std::vector<hsm::Activity>& before = offspring.state(id).activities;
  const std::optional<hsm::Activity> chosen = random_activity(palette, channel, before, random);
  if (!chosen && std::ranges::none_of(before, is_on_channel)) return std::nullopt;
  // An activity may be drawn again with the same arguments. That is rare unless they favour the
  // ends of their ranges, as they do in a steered world.
  if (chosen && is_steered(palette) && is_among(*chosen, before)) return std::nullopt;

  State& state = offspring.begin_edit().states[id];
  const auto at = std::ranges::find_if(state.activities, is_on_channel);
  if (at == state.activities.end()) {
    state.activities.push_back(*chosen);
    return offspring.end_edit({"added `do {}` to {}", chosen->name, state.name});
  }
  const std::string old = at->name;
  if (!chosen || random.chance(drop_share)) {
    state.activities.erase(at);
    return offspring.end_edit({"dropped `do {}` from {}", old, state.name});
  }
  *at = *chosen;
  return offspring.end_edit({"changed `do {}` of {} to `do {}`", old, state.name, chosen->name});
}

Outcome change_action(Offspring& offspring, Random& random) {
  const sim::Palette& palette = offspring.palette();
  if (palette.actions.empty()) return std::nullopt;
  if (!offspring.transitions().empty() && random.chance(transition_action_share)) {
    const TransitionId id = random.below(offspring.transitions().size());
    if (offspring.transition(id).is_eventless()) return std::nullopt;
    Transition& transition = offspring.begin_edit().transitions[id];
    return offspring.end_edit(change_call(transition.actions, quote(transition) + " of",
                                          offspring.state(transition.source).name, palette,
                                          random));
  }
  const StateId id = choose(random, offspring.states().size(),
                            [&](StateId state) { return !offspring.state(state).is_history(); });
  State& state = offspring.begin_edit().states[id];
  const bool entry = random.chance(entry_action_share);
  return offspring.end_edit(change_call(entry ? state.entry : state.exit,
                                        entry ? "entry to" : "exit from", state.name, palette,
                                        random));
}

Outcome change_event(Offspring& offspring, Random& random) {
  const TransitionId id = choose_prompted(offspring, random);
  return finish_trigger(offspring, id,
                        relabel(offspring, id, [&](Transition& changed, const Transition& old) {
                          draw_trigger(changed, offspring.palette(), random);
                          // One timer for another is change_timer's to try.
                          if (old.after == 0 || changed.after == 0) return;
                          changed.after = old.after;
                          changed.written_delay = old.written_delay;
                        }));
}

Outcome change_guard(Offspring& offspring, Random& random) {
  if (!has_conditions(offspring.palette())) return std::nullopt;
  const TransitionId id = choose_prompted(offspring, random);
  auto changed = relabel(offspring, id, [&](Transition& copy, const Transition& old) {
    copy.guard.reset();
    if (old.guard && !old.when && random.chance(drop_guard_share)) return;
    copy.guard = random_guard(offspring.palette(), random);
  });
  if (!changed) return std::nullopt;
  const std::string& source = offspring.state(changed->source).name;
  Description words =
      changed->guard ? Description("guarded {} of {} with [{}]", quote(offspring.transition(id)),
                                   source, hsm::write_expression(*changed->guard))
                     : Description("dropped the guard from {} of {}", quote(*changed), source);
  return put_back(offspring, id, std::move(*changed), std::move(words));
}

Outcome change_timer(Offspring& offspring, Random& random) {
  const hsm::Tick longest = offspring.palette().longest_timer;
  if (longest == 0) return std::nullopt;
  const TransitionId id = choose(random, offspring.transitions().size(), [&](TransitionId t) {
    const Transition& timed = offspring.transition(t);
    return timed.after > 0 && !timed.written_delay;
  });
  return finish_trigger(
      offspring, id, relabel(offspring, id, [&](Transition& changed, const Transition& old) {
        changed.after = random.chance(fresh_delay_share) ? random_delay(longest, random)
                                                         : nudged_delay(old.after, longest, random);
      }));
}

}  // namespace evochart::evolve::variation
