#include "hsm/analysis/guard_cases.hpp"

#include <algorithm>

#include "hsm/build/terms.hpp"
#include "hsm/evaluate.hpp"

namespace evochart::hsm {
namespace {

bool reads_quantity(const Expression& expression, GuardCases& cases) {
  cases.spend(1);
  return (is_bare_name(expression.kind) && expression.kind != Expression::Kind::guard) ||
         std::ranges::any_of(expression.operands, [&](const Expression& operand) {
           return reads_quantity(operand, cases);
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
  if (reads_quantity(condition, *this)) return ask(condition);
  const auto look_up = [&](const Expression& leaf) -> std::int64_t {
    if (leaf.kind == in_state && configuration_ != nullptr) return (*configuration_)[leaf.id];
    return ask(leaf) ? 1 : 0;
  };
  return evaluate(condition, look_up) != 0;
}

bool GuardCases::ask(const Expression& condition) {
  const auto [place, is_new] = questions_.try_emplace(&condition);
  if (is_new) place->second = unknowns_.question_for(condition);
  return unknowns_.ask(place->second);
}

}  // namespace evochart::hsm
