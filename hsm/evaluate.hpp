// Computes the value of an expression.
//
// Not API: it is installed only because API headers include it, and may change in any version.
#pragma once

#include <cstdint>

#include "hsm/model.hpp"

namespace evochart::hsm {

/// Applies an arithmetic or comparing operator. Arithmetic wraps round.
constexpr std::int64_t apply(Expression::Kind kind, std::int64_t left, std::int64_t right) {
  using enum Expression::Kind;
  const auto a = static_cast<std::uint64_t>(left);
  const auto b = static_cast<std::uint64_t>(right);
  switch (kind) {
    case multiply:
      return static_cast<std::int64_t>(a * b);
    case add:
      return static_cast<std::int64_t>(a + b);
    case subtract:
      return static_cast<std::int64_t>(a - b);
    case less:
      return left < right;
    case less_equal:
      return left <= right;
    case greater:
      return left > right;
    case greater_equal:
      return left >= right;
    case equal:
      return left == right;
    default:
      return left != right;
  }
}

/// `look_up(expression)` gives the value of a guard, a variable or an In(state).
/// Operands are evaluated left to right, and `&&` and `||` stop as soon as they can.
template <typename LookUp>
std::int64_t evaluate(const Expression& expression, const LookUp& look_up) {
  using enum Expression::Kind;
  const auto operand = [&](std::size_t i) { return evaluate(expression.operands[i], look_up); };
  switch (expression.kind) {
    case integer:
    case boolean:
      return expression.value;
    case guard:
    case variable:
    case in_state:
      return look_up(expression);
    case logical_not:
      return operand(0) == 0;
    case negate:
      return apply(subtract, 0, operand(0));
    case logical_and:
      return operand(0) != 0 && operand(1) != 0;
    case logical_or:
      return operand(0) != 0 || operand(1) != 0;
    default: {
      const std::int64_t left = operand(0);
      return apply(expression.kind, left, operand(1));
    }
  }
}

}  // namespace evochart::hsm
