#include "hsm/analysis/reach.hpp"

#include <algorithm>

#include "hsm/analysis/relations.hpp"

namespace evochart::hsm {

void mark_entered(const Chart& chart, std::span<const StateId> targets, StateId domain, bool recall,
                  Flags& entered) {
  const auto mark_regions = [&](StateId parallel) {
    if (chart.state(parallel).kind != StateKind::parallel) return;
    for (StateId id = parallel + 1; id < chart.state(parallel).end; id = chart.state(id).end) {
      const bool aimed_at =
          std::ranges::any_of(targets, [&](StateId target) { return encloses(chart, id, target); });
      if (aimed_at || chart.state(id).is_history()) continue;
      mark_entered(chart, {&id, 1}, parallel, recall, entered);
    }
  };
  for (const StateId target : targets) {
    const State& state = chart.state(target);
    entered[target] = 1;
    if (state.is_history() && recall) {
      std::fill(entered.begin() + state.parent + 1, entered.begin() + chart.state(state.parent).end,
                1);
    } else {
      mark_entered(chart, state.initial, state.is_history() ? state.parent : target, recall,
                   entered);
    }
    mark_regions(target);
    for (StateId id = state.parent; id != domain; id = chart.state(id).parent) {
      entered[id] = 1;
      mark_regions(id);
    }
  }
}

Flags reachable_states(const Chart& chart, const Flags& dead) {
  Flags reached(chart.states().size());
  Flags followed(reached.size());
  mark_entered(chart, {&root, 1}, none, false, reached);
  std::vector<StateId> shallow_histories;
  for (bool grew = true; grew;) {
    grew = false;
    for (StateId id = 0; id < reached.size(); ++id) {
      if (reached[id] == 0 || followed[id] != 0) continue;
      followed[id] = 1;
      grew = true;
      const State& state = chart.state(id);
      if (state.kind == StateKind::history) shallow_histories.push_back(id);
      for (TransitionId t = state.first_transition; t < state.end_transition; ++t) {
        if (!dead.empty() && dead[t] != 0) continue;
        mark_entered(chart, chart.transition(t).targets, none, false, reached);
      }
    }
    // Shallow history enters a child by its defaults, even if no transition ever does.
    for (const StateId history : shallow_histories) {
      const StateId parent = chart.state(history).parent;
      for (const StateId child : chart.children(parent)) {
        if (reached[child] != 0) mark_entered(chart, {&child, 1}, parent, false, reached);
      }
    }
  }
  return reached;
}

}  // namespace evochart::hsm
