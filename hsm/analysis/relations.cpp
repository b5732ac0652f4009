#include "hsm/analysis/relations.hpp"

#include <algorithm>

namespace evochart::hsm {

std::vector<StateId> substates(const Chart& chart, StateId id) {
  std::vector<StateId> found = chart.children(id);
  std::erase_if(found, [&](StateId child) { return chart.state(child).is_history(); });
  return found;
}

std::vector<std::string> names_of(const Chart& chart, std::span<const StateId> states) {
  std::vector<std::string> names;
  names.reserve(states.size());
  for (const StateId id : states) names.push_back(chart.state(id).name);
  return names;
}

bool in_other_regions(const Chart& chart, StateId a, StateId b) {
  const StateId above = chart.common_ancestor(a, b);
  return above != a && above != b && is_parallel(chart, above);
}

bool crosses_regions(const Chart& chart, const Transition& transition) {
  return std::ranges::any_of(transition.targets, [&](StateId target) {
    return in_other_regions(chart, transition.source, target);
  });
}

bool forks_between(const Chart& chart, StateId outer, StateId inner) {
  while (inner != outer) {
    inner = chart.state(inner).parent;
    if (chart.state(inner).kind == StateKind::parallel) return true;
  }
  return false;
}

bool is_kept_intact(const Chart& chart, StateId id, std::span<const std::string> locked) {
  return std::ranges::any_of(locked, [&](const std::string& name) {
    const StateId lock = chart.find_state(name);
    return lock != none && encloses(chart, lock, id);
  });
}

bool hears_event(const Chart& chart, const Transition& transition, EventId event) {
  return std::ranges::any_of(transition.event_ids,
                             [&](EventId heard) { return chart.matches(heard, event); });
}

bool is_name_in_expressions(const Chart& chart, std::string_view name) {
  const Index& index = chart.index();
  return index.guards.find(name) != none || index.variables.find(name) != none ||
         index.senses.find(name) != none || index.numbers.find(name) != none;
}

bool hears_every_event(const Transition& transition) {
  return std::ranges::count(transition.event_ids, any_event) > 0;
}

bool share_trigger(const Chart& chart, const Transition& a, const Transition& b) {
  if (a.events.empty() || b.events.empty()) {
    return a.events.empty() && b.events.empty() && a.timer == b.timer && a.when == b.when;
  }
  return std::ranges::any_of(a.event_ids, [&](EventId id) { return hears_event(chart, b, id); }) ||
         std::ranges::any_of(b.event_ids, [&](EventId id) { return hears_event(chart, a, id); });
}

}  // namespace evochart::hsm
