// The browser pages, each one HTML file that is built into the program.
#pragma once

#include <string_view>

namespace evochart::web {

/// Holds `<!--DOCUMENTS-->` exactly once, where a report's documents go. With none there, the page
/// fetches them from `data/`.
std::string_view viewer_page();

/// Holds the same marker, for the one document `experiment`.
std::string_view experiment_page();
/// And for those that web/src/duel/document.ts declares.
std::string_view duel_page();
std::string_view editor_page();

}  // namespace evochart::web
