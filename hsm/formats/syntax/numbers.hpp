// Reads and writes numbers as the notation spells them: "-2.5", "1.5s", "reach", "4 in 1..6".
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hsm/chart.hpp"
#include "hsm/formats/syntax/scanner.hpp"

namespace evochart::hsm {

/// The unsigned decimal that `text` starts with, such as "2", ".5" or "1.5e-3". Empty if none.
std::string_view leading_decimal(std::string_view text);

/// Reads a finite decimal, with its sign. As in C, an "f" may follow a fraction.
double read_decimal(Scanner& scanner);

/// Reads a decimal, which "s" or "ms" makes seconds, or else the name of a number.
Constant read_constant(Scanner& scanner);

/// A delay as a Transition or an Action holds it.
struct Delay {
  /// 1 where only a Chart can work it out from `written`.
  Tick ticks = 0;
  std::optional<Constant> written = {};
};

/// Reads what follows "after": ticks, seconds or the name of a number.
Delay read_delay(Scanner& scanner);

/// Reads what follows the "=" of a named number: its value, and perhaps "in" and its range.
NamedNumber read_number_value(Scanner& scanner);

/// Reads "0.1s", "20ms" or "1/60s", and gives the seconds.
double read_tick_length(Scanner& scanner);

/// The shortest text that reads back as the value.
std::string write_decimal(double value);
/// The same, with a point or an exponent, so that no language takes it for an integer.
std::string write_fraction(double value);
std::string write_constant(const Constant& constant);
std::string write_delay(Tick ticks, const std::optional<Constant>& written);
std::string write_number_value(const NamedNumber& number);
std::string write_tick_length(double seconds);

bool has_fraction(const Expression& expression);
/// Whether the chart has a sense, a named number, a tick length, a `when` rule, an argument, a
/// fraction or a delay in seconds. A format marks such a chart, so that no reader misreads it.
bool uses_numbers(const Chart& chart);

}  // namespace evochart::hsm
