#include "hsm/analysis/domains.hpp"

#include <algorithm>

#include "hsm/analysis/relations.hpp"

namespace evochart::hsm {

bool holds_targets(const Chart& chart, StateId outer, const Transition& transition) {
  return std::ranges::all_of(transition.targets,
                             [&](StateId target) { return chart.contains(outer, target); });
}

bool acts_locally(const Chart& chart, const Transition& transition) {
  return transition.kind == TransitionKind::local && !transition.targets.empty() &&
         !crosses_regions(chart, transition);
}

StateId widest_domain(const Chart& chart, const Transition& transition) {
  return find_domain(
      chart, transition, [&](StateId id) { return encloses(chart, id, transition.source); },
      [&](StateId id) { return holds_targets(chart, id, transition); });
}

bool history_may_narrow(const Chart& chart, const Transition& transition) {
  return std::ranges::any_of(transition.targets, [&](StateId target) {
    const State& history = chart.state(target);
    if (!history.is_history() || !chart.contains(history.parent, transition.source)) return false;
    const auto is_deep = [&](StateId id) { return chart.state(id).parent != history.parent; };
    return history.kind == StateKind::deep_history || std::ranges::any_of(history.initial, is_deep);
  });
}

std::vector<StateId> possible_domains(const Chart& chart, const Transition& transition) {
  if (transition.targets.empty()) return {none};
  std::vector<StateId> domains;
  const auto is_surely_active = [&](StateId id) {
    if (chart.contains(transition.source, id)) domains.push_back(id);
    return encloses(chart, id, transition.source);
  };
  const StateId widest = find_domain(chart, transition, is_surely_active, [&](StateId id) {
    return holds_targets(chart, id, transition);
  });
  domains.push_back(widest);
  return domains;
}

std::optional<TransitionKind> standard_kind(const Chart& chart, const Transition& transition) {
  if (transition.kind != TransitionKind::local) return transition.kind;
  if (!acts_locally(chart, transition)) return TransitionKind::external;
  const std::vector<StateId> domains = possible_domains(chart, transition);
  if (domains.size() > 1) return std::nullopt;
  if (domains.front() == transition.source) return TransitionKind::internal;
  if (domains.front() != chart.state(transition.source).parent &&
      history_may_narrow(chart, transition)) {
    return std::nullopt;
  }
  return TransitionKind::external;
}

}  // namespace evochart::hsm
