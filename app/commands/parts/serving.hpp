// What `view` and `edit` share: their options, and serving a site until Ctrl-C.
#pragma once

#include "app/commands/command.hpp"
#include "app/server/server.hpp"

namespace evochart::app {

Parameter port_parameter();
Parameter no_open_parameter();

/// Prints the address and opens it. Ends by throwing evolve::Interrupted.
[[noreturn]] void serve_until_interrupted(Site site, const Arguments& arguments,
                                          const evolve::Resources& resources);

}  // namespace evochart::app
