// Test scores for people, and as JSON.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/console.hpp"
#include "evolve/records.hpp"

namespace evochart::app {

/// A contender's role, for people.
std::string role_label(const std::string& role);

/// [low, high], or null.
Json interval_json(const std::optional<evolve::Interval>& interval);
Json assessment_json(const evolve::Assessment& assessment);

/// Of one chart, with any scenarios and limits.
std::string assessment_text(const evolve::Assessment& assessment, bool is_exact);
/// Of several that played the same episodes, the champion first.
std::string comparison_text(std::span<const evolve::Contender> contenders);

}  // namespace evochart::app
