#include "sim/chase/lanes/conditions.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/evaluate.hpp"

namespace evochart::sim::chase {
namespace {

using TermKind = hsm::Expression::Kind;

// With these, no sum overflows, and a weight can be divided by a power of two without rounding.
bool is_moderate(double number) {
  return number == 0 || hsm::Interval{1e-100, 1e100}.contains(std::abs(number));
}

}  // namespace

Choice ConditionWriter::add(const hsm::Expression& condition, const hsm::Configuration& states,
                            Choice yes, Choice no) {
  const std::vector<hsm::Expression>& operands = condition.operands;
  switch (condition.kind) {
    case TermKind::logical_not:
      return add(operands[0], states, no, yes);
    case TermKind::logical_and:
      return add(operands[0], states, add(operands[1], states, yes, no), no);
    case TermKind::logical_or:
      return add(operands[0], states, yes, add(operands[1], states, yes, no));
    case TermKind::guard:
      return ask({1 << binding_.guard(condition.id)}, yes, no);
    default:
      return hsm::has_term(condition, TermKind::sense)
                 ? add_comparison(condition, yes, no)
                 : add_guards(condition, states, {no, yes}, 0, 0);
  }
}

Choice ConditionWriter::ask(Test test, Choice yes, Choice no) {
  if (!test.when_set) std::swap(yes, no);
  if (test.fact == 0 || yes == no) return no;
  const std::size_t choice = conditions_.first_question + conditions_.questions.size();
  succeeded_ = succeeded_ && choice <= std::numeric_limits<Choice>::max();
  if (!succeeded_) return no;
  conditions_.questions.push_back({test.fact, {no, yes}});
  return static_cast<Choice>(choice);
}

// Tries both values of `guard` and of each after it. `holding` has the values of those before.
Choice ConditionWriter::add_guards(const hsm::Expression& condition,
                                   const hsm::Configuration& states, std::array<Choice, 2> next,
                                   std::size_t guard, std::int32_t holding) {
  if (guard < guard_count) {
    const Choice with = add_guards(condition, states, next, guard + 1, holding | 1 << guard);
    return ask({1 << guard}, with, add_guards(condition, states, next, guard + 1, holding));
  }
  const auto look_up = [&](const hsm::Expression& leaf) -> std::int64_t {
    if (leaf.kind == TermKind::guard) return holding >> binding_.guard(leaf.id) & 1;
    return states[leaf.id] != 0 ? 1 : 0;
  };
  return next[hsm::evaluate(condition, look_up) != 0 ? 1 : 0];
}

Choice ConditionWriter::add_comparison(const hsm::Expression& comparison, Choice yes, Choice no) {
  const auto less = [&](Choice a, Choice b) { return ask(test_of(comparison, true), a, b); };
  const auto greater = [&](Choice a, Choice b) { return ask(test_of(comparison, false), a, b); };
  switch (comparison.kind) {
    case TermKind::less:
      return less(yes, no);
    case TermKind::greater:
      return greater(yes, no);
    case TermKind::less_equal:
      return greater(no, yes);
    case TermKind::greater_equal:
      return less(no, yes);
    case TermKind::equal:
      return less(no, greater(no, yes));
    default:  // `!=`, or a number that stands alone and so is compared with 0
      return less(yes, greater(yes, no));
  }
}

// Whether the left side is less than the right, or else greater. Each rearrangement is exact.
ConditionWriter::Test ConditionWriter::test_of(const hsm::Expression& comparison, bool is_less) {
  for (const Known& known : known_) {
    if (known.comparison == &comparison && known.is_less == is_less) return known.test;
  }
  const bool has_sides = hsm::is_comparison(comparison.kind);
  Sum low = sum_of(has_sides ? comparison.operands[0] : comparison);
  Sum high = has_sides ? sum_of(comparison.operands[1]) : Sum{};
  if (!is_less) std::swap(low, high);
  const auto negated = [](Term term) { return Term{-term.weight, term.sense}; };
  const auto is_one_term = [](const Sum& sum) { return sum[1].weight == 0; };
  Test test;
  if (!high[0].sense) {
    test = test_below(low, high[0].weight);
  } else if (!low[0].sense) {
    test = test_below({negated(high[0]), negated(high[1])}, -low[0].weight);
  } else if (is_one_term(low) && is_one_term(high)) {
    test = test_below({low[0], negated(high[0])}, 0);
  } else {
    succeeded_ = false;
  }
  known_.push_back({&comparison, is_less, test});
  return test;
}

ConditionWriter::Test ConditionWriter::test_below(Sum sum, double bound) {
  if (!succeeded_) return {};
  for (const Term& term : sum) {
    if (term.sense) conditions_.senses |= bit_of(*term.sense);
  }
  const Sense first = sum[0].sense.value();
  if (const std::optional<Sense> second = sum[1].sense) {
    const WeightedSum fact{.masks = {mask_of(first), mask_of(*second)},
                           .weights = {std::ldexp(sum[0].weight, -shift_of(first)),
                                       std::ldexp(sum[1].weight, -shift_of(*second))},
                           .below = bound};
    return {first_sum_fact << fact_for(fact, conditions_.sums, most_sums)};
  }
  // Rounding keeps order, so the answer changes at most once as the sense grows.
  const auto holds = [&](int value) { return sum[0].weight * value + sum[1].weight < bound; };
  int last_alike = 0;
  for (int bit = 1 << (sense_bits - 1); bit > 0; bit /= 2) {
    if (holds(last_alike + bit) == holds(0)) last_alike += bit;
  }
  const Threshold fact{mask_of(first), last_alike << shift_of(first)};
  return {first_threshold_fact << fact_for(fact, conditions_.thresholds, most_thresholds),
          !holds(0)};
}

ConditionWriter::Term ConditionWriter::term_of(const hsm::Expression& expression) {
  Term term;
  if (expression.kind == TermKind::sense) {
    term = {1, static_cast<Sense>(binding_.sense(expression.id))};
  } else if (!hsm::has_term(expression, TermKind::sense)) {
    const auto refuse = [&](const hsm::Expression& /*leaf*/) {
      succeeded_ = false;
      return 0;
    };
    term.weight = hsm::evaluate_in_doubles(expression, refuse, refuse);
  } else if (expression.kind == TermKind::negate) {
    term = term_of(expression.operands[0]);
    term.weight = -term.weight;
  } else if (expression.kind == TermKind::multiply) {
    Term factor = term_of(expression.operands[0]);
    term = term_of(expression.operands[1]);
    if (factor.sense) std::swap(factor, term);
    // A second product would be rounded twice.
    succeeded_ = succeeded_ && !factor.sense && std::abs(term.weight) == 1;
    term.weight *= factor.weight;
  } else {
    succeeded_ = false;
  }
  succeeded_ = succeeded_ && is_moderate(term.weight);
  return term;
}

// A term with a sense comes first, and a lone term has 0 beside it.
ConditionWriter::Sum ConditionWriter::sum_of(const hsm::Expression& expression) {
  const bool is_sum = expression.kind == TermKind::add || expression.kind == TermKind::subtract;
  if (!is_sum || !hsm::has_term(expression, TermKind::sense)) return {term_of(expression), Term{}};
  Sum sum{term_of(expression.operands[0]), term_of(expression.operands[1])};
  if (expression.kind == TermKind::subtract) sum[1].weight = -sum[1].weight;
  if (!sum[0].sense) std::swap(sum[0], sum[1]);
  return sum;
}

// Its position in `facts`, to which it is added if it is new.
template <typename Fact>
std::int32_t ConditionWriter::fact_for(const Fact& fact, std::vector<Fact>& facts,
                                       std::size_t most) {
  const auto position = static_cast<std::size_t>(std::ranges::find(facts, fact) - facts.begin());
  succeeded_ = succeeded_ && position < most;
  if (!succeeded_) return 0;
  if (position == facts.size()) facts.push_back(fact);
  return static_cast<std::int32_t>(position);
}

}  // namespace evochart::sim::chase
