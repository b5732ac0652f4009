// Follows a plan's calls, so that generated code holds no function that nothing calls.
#pragma once

#include <vector>

#include "hsm/formats/code/plan.hpp"

namespace evochart::hsm::code {

/// Adds to the plan those of the functions that the rest of it can reach, and sets `plan.calls`.
/// That counts the calls of all, so a snapshot's members do not depend on what can be reached.
void add_if_called(Plan& plan, std::vector<Section> sections);

}  // namespace evochart::hsm::code
