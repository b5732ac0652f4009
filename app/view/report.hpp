// The viewer as one file that works offline, thinned to a size that can be sent to someone.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/view/run_view.hpp"
#include "evolve/run/parts.hpp"

namespace evochart::app {

inline constexpr std::size_t most_report_bytes = 28'000'000;

/// Each run may take `most_bytes`, the page included, and a short one takes less. Throws
/// evolve::Interrupted if the user stops it.
std::string report_page(std::vector<RunView> runs, const evolve::Resources& resources,
                        std::size_t most_bytes = most_report_bytes);

/// Gives a finished run its report.html, and stores the replays if its world is a program.
void write_report(evolve::RunParts& run);

}  // namespace evochart::app
