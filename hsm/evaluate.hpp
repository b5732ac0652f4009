// Computes the value of an expression.
//
// Not API: it is installed only because API headers include it, and may change in any version.
#pragma once

#include <cstdint>

#include "hsm/model.hpp"

namespace evochart::hsm {

/// Added to a count of ticks before it is rounded, since 0.3 / 0.1 is a little under 3 in doubles.
inline constexpr double tick_slack = 1e-9;

/// Applies an arithmetic or comparing operator. It is not inline, so that no compiler can fuse a
/// product with a sum, whatever a game's flags are.
double apply_in_doubles(Expression::Kind kind, double left, double right);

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

template <typename LookUp, typename ReadSense>
std::int64_t evaluate(const Expression& expression, const LookUp& look_up,
                      const ReadSense& read_sense);

/// The value of a term that is `in_doubles`.
template <typename LookUp, typename ReadSense>
double evaluate_in_doubles(const Expression& term, const LookUp& look_up,
                           const ReadSense& read_sense) {
  using enum Expression::Kind;
  const auto operand = [&](std::size_t i) {
    return evaluate_in_doubles(term.operands[i], look_up, read_sense);
  };
  switch (term.kind) {
    case fraction:
    case number:
      return term.real;
    case sense:
      return read_sense(term);
    case negate:
      return -operand(0);
    case multiply:
    case add:
    case subtract: {
      const double left = operand(0);
      return apply_in_doubles(term.kind, left, operand(1));
    }
    default:
      return static_cast<double>(evaluate(term, look_up, read_sense));
  }
}

/// `look_up(term)` gives the value of a guard, a variable or an In(state), and `read_sense(term)`
/// that of a sense. Operands are evaluated left to right, and `&&` and `||` stop as soon as they
/// can. A number in doubles that stands as a condition gives whether it is other than 0.
template <typename LookUp, typename ReadSense>
std::int64_t evaluate(const Expression& expression, const LookUp& look_up,
                      const ReadSense& read_sense) {
  using enum Expression::Kind;
  const auto operand = [&](std::size_t i) {
    return evaluate(expression.operands[i], look_up, read_sense);
  };
  // Most comparisons are of a sense with a literal, which then take no further call.
  const auto real = [&](const Expression& term) -> double {
    if (term.kind == sense) return read_sense(term);
    if (term.kind == integer) return static_cast<double>(term.value);
    return evaluate_in_doubles(term, look_up, read_sense);
  };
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
    case logical_and:
      return operand(0) != 0 && operand(1) != 0;
    case logical_or:
      return operand(0) != 0 || operand(1) != 0;
    case fraction:
    case sense:
      return real(expression) != 0;
    case number:
      return expression.in_doubles ? expression.real != 0 : expression.value;
    case negate:
      return expression.in_doubles ? real(expression) != 0 : apply(subtract, 0, operand(0));
    default: {
      if (expression.operands[0].in_doubles) {
        const double left = real(expression.operands[0]);
        return apply_in_doubles(expression.kind, left, real(expression.operands[1])) != 0;
      }
      const std::int64_t left = operand(0);
      return apply(expression.kind, left, operand(1));
    }
  }
}

/// With every sense at 0.
template <typename LookUp>
std::int64_t evaluate(const Expression& expression, const LookUp& look_up) {
  return evaluate(expression, look_up, [](const Expression& /*sense*/) { return 0.0; });
}

}  // namespace evochart::hsm
