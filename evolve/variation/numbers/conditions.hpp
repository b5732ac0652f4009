// Draws random numbers, comparisons and conditions from a palette's senses.
#pragma once

#include "evolve/variation/mutation.hpp"

namespace evochart::evolve::variation {

/// Of every number that evolution writes.
inline constexpr int significant_digits = 3;

/// Within the argument's range.
double random_value(const sim::Argument& argument, const sim::Palette& palette, Random& random);

/// `sense < c` or `sense > c`, with a `c` that the sense can be on either side of.
hsm::Expression random_threshold(const sim::Sense& sense, Random& random);

/// Turns `sense < c` into `sense + w * other < c`, and moves `c` so that it means the same while
/// `other` has a usual value.
void add_weighted_sense(hsm::Expression& comparison, const sim::Sense& sense,
                        const sim::Sense& other, Random& random);

/// A threshold, at times on a weighted sum of two senses. The palette must have a sense. If it is
/// steered, `sign_share` of those on a sense that can be negative are at 0.
hsm::Expression random_comparison(const sim::Palette& palette, Random& random,
                                  double sign_share = 0.3);

/// A comparison, a guard or its denial, or two of those joined. The palette must have a sense or
/// a guard.
hsm::Expression random_condition(const sim::Palette& palette, Random& random);

/// One of those on its own.
hsm::Expression random_test(const sim::Palette& palette, Random& random);

/// Whether a transition's condition is short enough to gain a test.
bool has_room_for_test(const Transition& transition);

/// `condition && test`, or just the test if there is no condition but `true`.
hsm::Expression both(const std::optional<hsm::Expression>& condition, hsm::Expression test);

inline hsm::Expression always() { return {hsm::Expression::Kind::boolean, 1}; }

}  // namespace evochart::evolve::variation
