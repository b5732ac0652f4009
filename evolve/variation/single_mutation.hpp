// Applies one named mutation operator to a chart, so that the editor can show what it does.
#pragma once

#include <span>
#include <string>

#include "evolve/options/options.hpp"
#include "hsm/edit/revision.hpp"

namespace evochart::evolve {

/// Draws only on the part of the palette that `options` allows, and keeps to their size limits,
/// except those that the chart is already past. The states in `locked` stay unchanged; the locks in
/// `options` are not used. `palette` must include the config's sequences, and the chart may use
/// names that it lacks. Throws InputError if the operator is unknown or finds nothing to change.
hsm::Revision try_mutation(const hsm::Chart& chart, const std::string& operator_name,
                           std::uint64_t seed, std::span<const std::string> locked,
                           const sim::Palette& palette, const Options& options);

}  // namespace evochart::evolve
