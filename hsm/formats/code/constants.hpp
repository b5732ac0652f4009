// Decides how generated code holds named numbers and delays, so that a programmer can edit them.
#pragma once

#include <optional>
#include <vector>

#include "hsm/formats/code/tree.hpp"
#include "hsm/formats/formats.hpp"

namespace evochart::hsm::code {

/// By named number: whether it must be an integer, since it counts ticks or meets only integers.
std::vector<bool> whole_numbers(const Chart& chart);

/// By timer. A state's delays of one length share a timer, which gets nothing if they are written
/// in different ways.
std::vector<std::optional<Constant>> written_delays(const Chart& chart);

/// A double.
Term constant_term(const Chart& chart, const Constant& constant);
/// A count of ticks.
Term delay_term(const Chart& chart, Tick ticks, const std::optional<Constant>& written);

/// Notes each named number that stands in a delay which editing it would not change.
void note_fixed_delays(const Chart& chart, Notes& notes);

}  // namespace evochart::hsm::code
