#include "sim/palette/faults.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include <fmt/format.h>

#include "hsm/build/numbers.hpp"
#include "hsm/build/terms.hpp"

namespace evochart::sim {
namespace {

using Fault = std::optional<std::string>;

// In a condition these are operators or constants.
constexpr std::array<std::string_view, 7> words_of_conditions = {"true", "false", "and", "or",
                                                                 "not",  "is",    "In"};

// What senses and arguments have in common.
template <typename Number>
Fault number_fault(const Number& number, const std::vector<Number>& all) {
  if (number.name.empty()) return "has no name";
  if (std::ranges::count(all, number.name, &Number::name) > 1) return "is declared twice";
  const hsm::Interval allowed{-hsm::max_number, hsm::max_number};
  if (!allowed.contains(number.low) || !allowed.contains(number.high)) {
    return fmt::format("has the range {}..{}, which must lie within {:g}..{:g}", number.low,
                       number.high, allowed.low, allowed.high);
  }
  if (number.low >= number.high) {
    return fmt::format("has the range {}..{}; its low end must be under its high end", number.low,
                       number.high);
  }
  if (number.whole && !(hsm::is_whole(number.low) && hsm::is_whole(number.high))) {
    return fmt::format("is whole, but its range {}..{} is not", number.low, number.high);
  }
  return std::nullopt;
}

Fault sense_fault(const Sense& sense, const Palette& palette) {
  if (std::ranges::count(palette.guards, sense.name, &Word::name) > 0) {
    return "has the name of a guard; rename one";
  }
  if (std::ranges::count(words_of_conditions, sense.name) > 0) {
    return "has a name that means something else in a condition; rename it";
  }
  return number_fault(sense, palette.senses);
}

Fault argument_fault(const Argument& argument, const Activity& activity) {
  if (Fault fault = number_fault(argument, activity.arguments)) return fault;
  if (!hsm::Interval{argument.low, argument.high}.contains(argument.fallback)) {
    return fmt::format("has the default {}, outside its range {}..{}", argument.fallback,
                       argument.low, argument.high);
  }
  if (argument.whole && !hsm::is_whole(argument.fallback)) {
    return fmt::format("is whole, but its default {} is not", argument.fallback);
  }
  return std::nullopt;
}

Fault activity_fault(const Activity& activity) {
  if (activity.arguments.size() > hsm::max_arguments) {
    return fmt::format("the activity '{}' has over {} arguments", activity.name,
                       hsm::max_arguments);
  }
  for (const Argument& argument : activity.arguments) {
    if (const Fault fault = argument_fault(argument, activity)) {
      return fmt::format("the argument '{}' of '{}' {}", argument.name, activity.name, *fault);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> palette_fault(const Palette& palette) {
  for (const Sense& sense : palette.senses) {
    if (const Fault fault = sense_fault(sense, palette)) {
      return fmt::format("the sense '{}' {}", sense.name, *fault);
    }
  }
  for (const Channel& channel : palette.channels) {
    for (const Activity& activity : channel.activities) {
      if (Fault fault = activity_fault(activity)) return fault;
    }
  }
  if (palette.tick_seconds != 0 && !hsm::tick_lengths.contains(palette.tick_seconds)) {
    return fmt::format("'tick_seconds' is {}, but a tick must last from a microsecond to a day",
                       palette.tick_seconds);
  }
  return std::nullopt;
}

bool accepts(const Argument& argument, double value) {
  return hsm::Interval{argument.low, argument.high}.contains(value) &&
         (!argument.whole || hsm::is_whole(value));
}

}  // namespace evochart::sim
