// How a chart was changed by hand, in words.
#pragma once

#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::app {

/// As hsm::Difference::summary, which tells states apart by name. But a state that has gone and one
/// that has come are told as one renaming, where that makes the list shorter.
std::vector<std::string> changes_between(hsm::Chart before, const hsm::Chart& after);

}  // namespace evochart::app
