// Reads delays with a unit, such as "500ms" in other tools' charts.
#pragma once

#include <optional>
#include <string_view>

#include "hsm/formats/syntax/numbers.hpp"
#include "hsm/formats/syntax/scanner.hpp"

namespace evochart::hsm {

inline constexpr Tick ticks_a_second = 1000;

/// The ticks in a decimal number of units, if they are whole and at most `max_delay`.
std::optional<Tick> whole_ticks(std::string_view decimal, Tick unit);

/// Reads "20", "20 ticks", "500ms", "1.5 seconds" or "1m 30s", in brackets or not. A millisecond
/// is a tick.
Delay read_duration(Scanner& scanner);

/// Also takes the name of a number.
Delay read_duration_or_number(Scanner& scanner);

/// Likewise, but a length of time stays one, and the chart's tick length turns it into ticks.
Delay read_seconds_or_number(Scanner& scanner);

/// Whether a number with a unit that can only be one of time comes next.
bool at_duration(const Scanner& scanner);

/// Whether prose speaks of a length of time, be it one that read_duration() would refuse.
bool mentions_duration(std::string_view text);

}  // namespace evochart::hsm
