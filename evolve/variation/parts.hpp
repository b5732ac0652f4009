// Draws random triggers, guards, actions, activities and transitions from a palette.
#pragma once

#include "evolve/variation/mutation.hpp"

namespace evochart::evolve::variation {

/// From 1 to `longest`, which is at least 1, on a log scale: 2 to 3 is as likely as 16 to 31.
hsm::Tick random_delay(hsm::Tick longest, Random& random);

/// Puts the transition on an event or a timer. Returns false if the palette has neither.
bool draw_trigger(Transition& transition, const sim::Palette& palette, Random& random);

inline bool has_conditions(const sim::Palette& palette) {
  return !palette.guards.empty() || !palette.senses.empty();
}

/// `g` or `!g`.
hsm::Expression guard_or_denial(const sim::Word& word, Random& random);

/// One of those, sometimes two joined, or a condition on senses. The palette must have either.
hsm::Expression random_guard(const sim::Palette& palette, Random& random);

/// The palette must have an action.
hsm::Action random_call(const sim::Palette& palette, Random& random);

/// A transition that does not clash with `others`, at times with a guard or an action. If the
/// palette has senses it may be a `when` rule.
std::optional<Transition> random_transition(std::span<const Transition> others, StateId source,
                                            StateId target, const sim::Palette& palette,
                                            Random& random);

/// Places a random transition, if there is room and a free trigger. Returns whether it did.
bool connect(Draft& draft, StateId source, StateId target, const Space& space, Random& random);

/// The palette's channel for an activity, or `none`.
std::uint32_t channel_of(const sim::Palette& palette, const hsm::Activity& activity);

/// Whether a state in the subtree names an activity of this channel of the palette.
bool uses_channel(std::span<const State> states, StateId id, const sim::Palette& palette,
                  std::uint32_t channel);

/// A random channel, most often one that is in use at or around the state. `none` if the palette
/// has no activity.
std::uint32_t channel_near(std::span<const State> states, StateId id, const sim::Palette& palette,
                           Random& random);

hsm::Activity with_random_arguments(const sim::Palette& palette, std::size_t channel,
                                    std::size_t position, Random& random);

/// An activity of the channel, if it has one that takes arguments or is not among `unlike`.
std::optional<hsm::Activity> random_activity(const sim::Palette& palette, std::uint32_t channel,
                                             std::span<const hsm::Activity> unlike, Random& random);

/// Whether one of the others has its name and arguments. It need not be in a chart yet.
bool is_among(const hsm::Activity& activity, std::span<const hsm::Activity> others);

}  // namespace evochart::evolve::variation
