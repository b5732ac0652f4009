// The browser pages, each one HTML file that is built into the program.
#pragma once

#include <string>

namespace evochart::web {

/// Holds `<!--DOCUMENTS-->` exactly once, where a report's documents go. With none there, the page
/// fetches them from `data/`.
std::string viewer_page();

/// Holds the same marker, for the one document `experiment`.
std::string experiment_page();
/// And for those that web/src/duel/document.ts declares.
std::string duel_page();
std::string editor_page();

}  // namespace evochart::web
