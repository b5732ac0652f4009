// What a finished duel leaves in its folder, and says of itself.
#pragma once

#include <string>

#include "app/duel/turns.hpp"

namespace evochart::app {

/// Plays the cross-play tables, and writes each role's chart, cross-play.csv and duel.html. Returns
/// the summary, which web/src/duel/document.ts declares.
Json write_duel_results(const evolve::DuelPlan& plan, const std::vector<PlayedTurn>& played,
                        const std::filesystem::path& folder, Worlds worlds,
                        const evolve::Resources& resources);

std::string duel_summary_text(const Json& summary);

}  // namespace evochart::app
