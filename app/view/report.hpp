// The viewer as one file that works offline, thinned to a size that can be sent to someone.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/view/run_view.hpp"

namespace evochart::app {

/// For the report that a run leaves, which must cost little beside the search itself.
Effort effort_after(std::uint64_t episodes_played);

inline constexpr std::size_t most_report_bytes = 28'000'000;

/// Each run may take `most_bytes`, the page included, and a short one takes less. Throws
/// evolve::Interrupted if the user stops it.
std::string report_page(std::vector<RunView> runs, const evolve::Resources& resources,
                        std::size_t most_bytes = most_report_bytes);

}  // namespace evochart::app
