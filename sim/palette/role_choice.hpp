// The config keys that give roles their charts, and which role a chart is written for.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sim/roles.hpp"

namespace evochart::sim {

inline constexpr std::string_view role_key = "world.role";
/// The value of a role's key that gives it no chart.
inline constexpr std::string_view script_word = "script";

/// Such as "world.thief.chart".
std::string chart_key(std::string_view role);

/// Null, unless the chart does not suit `role` and does suit another.
const Role* other_role_for(const Roles& roles, const hsm::Chart& chart, std::size_t role);

/// Throws InputError if the chart is written for another role than the evolving one.
void refuse_other_roles(const Roles& roles, const hsm::Chart& chart);

}  // namespace evochart::sim
