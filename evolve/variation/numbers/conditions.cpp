#include "evolve/variation/numbers/conditions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "evolve/variation/numbers/dials.hpp"
#include "evolve/variation/parts.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/build/terms.hpp"

namespace evochart::evolve::variation {
namespace {

using hsm::Expression;
namespace compose = hsm::compose;

constexpr double weighted_share = 0.1;
// To steer is mostly to weigh a place against a speed, and to push as hard as one can.
constexpr double steered_weighted_share = 0.6;
constexpr double steered_extreme_share = 0.7;
// More would not be read, and costs the size penalty nothing.
constexpr std::size_t most_tests_in_a_condition = 3;
constexpr double guard_test_share = 0.3;
constexpr double two_tests_share = 0.4;
constexpr double either_share = 0.15;

// Distances, times and angles mostly matter near this.
double usual_value(const sim::Sense& sense) { return std::clamp(0.0, sense.low, sense.high); }

std::size_t count_tests(const Expression& condition) {
  if (!hsm::is_junction(condition.kind)) return 1;
  return count_tests(condition.operands[0]) + count_tests(condition.operands[1]);
}

}  // namespace

bool has_room_for_test(const Transition& transition) {
  return !transition.guard || count_tests(*transition.guard) < most_tests_in_a_condition;
}

Expression both(const std::optional<Expression>& condition, Expression test) {
  if (!condition || condition->kind == Expression::Kind::boolean) return test;
  return compose::binary(Expression::Kind::logical_and, *condition, std::move(test));
}

double random_value(const sim::Argument& argument, const sim::Palette& palette, Random& random) {
  if (is_steered(palette) && random.chance(steered_extreme_share)) {
    return random.chance(0.5) ? argument.low : argument.high;
  }
  const double width = argument.high - argument.low + (argument.whole ? 1 : 0);
  const double value = rounded(argument.low + random.unit() * width, significant_digits);
  return std::clamp(argument.whole ? std::floor(value) : value, argument.low, argument.high);
}

Expression random_threshold(const sim::Sense& sense, Random& random) {
  // Anywhere in the range, or more often nearer to the usual value.
  const double usual = usual_value(sense);
  double offset = sense.low + random.unit() * (sense.high - sense.low) - usual;
  for (std::uint32_t shrinks = random.below(3); shrinks > 0; --shrinks) offset *= random.unit();
  const bool below = random.chance(0.5);
  double limit = usual + offset;
  if (sense.whole) limit = std::floor(limit) + (below ? 1 : 0);
  return compose::binary(below ? Expression::Kind::less : Expression::Kind::greater,
                         compose::sense(sense.name),
                         compose::numeral(rounded(limit, significant_digits)));
}

void add_weighted_sense(Expression& comparison, const sim::Sense& sense, const sim::Sense& other,
                        Random& random) {
  static constexpr std::array strengths = {0.1, 0.2, 0.5, 1.0, 2.0, 5.0};
  const double ratio = (sense.high - sense.low) / (other.high - other.low);
  const double even = std::isnormal(ratio) ? std::min(ratio, hsm::max_number / 10) : 1;
  const double weight = rounded(even * random.pick(strengths), 1);
  const bool adds = random.chance(0.5);
  Expression term = compose::sense(other.name);
  term = compose::binary(Expression::Kind::multiply, compose::numeral(weight), std::move(term));
  std::vector<Expression>& sides = comparison.operands;
  sides[0] = compose::binary(adds ? Expression::Kind::add : Expression::Kind::subtract,
                             std::move(sides[0]), std::move(term));
  const double shift = (adds ? weight : -weight) * usual_value(other);
  sides[1] = compose::numeral(rounded(hsm::constant_value(sides[1]) + shift, significant_digits));
}

Expression random_comparison(const sim::Palette& palette, Random& random, double sign_share) {
  const std::size_t count = palette.senses.size();
  const std::size_t first = random.below(count);
  const sim::Sense& sense = palette.senses[first];
  const bool steered = is_steered(palette);
  Expression comparison = random_threshold(sense, random);
  if (steered && sense.low < 0 && sense.high > 0 && random.chance(sign_share)) {
    comparison.operands[1] = compose::integer(0);
  }
  if (count > 1 && random.chance(steered ? steered_weighted_share : weighted_share)) {
    const std::size_t second = (first + 1 + random.below(count - 1)) % count;
    add_weighted_sense(comparison, sense, palette.senses[second], random);
  }
  return comparison;
}

Expression random_test(const sim::Palette& palette, Random& random) {
  if (palette.guards.empty() || (!palette.senses.empty() && !random.chance(guard_test_share))) {
    return random_comparison(palette, random);
  }
  return guard_or_denial(random.pick(palette.guards), random);
}

Expression random_condition(const sim::Palette& palette, Random& random) {
  Expression first = random_test(palette, random);
  if (!random.chance(two_tests_share)) return first;
  Expression second =
      palette.senses.empty() ? random_test(palette, random) : random_comparison(palette, random);
  return compose::binary(
      random.chance(either_share) ? Expression::Kind::logical_or : Expression::Kind::logical_and,
      std::move(first), std::move(second));
}

}  // namespace evochart::evolve::variation
