// A transition's domain is the state whose active descendants it exits, or `none` if it exits the
// root too. find_domain() is the rule, which the engines, the analyses and the writers all use.
#pragma once

#include <optional>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// Whether every target is a proper descendant of `outer`.
bool holds_targets(const Chart& chart, StateId outer, const Transition& transition);

/// Whether it is local, has targets, and does not cross regions.
bool acts_locally(const Chart& chart, const Transition& transition);

/// The domain is the deepest compound state that is active and holds all the targets. It must lie
/// above the source, but may be the source of an internal transition, and may lie anywhere for one
/// that acts locally.
///
/// What depends on the running chart is left to the caller, who is asked about the candidates from
/// the deepest up. For a transition that acts locally, `is_active(state)` is asked of those that
/// hold its targets. For any other, `holds(state)` must say whether the state holds the targets,
/// each history state among them standing for what it would enter.
template <typename IsActive, typename Holds>
StateId find_domain(const Chart& chart, const Transition& transition, IsActive is_active,
                    Holds holds) {
  const bool local = acts_locally(chart, transition);
  StateId id = local ? transition.targets.front() : transition.source;
  if (transition.kind != TransitionKind::internal) id = chart.state(id).parent;
  for (; id != none; id = chart.state(id).parent) {
    if (!chart.is_compound(id)) continue;
    if (local ? holds_targets(chart, id, transition) && is_active(id) : holds(id)) break;
  }
  return id;
}

/// The outermost domain that it may have: the one when nothing inside its source is active, and a
/// history state stands for itself.
StateId widest_domain(const Chart& chart, const Transition& transition);

/// SCXML measures a transition by the states that a history state stands for, which may lie nearer
/// to the source than the history state does.
bool history_may_narrow(const Chart& chart, const Transition& transition);

/// Deepest first. The first active one counts.
std::vector<StateId> possible_domains(const Chart& chart, const Transition& transition);

/// The kind, external or internal, under which a transition always does what it does now.
/// Empty for a local transition that neither kind can stand in for.
std::optional<TransitionKind> standard_kind(const Chart& chart, const Transition& transition);

}  // namespace evochart::hsm
