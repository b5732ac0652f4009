// Spells a host's guard where its value is used as a number. In a chart that is 0 or 1, but an
// ECMAScript global may hold anything.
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
