// A transition's domain is the state whose active descendants it exits, or `none` if it exits the
// root too. These tell what can be known of it without running the chart.
#pragma once

#include <optional>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// Whether every target is a proper descendant of `outer`.
bool holds_targets(const Chart& chart, StateId outer, const Transition& transition);

/// The first compound state from `id` upwards that holds every target, or `none`.
StateId enclosing_domain(const Chart& chart, StateId id, const Transition& transition);

/// Whether it is local, and does not cross regions.
bool acts_locally(const Chart& chart, const Transition& transition);

/// SCXML measures a transition by the states that a history state stands for, which may lie nearer
/// to the source than the history state does.
bool history_may_narrow(const Chart& chart, const Transition& transition);

/// Deepest first. The first active one counts.
std::vector<StateId> possible_domains(const Chart& chart, const Transition& transition);

/// The kind, external or internal, under which a transition always does what it does now.
/// Empty for a local transition that neither kind can stand in for.
std::optional<TransitionKind> standard_kind(const Chart& chart, const Transition& transition);

}  // namespace evochart::hsm
