// Compares an experiment's groups seed by seed, which cancels the luck that two runs share.
#pragma once

#include <string>
#include <vector>

#include "app/console.hpp"
#include "app/experiments/plan.hpp"

namespace evochart::app {

/// `results` are by group and then by seed. Each entry has a `group`, the earlier one that it is
/// set `against`, and for each measure the `mean` of group less other, with its `ci95`.
Json paired_differences(const ExperimentPlan& plan, const std::vector<std::vector<Json>>& results);

/// Nothing for an experiment of one group.
std::string differences_text(const Json& differences);

}  // namespace evochart::app
