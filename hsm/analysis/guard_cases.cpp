#include "hsm/analysis/guard_cases.hpp"

#include <algorithm>

#include "hsm/evaluate.hpp"
#include "hsm/formats/syntax/expression.hpp"

namespace evochart::hsm {
namespace {

bool reads_variable(const Expression& expression, GuardCases& cases) {
  cases.spend(1);
  return expression.kind == Expression::Kind::variable ||
         std::ranges::any_of(expression.operands, [&](const Expression& operand) {
           return reads_variable(operand, cases);
         });
}

}  // namespace

bool GuardCases::holds(const Expression& condition) {
  using enum Expression::Kind;
  spend(1);
  if (condition.kind == logical_not) return !holds(condition.operands[0]);
  if (condition.kind == logical_and) {
    return holds(condition.operands[0]) && holds(condition.operands[1]);
  }
  if (condition.kind == logical_or) {
    return holds(condition.operands[0]) || holds(condition.operands[1]);
  }
  if (reads_variable(condition, *this)) return ask(condition);
  const auto look_up = [&](const Expression& leaf) -> std::int64_t {
    if (leaf.kind == in_state && configuration_ != nullptr) return (*configuration_)[leaf.id];
    return ask(leaf) ? 1 : 0;
  };
  return evaluate(condition, look_up) != 0;
}

bool GuardCases::ask(const Expression& question) {
  const auto [place, is_new] = literals_.try_emplace(&question);
  if (is_new) place->second = literal_of(question);
  const auto [unknown, denied] = place->second;
  if (answers_[unknown] == Answer::open) {
    answers_[unknown] = Answer::no;
    asked_.push_back(unknown);
  }
  return (answers_[unknown] == Answer::yes) != denied;
}

// A comparison shares its unknown with its opposite, so `n < 3` and `n >= 3` exclude each other.
GuardCases::Literal GuardCases::literal_of(const Expression& question) {
  using enum Expression::Kind;
  Expression plain = question;
  if (question.kind == not_equal) plain.kind = equal;
  if (question.kind == greater_equal) plain.kind = less;
  if (question.kind == less_equal) plain.kind = greater;
  const auto count = static_cast<std::uint32_t>(unknowns_.size());
  const std::uint32_t unknown = unknowns_.try_emplace(write_expression(plain), count).first->second;
  answers_.resize(unknowns_.size(), Answer::open);
  return {unknown, plain.kind != question.kind};
}

bool GuardCases::next_case() {
  for (; !asked_.empty(); asked_.pop_back()) {
    Answer& last = answers_[asked_.back()];
    last = last == Answer::no ? Answer::yes : Answer::open;
    if (last == Answer::yes) return true;
  }
  return false;
}

void GuardCases::forget() {
  for (const std::uint32_t unknown : asked_) answers_[unknown] = Answer::open;
  asked_.clear();
}

}  // namespace evochart::hsm
