// The steps that operators share: choose a place on the chart, and edit a draft.
#pragma once

#include <span>
#include <string>
#include <utility>

#include "evolve/variation/flow.hpp"
#include "evolve/variation/offspring.hpp"

namespace evochart::evolve::variation {

using hsm::Chart;
using hsm::Draft;
using hsm::none;
using hsm::root;
using hsm::State;
using hsm::StateId;
using hsm::StateKind;
using hsm::Transition;
using hsm::TransitionId;
using sim::Random;

/// How often an operator draws a random part again before it declines.
inline constexpr int max_draws = 8;

/// One of the ids below `count` that `suits`, each as likely as another, or `none`.
template <typename Suits>
std::uint32_t choose(Random& random, std::size_t count, const Suits& suits) {
  if (count == 0) return none;
  // Where many suit, guessing finds one sooner than counting them.
  for (int guess = 0; guess < max_draws; ++guess) {
    if (const std::uint32_t id = random.below(count); suits(id)) return id;
  }
  std::uint32_t suitable = 0;
  for (std::uint32_t id = 0; id < count; ++id) suitable += suits(id) ? 1 : 0;
  if (suitable == 0) return none;
  std::uint32_t skip = random.below(suitable);
  for (std::uint32_t id = 0;; ++id) {
    if (suits(id) && skip-- == 0) return id;
  }
}

/// As choose(), over pairs. Both are `none` if no pair suits.
template <typename Suits>
std::pair<std::uint32_t, std::uint32_t> choose_pair(Random& random, std::size_t firsts,
                                                    std::size_t seconds, const Suits& suits) {
  const auto width = static_cast<std::uint32_t>(seconds);
  const std::uint32_t pair = choose(
      random, firsts * seconds, [&](std::uint32_t id) { return suits(id / width, id % width); });
  if (pair == none) return {none, none};
  return {pair / width, pair % width};
}

/// A random transition that is not spontaneous (see flow.hpp), or `none`.
TransitionId choose_prompted(const Offspring& offspring, Random& random);

/// Neither a history nor a final state, so it may have transitions and children.
inline bool is_ordinary(const State& state) {
  return state.kind == StateKind::normal || state.kind == StateKind::parallel;
}

/// Whether the state of a Chart or an Offspring is a child of a compound state, as opposed to the
/// root or a region.
bool is_alternative(const auto& chart, StateId id) {
  return id != root && chart.state(chart.state(id).parent).kind == StateKind::normal;
}

/// Whether they are two children of one compound state.
bool are_alternatives(const auto& chart, StateId a, StateId b) {
  return a != b && chart.state(a).parent == chart.state(b).parent && is_alternative(chart, a);
}

/// Whether the offspring stays within its limits with so many more states and transitions.
inline bool has_room(const Offspring& offspring, std::size_t states, std::size_t transitions) {
  const SizeLimits& limits = offspring.space().limits;
  return offspring.states().size() + states <= limits.states &&
         offspring.transitions().size() + transitions <= limits.transitions;
}

/// The depth of the deepest state in a subtree.
std::size_t deepest_in(const Chart& chart, StateId id);

bool same_trigger(const Transition& a, const Transition& b);
bool same_guard(const Transition& a, const Transition& b);

/// Whether `candidate`, as a transition of `source`, would never fire or would keep another from
/// ever firing: two unguarded transitions on one event clash, for example. Of `others`, only those
/// of `source` count, and `replaced` does not.
bool clashes(std::span<const Transition> others, StateId source, const Transition& candidate,
             const Transition* replaced = nullptr);

/// Adds a transition where it can fire. The first match wins, so a guarded one goes before its
/// source's other transitions, and an unguarded one after them.
void place(Draft& draft, Transition transition);

/// Takes a transition out of the draft.
Transition take(Draft& draft, TransitionId id);

/// As hsm::merge_state(), then drops each transition of `survivor` that can never fire because an
/// earlier one on the same trigger always wins.
void merge_into(Draft& draft, StateId id, StateId survivor);

/// The trigger as descriptions quote it: "`shot`", "`after 10`" or "`when health < 2`".
std::string quote(const Transition& transition);

}  // namespace evochart::evolve::variation
