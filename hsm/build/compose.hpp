// Shorthands that build expressions, actions and unused names, for code that rewrites charts.
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "hsm/build/terms.hpp"
#include "hsm/model.hpp"

namespace evochart::hsm::compose {

inline Expression integer(std::int64_t value) { return {Expression::Kind::integer, value}; }

/// An integer where the value is whole, so that it is written without a point.
inline Expression numeral(double value) {
  if (is_whole(value) && std::abs(value) <= max_number) {
    return integer(static_cast<std::int64_t>(value));
  }
  return {.kind = Expression::Kind::fraction, .real = value};
}

/// The draft must declare it.
inline Expression sense(std::string name) {
  return {.kind = Expression::Kind::sense, .name = std::move(name)};
}

inline Expression variable(std::string name) {
  return {.kind = Expression::Kind::variable, .name = std::move(name)};
}

inline Expression in_state(std::string name) {
  return {.kind = Expression::Kind::in_state, .name = std::move(name)};
}

inline Expression negation(Expression operand) {
  Expression result{Expression::Kind::logical_not};
  result.operands.push_back(std::move(operand));
  return result;
}

inline Expression binary(Expression::Kind kind, Expression left, Expression right) {
  Expression result{kind};
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

inline Expression equals(std::string name, std::int64_t value) {
  return binary(Expression::Kind::equal, variable(std::move(name)), integer(value));
}

inline Action assignment(std::string name, Expression value) {
  return {.kind = Action::Kind::assign, .name = std::move(name), .value = std::move(value)};
}

/// Turns `guard` into `condition && guard`, or into `condition` if there is none.
inline void require(std::optional<Expression>& guard, Expression condition) {
  guard = guard ? binary(Expression::Kind::logical_and, std::move(condition), std::move(*guard))
                : std::move(condition);
}

/// `wanted`, or else the first of wanted_2, wanted_3, ... that is not `taken`.
template <typename Taken>
std::string fresh_name(const std::string& wanted, const Taken& taken) {
  std::string name = wanted;
  for (int number = 2; taken(name); ++number) name = wanted + "_" + std::to_string(number);
  return name;
}

}  // namespace evochart::hsm::compose
