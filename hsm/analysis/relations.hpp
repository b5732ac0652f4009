// Answers questions about how a chart's states and transitions are related, beyond Chart's own.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// Whether `inner` is `outer` or one of its descendants.
inline bool encloses(const Chart& chart, StateId outer, StateId inner) {
  return outer == inner || chart.contains(outer, inner);
}

/// False for `none`.
inline bool is_parallel(const Chart& chart, StateId id) {
  return id != none && chart.state(id).kind == StateKind::parallel;
}

/// Whether it is a final child of the root.
inline bool ends_chart(const State& state) {
  return state.kind == StateKind::final && state.parent == root;
}

/// The children that can be active: all but history states.
std::vector<StateId> substates(const Chart& chart, StateId id);

std::vector<std::string> names_of(const Chart& chart, std::span<const StateId> states);

/// Whether the two lie in different regions of one parallel state.
bool in_other_regions(const Chart& chart, StateId a, StateId b);

/// Whether a target lies in another region than the source. A local transition then acts as an
/// external one.
bool crosses_regions(const Chart& chart, const Transition& transition);

/// Whether the way up from `inner` to `outer`, which must enclose it, meets a parallel state.
/// `outer` counts, and `inner` does not.
bool forks_between(const Chart& chart, StateId outer, StateId inner);

/// Whether the state is one of `locked`, or lies inside one.
bool is_kept_intact(const Chart& chart, StateId id, std::span<const std::string> locked);

/// Whether one of the transition's events is `event` or a broader one, as "door" is for
/// "door.open".
bool hears_event(const Chart& chart, const Transition& transition, EventId event);

/// Whether the chart has a guard, a variable, a sense or a named number of that name.
bool is_name_in_expressions(const Chart& chart, std::string_view name);

/// Whether one of its events is "*".
bool hears_every_event(const Transition& transition);

/// Whether one event or one timer triggers both, or both are `when` rules, or both eventless.
bool share_trigger(const Chart& chart, const Transition& a, const Transition& b);

}  // namespace evochart::hsm
