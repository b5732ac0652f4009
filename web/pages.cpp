#include "web/pages.hpp"

// The assembler copies a file in at once; as an array, megabytes would take seconds to compile.
asm(".pushsection .rodata\n"
    "evochart_viewer_html:\n"
    ".incbin \"" EVOCHART_PAGES
    "/viewer.html\"\n"
    ".byte 0\n"
    "evochart_experiment_html:\n"
    ".incbin \"" EVOCHART_PAGES
    "/experiment.html\"\n"
    ".byte 0\n"
    "evochart_duel_html:\n"
    ".incbin \"" EVOCHART_PAGES
    "/duel.html\"\n"
    ".byte 0\n"
    "evochart_editor_html:\n"
    ".incbin \"" EVOCHART_PAGES
    "/editor.html\"\n"
    ".byte 0\n"
    ".popsection\n");

extern "C" [[gnu::visibility("hidden")]] const char evochart_viewer_html[];
extern "C" [[gnu::visibility("hidden")]] const char evochart_experiment_html[];
extern "C" [[gnu::visibility("hidden")]] const char evochart_duel_html[];
extern "C" [[gnu::visibility("hidden")]] const char evochart_editor_html[];

namespace evochart::web {

std::string_view viewer_page() { return evochart_viewer_html; }

std::string_view experiment_page() { return evochart_experiment_html; }

std::string_view duel_page() { return evochart_duel_html; }

std::string_view editor_page() { return evochart_editor_html; }

}  // namespace evochart::web
