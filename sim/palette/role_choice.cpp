#include "sim/palette/role_choice.hpp"

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "sim/palette/missing_names.hpp"

namespace evochart::sim {

std::string chart_key(std::string_view role) { return fmt::format("world.{}.chart", role); }

const Role* other_role_for(const Roles& roles, const hsm::Chart& chart, std::size_t role) {
  const auto suits = [&](const Role& one) { return missing_names(one.palette, chart).empty(); };
  const std::span<const Role> all = roles.all();
  if (suits(all[role])) return nullptr;
  const auto other = std::ranges::find_if(all, suits);
  return other != all.end() ? &*other : nullptr;
}

void refuse_other_roles(const Roles& roles, const hsm::Chart& chart) {
  const Role* other = other_role_for(roles, chart, roles.evolving());
  if (other == nullptr) return;
  throw InputError(chart.locate({}),
                   fmt::format("this chart is for the role '{0}', but {1} is '{2}'; add --set "
                               "{1}={0}",
                               other->name, role_key, roles.all()[roles.evolving()].name));
}

}  // namespace evochart::sim
