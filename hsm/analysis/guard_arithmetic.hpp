// Finds where a chart treats something that is true or false as a number, as in `dist < 120`,
// and like slips with numbers.
#pragma once

#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

struct GuardArithmetic {
  Location where;
  std::string message;
  StateId state = root;
  /// `none` if it is in a state's actions, or a variable's first value.
  TransitionId transition = none;
};

/// Such a chart is valid, and the guard counts as 1 or 0, but that is seldom what was meant.
std::vector<GuardArithmetic> find_guard_arithmetic(const Chart& chart);

/// The same, as located messages.
std::vector<std::string> guard_arithmetic_warnings(const Chart& chart);

/// For a chart that is to run in no world, which could declare them for it. Throws InputError for
/// seconds with no tick length, and for a name that can only be meant as a sense.
void require_declarations(const Chart& chart);

}  // namespace evochart::hsm
