// How the states and transitions of a chart stand to each other, beyond what Chart itself tells.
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

/// Whether a target lies in another region than the source, where local means external.
bool crosses_regions(const Chart& chart, const Transition& transition);

/// Whether there is a parallel state above `inner`, no higher than `outer`, which encloses it.
bool forks_between(const Chart& chart, StateId outer, StateId inner);

/// Whether the state is one of `locked`, or lies inside one.
bool is_kept_intact(const Chart& chart, StateId id, std::span<const std::string> locked);

/// Whether one of the transition's events is `event` or a broader one.
bool hears_event(const Chart& chart, const Transition& transition, EventId event);

/// Whether one of its events is "*".
bool hears_every_event(const Transition& transition);

/// Whether some event or timer, or the lack of both, triggers the two.
bool share_trigger(const Chart& chart, const Transition& a, const Transition& b);

}  // namespace evochart::hsm
