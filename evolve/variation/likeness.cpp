#include "evolve/variation/likeness.hpp"

#include <algorithm>

#include "hsm/build/visit.hpp"

namespace evochart::evolve::variation {
namespace {

using hsm::StateId;

bool act_alike(const std::vector<hsm::Action>& left, const std::vector<hsm::Action>& right) {
  return std::ranges::equal(left, right, [](const hsm::Action& a, const hsm::Action& b) {
    return a.kind == b.kind && a.name == b.name && a.text == b.text && a.delay == b.delay &&
           a.written_delay == b.written_delay && same_expression(a.value, b.value) &&
           act_alike(a.then_actions, b.then_actions) && act_alike(a.else_actions, b.else_actions);
  });
}

bool same_arguments(const hsm::State& a, const hsm::State& b) {
  return std::ranges::is_permutation(a.activities, b.activities, {}, &hsm::Activity::arguments,
                                     &hsm::Activity::arguments);
}

}  // namespace

bool same_expression(const std::optional<hsm::Expression>& a,
                     const std::optional<hsm::Expression>& b) {
  return a && b ? hsm::same_by_names(*a, *b) : !a && !b;
}

bool same_activities(const hsm::State& a, const hsm::State& b) {
  return std::ranges::is_permutation(a.activities, b.activities, {}, &hsm::Activity::name,
                                     &hsm::Activity::name);
}

bool share_subtree(const hsm::Chart& a, const hsm::Chart& b, std::string_view name) {
  const StateId top_a = a.find_state(name);
  const StateId top_b = b.find_state(name);
  if (top_a == hsm::none || top_b == hsm::none) return false;
  const StateId size = a.state(top_a).end - top_a;
  if (b.state(top_b).end - top_b != size) return false;

  const auto same_name = [&](StateId in_a, StateId in_b) {
    if (in_a == hsm::none || in_b == hsm::none) return in_a == in_b;
    return a.state(in_a).name == b.state(in_b).name;
  };
  const auto fire_alike = [&](const hsm::Transition& x, const hsm::Transition& y) {
    return x.events == y.events && x.after == y.after && x.written_delay == y.written_delay &&
           x.when == y.when && x.kind == y.kind && same_expression(x.guard, y.guard) &&
           act_alike(x.actions, y.actions) && std::ranges::equal(x.targets, y.targets, same_name);
  };
  for (StateId i = 0; i < size; ++i) {
    const hsm::State& x = a.state(top_a + i);
    const hsm::State& y = b.state(top_b + i);
    const bool alike =
        x.name == y.name && x.kind == y.kind && same_name(x.parent, y.parent) &&
        std::ranges::equal(x.initial, y.initial, same_name) && same_activities(x, y) &&
        same_arguments(x, y) && act_alike(x.entry, y.entry) && act_alike(x.exit, y.exit) &&
        act_alike(x.initial_actions, y.initial_actions) &&
        std::ranges::equal(a.transitions_of(top_a + i), b.transitions_of(top_b + i), fire_alike);
    if (!alike) return false;
  }
  return true;
}

}  // namespace evochart::evolve::variation
