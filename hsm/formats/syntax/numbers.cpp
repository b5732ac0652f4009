#include "hsm/formats/syntax/numbers.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "hsm/build/visit.hpp"

namespace evochart::hsm {
namespace {

bool at_decimal(const Scanner& scanner) {
  return scanner.at("-") || scanner.at("+") || !leading_decimal(scanner.rest()).empty();
}

// What to divide by to get seconds, if a unit of time comes next.
std::optional<double> take_time_unit(Scanner& scanner) {
  for (const std::string_view unit : {"s", "sec", "secs", "second", "seconds"}) {
    if (scanner.take_word(unit)) return 1;
  }
  return scanner.take_word("ms") ? std::optional(1000.0) : std::nullopt;
}

Constant read_literal(Scanner& scanner) {
  const double value = read_decimal(scanner);
  const std::optional<double> unit = take_time_unit(scanner);
  return {value / unit.value_or(1), unit.has_value()};
}

// It may leave out the unit of its number, if that is the second.
double read_range_end(Scanner& scanner, const NamedNumber& number) {
  const Origin origin = scanner.origin();
  const Constant end = read_literal(scanner);
  if (end.in_seconds && !number.in_seconds) {
    scanner.fail_at(origin, "this range is in seconds, but its number is not; give both a unit");
  }
  return end.value;
}

}  // namespace

std::string_view leading_decimal(std::string_view text) {
  const auto digits_end = [&](std::size_t from) {
    return std::min(text.find_first_not_of("0123456789", from), text.size());
  };
  const auto is_at = [&](std::size_t at, std::string_view signs) {
    return at < text.size() && signs.find(text[at]) != std::string_view::npos;
  };
  std::size_t end = digits_end(0);
  if (is_at(end, ".") && digits_end(end + 1) > end + 1) end = digits_end(end + 1);
  if (end > 0 && is_at(end, "eE")) {
    const std::size_t exponent = end + (is_at(end + 1, "+-") ? 2 : 1);
    if (digits_end(exponent) > exponent) end = digits_end(exponent);
  }
  return text.substr(0, end);
}

double read_decimal(Scanner& scanner) {
  const bool negative = scanner.take("-");
  if (!negative) scanner.take("+");
  const std::string_view digits = leading_decimal(scanner.rest());
  if (digits.empty()) scanner.expected("a number");
  const std::optional<double> size = parse_number<double>(digits);
  if (!size) scanner.fail("this number is too large or too small to hold");
  const std::string_view after = scanner.rest().substr(digits.size());
  if (after.size() > 1 && after[0] == ',' && is_digit(after[1])) {
    scanner.fail("write a fraction with a point, as in 2.5, and not with a comma");
  }
  scanner.take(digits);
  if (after.starts_with('.') && !after.starts_with("..")) scanner.take(".");
  if (after.starts_with('f') && digits.find('.') != std::string_view::npos) scanner.take_word("f");
  return negative ? 0 - *size : *size;
}

Constant read_constant(Scanner& scanner) {
  if (at_decimal(scanner)) return read_literal(scanner);
  return {.number = scanner.name("a number")};
}

Delay read_delay(Scanner& scanner) {
  const Origin origin = scanner.origin();
  if (leading_decimal(scanner.rest()).empty()) {
    return {1, Constant{.number = scanner.name("a whole number of ticks, or seconds as in 1.5s")}};
  }
  // In "send ring after 5,7" the comma ends the delay.
  Scanner ahead = scanner;
  const bool is_count = std::ranges::all_of(ahead.word(), is_digit) && ahead.take(ahead.word()) &&
                        leading_decimal(scanner.rest()) == scanner.word() && !take_time_unit(ahead);
  if (!is_count) {
    ahead = scanner;
    const Constant delay = read_literal(ahead);
    if (!delay.in_seconds) scanner.expected("a whole number of ticks, or seconds as in 1.5s");
    scanner = ahead;
    return {1, delay};
  }
  const Tick ticks = scanner.number("a whole number of ticks");
  if (ticks > max_delay) {
    scanner.fail_at(origin, fmt::format("a delay may be at most {} ticks", max_delay));
  }
  return {ticks};
}

NamedNumber read_number_value(Scanner& scanner) {
  const Constant value = read_literal(scanner);
  NamedNumber number{.value = value.value, .in_seconds = value.in_seconds};
  if (!scanner.take_word("in")) return number;
  const double low = read_range_end(scanner, number);
  if (scanner.at("...")) scanner.fail("a range has two dots, as in 1..6");
  scanner.expect("..", "'..' and the range's upper end, as in 1..6");
  number.range = Interval{low, read_range_end(scanner, number)};
  return number;
}

double read_tick_length(Scanner& scanner) {
  double length = read_decimal(scanner);
  if (scanner.take("/")) length /= read_decimal(scanner);
  const std::optional<double> unit = take_time_unit(scanner);
  if (!unit) scanner.expected("the unit 's' or 'ms', as in 'tick 0.1s' or 'tick 1/60s'");
  return length / *unit;
}

std::string write_decimal(double value) { return fmt::format("{}", value == 0 ? 0 : value); }

std::string write_fraction(double value) {
  std::string text = write_decimal(value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string write_constant(const Constant& constant) {
  if (!constant.number.empty()) return spell_name(constant.number);
  return write_decimal(constant.value) + (constant.in_seconds ? "s" : "");
}

std::string write_delay(Tick ticks, const std::optional<Constant>& written) {
  return written ? write_constant(*written) : std::to_string(ticks);
}

std::string write_number_value(const NamedNumber& number) {
  const auto text = [&](double value) { return write_constant({value, number.in_seconds}); };
  if (!number.range) return text(number.value);
  return fmt::format("{} in {}..{}", text(number.value), text(number.range->low),
                     text(number.range->high));
}

std::string write_tick_length(double seconds) {
  const std::string decimal = write_decimal(seconds);
  const double rate = std::round(1 / seconds);
  const std::string ratio = "1/" + write_decimal(rate);
  return (1 / rate == seconds && ratio.size() + 1 < decimal.size() ? ratio : decimal) + "s";
}

bool has_fraction(const Expression& expression) {
  return has_term(expression, Expression::Kind::fraction);
}

bool uses_numbers(const Chart& chart) {
  const Index& index = chart.index();
  bool uses = !chart.senses().empty() || !chart.numbers().empty() || chart.tick().seconds > 0 ||
              index.has_when || index.has_arguments || index.first_seconds;
  for_each_expression(chart.states(), chart.transitions(), chart.variables(),
                      [&](const Expression& whole, Origin) { uses = uses || has_fraction(whole); });
  return uses;
}

}  // namespace evochart::hsm
