// A run's history in its three forms, which share their columns.
#pragma once

#include <span>
#include <string>

#include "app/console.hpp"
#include "evolve/search/records.hpp"

namespace evochart::app {

Json history_json(std::span<const evolve::Generation> history);
/// Scores in full precision.
std::string history_csv(std::span<const evolve::Generation> history);
std::string history_table(std::span<const evolve::Generation> history);

}  // namespace evochart::app
