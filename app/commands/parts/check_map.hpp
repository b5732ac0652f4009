// What `evochart check` says of a map.
#pragma once

#include <string>
#include <string_view>

#include "app/setup.hpp"

namespace evochart::app {

/// Of the config's keys, only `world.walls` may be overridden.
void check_map(std::string_view bytes, const std::string& file, const Overrides& overrides,
               bool as_json);

}  // namespace evochart::app
