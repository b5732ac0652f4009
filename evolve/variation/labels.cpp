// Operators that keep a chart's shape, and change what is written on a state or a transition.
#include <algorithm>

#include <fmt/format.h>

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
// Returns what it did, in words.
std::string change_call(std::vector<hsm::Action>& actions, const sim::Palette& palette,
                        Random& random) {
  const std::uint32_t at = choose(random, actions.size(), [&](std::uint32_t id) {
    return actions[id].kind == hsm::Action::Kind::call;
  });
  if (at == none) {
    actions.push_back(random_call(palette, random));
    return fmt::format("added `{}`", actions.back().name);
  }
  const std::string old = actions[at].name;
  const std::uint32_t other = choose(random, palette.actions.size(), [&](std::uint32_t id) {
    return palette.actions[id].name != old;
  });
  if (other == none || random.chance(drop_share)) {
    actions.erase(actions.begin() + at);
    return fmt::format("dropped `{}`", old);
  }
  actions[at].name = palette.actions[other].name;
  return fmt::format("changed `{}` to `{}`", old, actions[at].name);
}

// A step of up to a third, so that short and long timers are tuned alike.
hsm::Tick nudged_delay(hsm::Tick delay, hsm::Tick longest, Random& random) {
  const hsm::Tick step = 1 + random.below(std::max<hsm::Tick>(1, delay / 3));
  if (random.chance(0.5)) return delay > step ? delay - step : 1;
  return std::min(delay + step, std::max(delay, std::min(longest, hsm::max_delay)));
}

// Calls `redraw` on a copy of a transition until that differs and has a place among its source's.
template <typename Redraw>
std::optional<Transition> relabel(const Chart& chart, TransitionId id, const Redraw& redraw) {
  if (id == none) return std::nullopt;
  const Transition& old = chart.transition(id);
  Transition changed = old;
  for (int draw = 0; draw < max_draws; ++draw) {
    redraw(changed, old);
    if (same_trigger(changed, old) && same_guard(changed, old)) continue;
    if (!clashes(chart.transitions_of(old.source), old.source, changed, &old)) return changed;
  }
  return std::nullopt;
}

// The transition keeps its turn, unless it would then shadow another or be shadowed.
Draft with_relabelled(const Chart& chart, TransitionId id, Transition changed) {
  Draft draft = chart.draft();
  const bool rivalled =
      std::ranges::any_of(chart.transitions_of(changed.source), [&](const Transition& other) {
        const bool shares_event =
            std::ranges::find_first_of(other.events, changed.events) != other.events.end();
        return &other != &chart.transition(id) && !(other.guard && changed.guard) &&
               (shares_event || same_trigger(other, changed));
      });
  if (rivalled) {
    take(draft, id);
    place(draft, std::move(changed));
  } else {
    draft.transitions[id] = std::move(changed);
  }
  return draft;
}

std::optional<Mutant> finish_trigger(const Chart& chart, const Space& space, TransitionId id,
                                     std::optional<Transition> changed) {
  if (!changed) return std::nullopt;
  std::string words = fmt::format("changed {} of {} to {}", quote(chart.transition(id)),
                                  chart.state(changed->source).name, quote(*changed));
  return finish(chart, space, with_relabelled(chart, id, std::move(*changed)), std::move(words));
}

}  // namespace

std::optional<Mutant> change_activity(const Chart& chart, const Space& space, Random& random) {
  const sim::Palette& palette = space.palette;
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
  std::string words;
  if (old == state.activities.end()) {
    words = fmt::format("added `do {}` to {}", chosen->name, state.name);
    activities.push_back(std::move(*chosen));
  } else if (!chosen || random.chance(drop_share)) {
    words = fmt::format("dropped `do {}` from {}", old->name, state.name);
    activities.erase(at);
  } else {
    words = fmt::format("changed `do {}` of {} to `do {}`", old->name, state.name, chosen->name);
    *at = std::move(*chosen);
  }
  return finish(chart, space, std::move(draft), std::move(words));
}

std::optional<Mutant> change_action(const Chart& chart, const Space& space, Random& random) {
  if (space.palette.actions.empty()) return std::nullopt;
  Draft draft = chart.draft();
  std::string words;
  if (!draft.transitions.empty() && random.chance(transition_action_share)) {
    Transition& transition = random.pick(draft.transitions);
    if (transition.is_eventless()) return std::nullopt;
    words = change_call(transition.actions, space.palette, random);
    words += fmt::format(" on {} of {}", quote(transition), chart.state(transition.source).name);
  } else {
    State& state = draft.states[choose(random, draft.states.size(),
                                       [&](StateId id) { return !chart.state(id).is_history(); })];
    const bool entry = random.chance(entry_action_share);
    words = change_call(entry ? state.entry : state.exit, space.palette, random);
    words += fmt::format(" on {} {}", entry ? "entry to" : "exit from", state.name);
  }
  return finish(chart, space, std::move(draft), std::move(words));
}

std::optional<Mutant> change_event(const Chart& chart, const Space& space, Random& random) {
  const TransitionId id = choose_prompted(chart, random);
  return finish_trigger(chart, space, id,
                        relabel(chart, id, [&](Transition& changed, const Transition& old) {
                          draw_trigger(changed, space.palette, random);
                          // One timer for another is change_timer's to try.
                          if (old.after > 0 && changed.after > 0) changed.after = old.after;
                        }));
}

std::optional<Mutant> change_guard(const Chart& chart, const Space& space, Random& random) {
  if (space.palette.guards.empty()) return std::nullopt;
  const TransitionId id = choose_prompted(chart, random);
  auto changed = relabel(chart, id, [&](Transition& copy, const Transition& old) {
    copy.guard.reset();
    if (old.guard && random.chance(drop_guard_share)) return;
    copy.guard = random_guard(space.palette, random);
  });
  if (!changed) return std::nullopt;
  const std::string& source = chart.state(changed->source).name;
  std::string words = changed->guard
                          ? fmt::format("guarded {} of {} with [{}]", quote(*changed), source,
                                        hsm::write_expression(*changed->guard))
                          : fmt::format("dropped the guard from {} of {}", quote(*changed), source);
  return finish(chart, space, with_relabelled(chart, id, std::move(*changed)), std::move(words));
}

std::optional<Mutant> change_timer(const Chart& chart, const Space& space, Random& random) {
  const hsm::Tick longest = space.palette.longest_timer;
  if (longest == 0) return std::nullopt;
  const TransitionId id = choose(random, chart.transitions().size(),
                                 [&](TransitionId t) { return chart.transition(t).after > 0; });
  return finish_trigger(
      chart, space, id, relabel(chart, id, [&](Transition& changed, const Transition& old) {
        changed.after = random.chance(fresh_delay_share) ? random_delay(longest, random)
                                                         : nudged_delay(old.after, longest, random);
      }));
}

}  // namespace evochart::evolve::variation
