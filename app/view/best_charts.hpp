// Generations' best charts for the viewer, each as evolved and simplified, with its changes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/view/run_view.hpp"

namespace evochart::app {

/// The keys of a generation's best chart: "g53" as it evolved, and "s53" simplified.
std::string evolved_key(std::uint32_t generation);
std::string simplified_key(std::uint32_t generation);
std::optional<hsm::Chart> best_chart_with_key(const RunView& run, std::string_view key);

/// A reader keeps a writer from starting or tidying up, so charts are read a page at a time.
inline constexpr std::size_t charts_per_page = 32;

/// The generations whose charts are in the pages.
inline const std::vector<std::uint32_t>& held_changes(const RunView& run) {
  return run.held ? *run.held : run.changes;
}

std::size_t chart_pages(const RunView& run);

/// Each chart is compared with its parent.
std::string charts_document(const RunView& run, std::size_t page);

/// Each step is compared with the last ancestor that it shares with the step before.
std::string story_document(const RunView& run);

/// The number that `digits` spell in the one usual way, if it is below `limit`.
std::optional<std::uint32_t> number_below(std::string_view digits, std::size_t limit);

}  // namespace evochart::app
