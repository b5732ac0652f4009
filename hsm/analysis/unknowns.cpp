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
      Threshold threshold{sides[at].name, constant_value(sides[1 - at]), below != strict};
      const std::string text =
          fmt::format("<{} {} {}", threshold.or_equal, threshold.limit, threshold.sense);
      return {enrol(text, std::move(threshold)), !below};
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
    thresholds_.push_back(std::move(threshold));
  }
  return unknown;
}

void Unknowns::settle(std::uint32_t unknown) {
  answers_[unknown] = Answer::no;
  const std::optional<Threshold>& own = thresholds_[unknown];
  const auto forces = [&](const Asked& earlier) {
    const std::optional<Threshold>& other = thresholds_[earlier.unknown];
    if (!own || !other || other->sense != own->sense) return false;
    const bool is_lower =
        std::pair(other->limit, other->or_equal) < std::pair(own->limit, own->or_equal);
    return is_lower == (answers_[earlier.unknown] == Answer::yes);
  };
  const auto cause = own ? std::ranges::find_if(asked_, forces) : asked_.end();
  const bool is_forced = cause != asked_.end();
  if (is_forced) answers_[unknown] = answers_[cause->unknown];
  asked_.push_back({unknown, is_forced});
}

bool Unknowns::next_case() {
  for (; !asked_.empty(); asked_.pop_back()) {
    Answer& last = answers_[asked_.back().unknown];
    last = last == Answer::no && !asked_.back().is_forced ? Answer::yes : Answer::open;
    if (last == Answer::yes) return true;
  }
  return false;
}

void Unknowns::forget() {
  for (const Asked& asked : asked_) answers_[asked.unknown] = Answer::open;
  asked_.clear();
}

}  // namespace evochart::hsm
