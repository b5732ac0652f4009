// The part of linking that checks a draft's numbers, and works out what follows from them.
#pragma once

#include <optional>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// In seconds.
inline constexpr Interval tick_lengths{1e-6, 86'400};

/// Throws InputError for a named number outside its range, or a tick length that is not one.
void check_numbers(const Draft& draft);

/// Copies in the value of the number that the constant names, and checks it.
void link_constant(const Draft& draft, const Index& index, Constant& constant, Origin origin);

/// Sets `ticks` from a delay as it was written, and drops one that is only a count of ticks. Until
/// the chart has a tick length, a tick counts as a millisecond.
void link_delay(const Draft& draft, Index& index, std::optional<Constant>& written, Tick& ticks,
                Origin origin);

/// Sets `in_doubles` throughout an expression whose names are linked.
void mark_doubles(Expression& expression);

}  // namespace evochart::hsm
