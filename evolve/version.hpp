// Which evochart this is.
#pragma once

#include <string>

namespace evochart::evolve {

/// "evochart 0.1.0, commit 793fb82", or without the commit if it was not built from a checkout.
std::string build_name();

}  // namespace evochart::evolve
