// Writes and reads a host's guard that is used as a number, as in `wounded + 1`. In a chart it
// counts as 0 or 1, but in SCXML it is an ECMAScript global, which may hold anything.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace evochart::hsm::scxml {

/// `(guard ? 1 : 0)`
std::string guard_as_number(std::string_view guard);

/// Undoes that throughout a script, for each name that `is_guard`.
std::string with_bare_guards(std::string_view script,
                             const std::function<bool(std::string_view spelt)>& is_guard);

}  // namespace evochart::hsm::scxml
