#include "hsm/build/numbers.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "hsm/build/structure.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/evaluate.hpp"

namespace evochart::hsm {
namespace {

void check_size_of(const Draft& draft, double value, Origin origin) {
  if (std::abs(value) <= max_number) return;
  refuse(draft, origin, fmt::format("a number must lie between -{0:.0f} and {0:.0f}", max_number));
}

bool needs_doubles(const Expression& term) {
  using enum Expression::Kind;
  if (is_arithmetic(term.kind)) return std::ranges::any_of(term.operands, needs_doubles);
  return term.kind == fraction || term.kind == sense ||
         (term.kind == number && !is_whole(term.real));
}

void mark_term(Expression& term, bool in_doubles) {
  term.in_doubles = in_doubles;
  if (is_comparison(term.kind)) in_doubles = std::ranges::any_of(term.operands, needs_doubles);
  for (Expression& operand : term.operands) {
    mark_term(operand, is_logical(term.kind) ? needs_doubles(operand) : in_doubles);
  }
}

// The whole ticks nearest to `seconds`, and at least one. A half is rounded up.
double ticks_in(double seconds, double tick_seconds) {
  return std::max(1.0, std::floor(seconds / tick_seconds + 0.5 + tick_slack));
}

}  // namespace

void check_numbers(const Draft& draft) {
  const double tick = draft.tick.seconds;
  if (tick != 0 && !tick_lengths.contains(tick)) {
    refuse(draft, draft.tick.origin,
           fmt::format("a tick must last from a microsecond to a day: at most {:.0f} ticks a "
                       "second, and {} seconds a tick",
                       1 / tick_lengths.low, tick_lengths.high));
  }
  for (const NamedNumber& number : draft.numbers) {
    check_size_of(draft, number.value, number.origin);
    if (!number.range) continue;
    const auto [low, high] = *number.range;
    check_size_of(draft, low, number.origin);
    check_size_of(draft, high, number.origin);
    if (low > high) {
      refuse(draft, number.origin,
             fmt::format("the range of '{}' is empty; write its lower end first, as in {}..{}",
                         number.name, high, low));
    }
    if (!number.range->contains(number.value)) {
      refuse(draft, number.origin,
             fmt::format("the number '{}' is {}, outside its range {}..{}; change one of them",
                         number.name, number.value, low, high));
    }
  }
}

void link_constant(const Draft& draft, const Index& index, Constant& constant, Origin origin) {
  if (!constant.number.empty()) {
    const std::uint32_t id = index.numbers.find(constant.number);
    if (id == none) {
      const std::string hint = suggestion(constant.number, index.numbers.all());
      refuse(draft, origin,
             fmt::format("unknown number '{}'{}", constant.number,
                         hint.empty() ? "; declare it, as in '- number NAME = 2 in 1..5'" : hint));
    }
    constant.value = draft.numbers[id].value;
    constant.in_seconds = draft.numbers[id].in_seconds;
  }
  check_size_of(draft, constant.value, origin);
}

void link_delay(const Draft& draft, Index& index, std::optional<Constant>& written, Tick& ticks,
                Origin origin) {
  auto count = static_cast<double>(ticks);
  if (written) {
    link_constant(draft, index, *written, origin);
    count = written->value;
    if (count < 0) refuse(draft, origin, "a delay cannot be negative");
    if (written->in_seconds) {
      if (!index.first_seconds) index.first_seconds = origin;
      count = draft.tick.seconds > 0 ? ticks_in(count, draft.tick.seconds)
                                     : std::min<double>(ticks_in(count, 0.001), max_delay);
    } else if (!is_whole(count)) {
      refuse(draft, origin,
             fmt::format("a delay of {0} ticks is not whole; round it, or for seconds write {0}s",
                         count));
    } else if (written->number.empty()) {
      written.reset();
    }
  }
  if (count > static_cast<double>(max_delay)) {
    refuse(draft, origin, fmt::format("a delay may be at most {} ticks", max_delay));
  }
  ticks = static_cast<Tick>(count);
}

void mark_doubles(Expression& expression) { mark_term(expression, needs_doubles(expression)); }

}  // namespace evochart::hsm
