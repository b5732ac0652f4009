#include "hsm/analysis/domains.hpp"

#include <algorithm>

#include "hsm/analysis/relations.hpp"

namespace evochart::hsm {

bool holds_targets(const Chart& chart, StateId outer, const Transition& transition) {
  return std::ranges::all_of(transition.targets,
                             [&](StateId target) { return chart.contains(outer, target); });
}

StateId enclosing_domain(const Chart& chart, StateId id, const Transition& transition) {
  while (id != none && !(chart.is_compound(id) && holds_targets(chart, id, transition))) {
    id = chart.state(id).parent;
  }
  return id;
}

bool acts_locally(const Chart& chart, const Transition& transition) {
  return transition.kind == TransitionKind::local && !crosses_regions(chart, transition);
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
  const StateId source = transition.source;
  if (acts_locally(chart, transition)) {
    for (StateId id = enclosing_domain(chart, transition.targets.front(), transition);
         id != none && chart.contains(source, id);
         id = enclosing_domain(chart, chart.state(id).parent, transition)) {
      domains.push_back(id);
    }
  }
  const bool may_stay =
      transition.kind == TransitionKind::internal || acts_locally(chart, transition);
  domains.push_back(
      enclosing_domain(chart, may_stay ? source : chart.state(source).parent, transition));
  return domains;
}

std::optional<TransitionKind> standard_kind(const Chart& chart, const Transition& transition) {
  if (transition.kind != TransitionKind::local) return transition.kind;
  if (transition.targets.empty() || !acts_locally(chart, transition)) {
    return TransitionKind::external;
  }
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
