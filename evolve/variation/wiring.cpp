// Operators that change where a transition hangs, where it leads, or when it gets its turn.
#include <algorithm>

#include "evolve/variation/families.hpp"

namespace evochart::evolve::variation {
namespace {

// A pattern for a trigger and three states, or for a trigger and two.
using Text = const std::string&;
using RedirectPattern = fmt::format_string<Text, Text, Text, Text>;
using MovePattern = fmt::format_string<Text, Text, Text>;

// Gives a transition a new target, one for which `related(old target, new target)` holds.
template <typename Related>
Outcome redirect(Offspring& offspring, Random& random, RedirectPattern pattern,
                 const Related& related) {
  const auto [id, target] = choose_pair(
      random, offspring.transitions().size(), offspring.states().size(),
      [&](TransitionId t, StateId state) {
        const std::vector<StateId>& targets = offspring.transition(t).targets;
        return offspring.is_prompted(t) && targets.size() == 1 && related(targets.front(), state);
      });
  if (id == none) return std::nullopt;
  Transition& changed = offspring.begin_edit().transitions[id];
  const StateId old = std::exchange(changed.targets.front(), target);
  return offspring.end_edit({pattern, quote(changed), offspring.state(changed.source).name,
                             offspring.state(old).name, offspring.state(target).name});
}

// A transition, and a state where it could fire for which `related(its source, state)` holds.
template <typename Related>
std::pair<TransitionId, StateId> choose_new_source(const Offspring& offspring, Random& random,
                                                   const Related& related) {
  return choose_pair(random, offspring.transitions().size(), offspring.states().size(),
                     [&](TransitionId t, StateId state) {
                       const Transition& transition = offspring.transition(t);
                       return related(transition.source, state) && offspring.is_prompted(t) &&
                              is_ordinary(offspring.state(state)) &&
                              !clashes(offspring.transitions_of(state), state, transition);
                     });
}

template <typename Related>
Outcome move_event(Offspring& offspring, Random& random, MovePattern pattern,
                   const Related& related) {
  const auto [id, source] = choose_new_source(offspring, random, related);
  if (id == none) return std::nullopt;
  Draft& draft = offspring.begin_edit();
  Transition moved = take(draft, id);
  Description words(pattern, quote(moved), offspring.state(moved.source).name,
                    offspring.state(source).name);
  moved.source = source;
  place(draft, std::move(moved));
  return offspring.end_edit(std::move(words));
}

}  // namespace

Outcome redirect_up(Offspring& offspring, Random& random) {
  return redirect(offspring, random, "redirected {} of {} up from {} to {}",
                  [&](StateId from, StateId to) { return offspring.state(from).parent == to; });
}

Outcome redirect_down(Offspring& offspring, Random& random) {
  return redirect(offspring, random, "redirected {} of {} down from {} to {}",
                  [&](StateId from, StateId to) { return offspring.state(to).parent == from; });
}

Outcome redirect_to_sibling(Offspring& offspring, Random& random) {
  return redirect(offspring, random, "redirected {} of {} from {} to {}",
                  [&](StateId from, StateId to) { return are_alternatives(offspring, from, to); });
}

Outcome change_target(Offspring& offspring, Random& random) {
  return redirect(offspring, random, "redirected {} of {} from {} to {}",
                  [](StateId from, StateId to) { return from != to; });
}

Outcome move_event_up(Offspring& offspring, Random& random) {
  return move_event(offspring, random, "moved {} up from {} to {}",
                    [&](StateId from, StateId to) { return offspring.state(from).parent == to; });
}

Outcome move_event_down(Offspring& offspring, Random& random) {
  return move_event(offspring, random, "moved {} down from {} to {}",
                    [&](StateId from, StateId to) { return offspring.state(to).parent == from; });
}

Outcome move_event_to_sibling(Offspring& offspring, Random& random) {
  return move_event(offspring, random, "moved {} from {} to {}", [&](StateId from, StateId to) {
    return from != to && offspring.state(from).parent == offspring.state(to).parent;
  });
}

Outcome duplicate_event(Offspring& offspring, Random& random) {
  if (!has_room(offspring, 0, 1)) return std::nullopt;
  const auto [id, source] =
      choose_new_source(offspring, random, [](StateId from, StateId to) { return from != to; });
  if (id == none) return std::nullopt;
  Transition copy = offspring.transition(id);
  Description words("copied {} from {} to {}", quote(copy), offspring.state(copy.source).name,
                    offspring.state(source).name);
  copy.source = source;
  place(offspring.begin_edit(), std::move(copy));
  return offspring.end_edit(std::move(words));
}

Outcome remove_duplicate_event(Offspring& offspring, Random& random) {
  const TransitionId id = choose(random, offspring.transitions().size(), [&](TransitionId t) {
    const Transition& own = offspring.transition(t);
    return offspring.is_prompted(t) &&
           std::ranges::any_of(offspring.transitions(), [&](const Transition& other) {
             return &other != &own && other.targets == own.targets && same_trigger(other, own);
           });
  });
  if (id == none) return std::nullopt;
  const Transition gone = take(offspring.begin_edit(), id);
  return offspring.end_edit(
      {"removed the duplicate {} from {}", quote(gone), offspring.state(gone.source).name});
}

Outcome swap_priority(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  // An unguarded transition has to come last, so only guarded ones change places.
  const auto next_rival = [&](TransitionId t) {
    const Transition& own = chart.transition(t);
    if (!own.guard || !offspring.is_prompted(t)) return none;
    for (TransitionId later = t + 1; later < chart.state(own.source).end_transition; ++later) {
      const Transition& other = chart.transition(later);
      if (same_trigger(own, other)) return other.guard ? later : none;
    }
    return none;
  };
  const TransitionId id = choose(random, offspring.transitions().size(),
                                 [&](TransitionId t) { return next_rival(t) != none; });
  if (id == none) return std::nullopt;
  Draft draft = chart.draft();
  std::swap(draft.transitions[id], draft.transitions[next_rival(id)]);
  const Transition& old = chart.transition(id);
  return offspring.replace(std::move(draft), {"swapped two {} transitions of {}", quote(old),
                                              chart.state(old.source).name});
}

Outcome copy_reaction(Offspring& offspring, Random& random) {
  // Actions other than calls are the designer's own logic, which is neither spread nor lost.
  const auto only_calls = [](const Transition& transition) {
    return std::ranges::all_of(transition.actions, [](const hsm::Action& action) {
      return action.kind == hsm::Action::Kind::call;
    });
  };
  const auto [id, model_id] =
      choose_pair(random, offspring.transitions().size(), offspring.transitions().size(),
                  [&](TransitionId a, TransitionId b) {
                    const Transition& own = offspring.transition(a);
                    const Transition& other = offspring.transition(b);
                    return offspring.is_prompted(a) && same_trigger(own, other) &&
                           only_calls(own) && only_calls(other) &&
                           (own.targets != other.targets ||
                            !std::ranges::equal(own.actions, other.actions, {}, &hsm::Action::name,
                                                &hsm::Action::name));
                  });
  if (id == none) return std::nullopt;
  Draft& draft = offspring.begin_edit();
  const Transition& model = draft.transitions[model_id];
  Transition& changed = draft.transitions[id];
  changed.targets = model.targets;
  changed.actions = model.actions;
  changed.kind = model.kind;
  return offspring.end_edit({"made {} answer {} as {} does", offspring.state(changed.source).name,
                             quote(model), offspring.state(model.source).name});
}

}  // namespace evochart::evolve::variation
