// One mutation, applied on request to show what its operator does.
#pragma once

#include <span>
#include <string>

#include "evolve/options/options.hpp"
#include "hsm/edit/revision.hpp"

namespace evochart::evolve {

/// Keeps to the options' part of the palette and to their limits, save those that the chart is
/// already past. `locked` stands in for their locks. The chart need not suit the palette, which has
/// the config's sequences. Throws InputError if the operator is unknown or finds nothing to change.
hsm::Revision try_mutation(const hsm::Chart& chart, const std::string& operator_name,
                           std::uint64_t seed, std::span<const std::string> locked,
                           const sim::Palette& palette, const Options& options);

}  // namespace evochart::evolve
