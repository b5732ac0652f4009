#include "hsm/analysis/unknowns.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "hsm/build/terms.hpp"
#include "hsm/formats/syntax/expression.hpp"

namespace evochart::hsm {
namespace {

// Two charts may give one name different values, or different kinds.
std::string identity_of(const Expression& condition) {
  return write_expression(condition, [](const Expression& leaf) {
    return fmt::format("{}:{}:{}", static_cast<int>(leaf.kind), quote(leaf.name), leaf.real);
  });
}

}  // namespace

Unknowns::Question Unknowns::question_for(const Expression& condition) {
  using enum Expression::Kind;
  if (condition.kind == guard) return {enrol("?" + condition.name)};
  const std::vector<Expression>& sides = condition.operands;
  if (is_ordering(condition.kind)) {
    // A named number is there to be changed, so nothing is concluded from its value.
    const std::size_t at = sides[0].kind == sense ? 0 : 1;
    if (sides[at].kind == sense && is_numeral(sides[1 - at].kind)) {
      const bool below = (condition.kind == less || condition.kind == less_equal) == (at == 0);
      const bool strict = condition.kind == less || condition.kind == greater;
      const Threshold threshold{senses_.add(sides[at].name), constant_value(sides[1 - at]),
                                below != strict};
      const std::string text =
          fmt::format("<{} {} {}", threshold.or_equal, threshold.limit, sides[at].name);
      bounds_.resize(senses_.size());
      return {enrol(text, threshold), !below};
    }
  }
  Expression plain = condition;
  if (condition.kind == not_equal) plain.kind = equal;
  // Doubles that overflow may give a value that is neither less than another nor at least as great.
  const auto may_overflow = [](const Expression& side) {
    return side.in_doubles && is_arithmetic(side.kind);
  };
  if (std::ranges::none_of(sides, may_overflow)) {
    if (condition.kind == greater_equal) plain.kind = less;
    if (condition.kind == less_equal) plain.kind = greater;
  }
  return {enrol(identity_of(plain)), plain.kind != condition.kind};
}

std::uint32_t Unknowns::enrol(std::string_view text, std::optional<Threshold> threshold) {
  const std::uint32_t unknown = texts_.add(text);
  if (unknown == answers_.size()) {
    answers_.push_back(Answer::open);
    thresholds_.push_back(threshold);
  }
  return unknown;
}

void Unknowns::settle(std::uint32_t unknown) {
  Asked& asked = asked_.emplace_back(Asked{unknown});
  bool must_hold = false;
  if (const std::optional<Threshold>& own = thresholds_[unknown]) {
    const auto is_lower = [key = std::pair(own->limit, own->or_equal)](const Threshold& other) {
      return std::pair(other.limit, other.or_equal) < key;
    };
    asked.before = bounds_[own->sense];
    const Bounds& bounds = asked.before;
    must_hold = bounds.ceiling && is_lower(*bounds.ceiling);
    asked.is_forced = must_hold || (bounds.floor && !is_lower(*bounds.floor));
  }
  set_answer(asked, must_hold ? Answer::yes : Answer::no);
}

// Only the last that was asked may be changed.
void Unknowns::set_answer(const Asked& asked, Answer answer) {
  answers_[asked.unknown] = answer;
  const std::optional<Threshold>& own = thresholds_[asked.unknown];
  if (!own || asked.is_forced) return;
  Bounds& bounds = bounds_[own->sense] = asked.before;
  if (answer != Answer::open) (answer == Answer::yes ? bounds.ceiling : bounds.floor) = own;
}

bool Unknowns::next_case() {
  for (; !asked_.empty(); asked_.pop_back()) {
    const Asked& last = asked_.back();
    const bool flips = answers_[last.unknown] == Answer::no && !last.is_forced;
    set_answer(last, flips ? Answer::yes : Answer::open);
    if (flips) return true;
  }
  return false;
}

void Unknowns::forget() {
  for (; !asked_.empty(); asked_.pop_back()) set_answer(asked_.back(), Answer::open);
}

}  // namespace evochart::hsm
