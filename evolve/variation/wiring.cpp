// Operators that change where a transition hangs, where it leads, or when it gets its turn.
#include <algorithm>

#include <fmt/format.h>

#include "evolve/variation/families.hpp"

namespace evochart::evolve::variation {
namespace {

// Gives a transition a new target, one for which `related(old target, new target)` holds.
template <typename Related>
std::optional<Mutant> redirect(const Chart& chart, const Space& space, Random& random,
                               std::string_view way, const Related& related) {
  const Flags spontaneous = spontaneous_transitions(chart);
  const auto [id, target] = choose_pair(
      random, spontaneous.size(), chart.states().size(), [&](TransitionId t, StateId state) {
        const std::vector<StateId>& targets = chart.transition(t).targets;
        return spontaneous[t] == 0 && targets.size() == 1 && related(targets.front(), state);
      });
  if (id == none) return std::nullopt;
  const Transition& old = chart.transition(id);
  Draft draft = chart.draft();
  draft.transitions[id].targets.front() = target;
  return finish(
      chart, space, std::move(draft),
      fmt::format("redirected {} of {} {}from {} to {}", quote(old), chart.state(old.source).name,
                  way, chart.state(old.targets.front()).name, chart.state(target).name));
}

// A transition, and a state where it could fire for which `related(its source, state)` holds.
template <typename Related>
std::pair<TransitionId, StateId> choose_new_source(const Chart& chart, Random& random,
                                                   const Related& related) {
  const Flags spontaneous = spontaneous_transitions(chart);
  return choose_pair(random, spontaneous.size(), chart.states().size(),
                     [&](TransitionId t, StateId state) {
                       const Transition& transition = chart.transition(t);
                       return related(transition.source, state) && spontaneous[t] == 0 &&
                              is_ordinary(chart.state(state)) &&
                              !clashes(chart.transitions_of(state), state, transition);
                     });
}

template <typename Related>
std::optional<Mutant> move_event(const Chart& chart, const Space& space, Random& random,
                                 std::string_view way, const Related& related) {
  const auto [id, source] = choose_new_source(chart, random, related);
  if (id == none) return std::nullopt;
  Draft draft = chart.draft();
  Transition moved = take(draft, id);
  moved.source = source;
  place(draft, std::move(moved));
  const Transition& old = chart.transition(id);
  return finish(chart, space, std::move(draft),
                fmt::format("moved {} {}from {} to {}", quote(old), way,
                            chart.state(old.source).name, chart.state(source).name));
}

}  // namespace

std::optional<Mutant> redirect_up(const Chart& chart, const Space& space, Random& random) {
  return redirect(chart, space, random, "up ",
                  [&](StateId from, StateId to) { return chart.state(from).parent == to; });
}

std::optional<Mutant> redirect_down(const Chart& chart, const Space& space, Random& random) {
  return redirect(chart, space, random, "down ",
                  [&](StateId from, StateId to) { return chart.state(to).parent == from; });
}

std::optional<Mutant> redirect_to_sibling(const Chart& chart, const Space& space, Random& random) {
  return redirect(chart, space, random, "",
                  [&](StateId from, StateId to) { return are_alternatives(chart, from, to); });
}

std::optional<Mutant> change_target(const Chart& chart, const Space& space, Random& random) {
  return redirect(chart, space, random, "", [](StateId from, StateId to) { return from != to; });
}

std::optional<Mutant> move_event_up(const Chart& chart, const Space& space, Random& random) {
  return move_event(chart, space, random, "up ",
                    [&](StateId from, StateId to) { return chart.state(from).parent == to; });
}

std::optional<Mutant> move_event_down(const Chart& chart, const Space& space, Random& random) {
  return move_event(chart, space, random, "down ",
                    [&](StateId from, StateId to) { return chart.state(to).parent == from; });
}

std::optional<Mutant> move_event_to_sibling(const Chart& chart, const Space& space,
                                            Random& random) {
  return move_event(chart, space, random, "", [&](StateId from, StateId to) {
    return from != to && chart.state(from).parent == chart.state(to).parent;
  });
}

std::optional<Mutant> duplicate_event(const Chart& chart, const Space& space, Random& random) {
  if (!has_room(chart, space, 0, 1)) return std::nullopt;
  const auto [id, source] =
      choose_new_source(chart, random, [](StateId from, StateId to) { return from != to; });
  if (id == none) return std::nullopt;
  const Transition& old = chart.transition(id);
  Transition copy = old;
  copy.source = source;
  Draft draft = chart.draft();
  place(draft, std::move(copy));
  return finish(chart, space, std::move(draft),
                fmt::format("copied {} from {} to {}", quote(old), chart.state(old.source).name,
                            chart.state(source).name));
}

std::optional<Mutant> remove_duplicate_event(const Chart& chart, const Space& space,
                                             Random& random) {
  const Flags spontaneous = spontaneous_transitions(chart);
  const TransitionId id = choose(random, spontaneous.size(), [&](TransitionId t) {
    const Transition& own = chart.transition(t);
    return spontaneous[t] == 0 &&
           std::ranges::any_of(chart.transitions(), [&](const Transition& other) {
             return &other != &own && other.targets == own.targets && same_trigger(other, own);
           });
  });
  if (id == none) return std::nullopt;
  Draft draft = chart.draft();
  const Transition gone = take(draft, id);
  return finish(
      chart, space, std::move(draft),
      fmt::format("removed the duplicate {} from {}", quote(gone), chart.state(gone.source).name));
}

std::optional<Mutant> swap_priority(const Chart& chart, const Space& space, Random& random) {
  const Flags spontaneous = spontaneous_transitions(chart);
  // An unguarded transition has to come last, so only guarded ones change places.
  const auto next_rival = [&](TransitionId t) {
    const Transition& own = chart.transition(t);
    if (!own.guard || spontaneous[t] != 0) return none;
    for (TransitionId later = t + 1; later < chart.state(own.source).end_transition; ++later) {
      const Transition& other = chart.transition(later);
      if (same_trigger(own, other)) return other.guard ? later : none;
    }
    return none;
  };
  const TransitionId id =
      choose(random, spontaneous.size(), [&](TransitionId t) { return next_rival(t) != none; });
  if (id == none) return std::nullopt;
  Draft draft = chart.draft();
  std::swap(draft.transitions[id], draft.transitions[next_rival(id)]);
  const Transition& old = chart.transition(id);
  return finish(
      chart, space, std::move(draft),
      fmt::format("swapped two {} transitions of {}", quote(old), chart.state(old.source).name));
}

std::optional<Mutant> copy_reaction(const Chart& chart, const Space& space, Random& random) {
  const Flags spontaneous = spontaneous_transitions(chart);
  // Actions other than calls are the designer's own logic, which is neither spread nor lost.
  const auto only_calls = [](const Transition& transition) {
    return std::ranges::all_of(transition.actions, [](const hsm::Action& action) {
      return action.kind == hsm::Action::Kind::call;
    });
  };
  const auto [id, model_id] = choose_pair(
      random, spontaneous.size(), spontaneous.size(), [&](TransitionId a, TransitionId b) {
        const Transition& own = chart.transition(a);
        const Transition& other = chart.transition(b);
        return spontaneous[a] == 0 && same_trigger(own, other) && only_calls(own) &&
               only_calls(other) && (own.targets != other.targets || own.actions != other.actions);
      });
  if (id == none) return std::nullopt;
  const Transition& model = chart.transition(model_id);
  Draft draft = chart.draft();
  Transition& changed = draft.transitions[id];
  changed.targets = model.targets;
  changed.actions = model.actions;
  changed.kind = model.kind;
  std::string words = fmt::format("made {} answer {} as {} does", chart.state(changed.source).name,
                                  quote(model), chart.state(model.source).name);
  return finish(chart, space, std::move(draft), std::move(words));
}

}  // namespace evochart::evolve::variation
