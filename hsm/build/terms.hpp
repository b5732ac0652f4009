// Sorts the terms of expressions by kind, so that no code depends on the order of the kinds.
#pragma once

#include <cmath>
#include <cstddef>

#include "hsm/model.hpp"

namespace evochart::hsm {

constexpr bool is_arithmetic(Expression::Kind kind) {
  using enum Expression::Kind;
  return kind == negate || kind == multiply || kind == add || kind == subtract;
}

constexpr bool is_ordering(Expression::Kind kind) {
  using enum Expression::Kind;
  return kind == less || kind == less_equal || kind == greater || kind == greater_equal;
}

constexpr bool is_equality(Expression::Kind kind) {
  return kind == Expression::Kind::equal || kind == Expression::Kind::not_equal;
}

constexpr bool is_comparison(Expression::Kind kind) {
  return is_ordering(kind) || is_equality(kind);
}

/// && or ||.
constexpr bool is_junction(Expression::Kind kind) {
  return kind == Expression::Kind::logical_and || kind == Expression::Kind::logical_or;
}

/// !, && or ||.
constexpr bool is_logical(Expression::Kind kind) {
  return kind == Expression::Kind::logical_not || is_junction(kind);
}

/// A guard, a variable, a sense or a named number: the kinds that Chart tells apart by name.
constexpr bool is_bare_name(Expression::Kind kind) {
  using enum Expression::Kind;
  return kind == guard || kind == variable || kind == sense || kind == number;
}

/// An integer or a fraction.
constexpr bool is_numeral(Expression::Kind kind) {
  return kind == Expression::Kind::integer || kind == Expression::Kind::fraction;
}

constexpr std::size_t operand_count(Expression::Kind kind) {
  if (kind == Expression::Kind::logical_not || kind == Expression::Kind::negate) return 1;
  return is_arithmetic(kind) || is_comparison(kind) || is_junction(kind) ? 2 : 0;
}

inline bool is_whole(double value) { return std::trunc(value) == value; }

/// Of a numeral, or of a named number in a Chart.
inline double constant_value(const Expression& term) {
  return term.kind == Expression::Kind::integer ? static_cast<double>(term.value) : term.real;
}

}  // namespace evochart::hsm
