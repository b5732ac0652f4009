#include "hsm/build/outline.hpp"

#include <fmt/format.h>

#include "hsm/build/structure.hpp"

namespace evochart::hsm {

StateId Outline::add_state(State state) {
  const StateId id = names_.size();
  state.depth = state.parent == none ? 0 : draft_.states[state.parent].depth + 1;
  if (id == max_states) {
    refuse(draft_, state.origin, fmt::format("a chart may have at most {} states", max_states));
  }
  if (state.depth > max_depth) {
    refuse(draft_, state.origin, fmt::format("states may nest at most {} deep", max_depth));
  }
  if (const StateId first = names_.add(state.name); first != id) {
    const int line = draft_.states[first].origin.line;
    refuse(draft_, state.origin,
           fmt::format("there is already a state named '{}'{}; rename one", state.name,
                       line > 0 ? fmt::format(", on line {}", line) : ""));
  }
  draft_.states.push_back(std::move(state));
  return id;
}

TransitionId Outline::add_transition(Transition transition) {
  if (draft_.transitions.size() == max_transitions) {
    refuse(draft_, transition.origin,
           fmt::format("a chart may have at most {} transitions", max_transitions));
  }
  draft_.transitions.push_back(std::move(transition));
  return static_cast<TransitionId>(draft_.transitions.size() - 1);
}

void Outline::add_variable(Variable variable) { draft_.variables.push_back(std::move(variable)); }

void Outline::set_tick(TickLength tick) {
  if (draft_.tick.seconds != 0) {
    refuse(draft_, tick.origin, "the chart already has a tick length; remove one");
  }
  if (tick.seconds == 0) refuse(draft_, tick.origin, "a tick must last longer than 0 seconds");
  draft_.tick = tick;
}

void Outline::add_default(StateId state, std::string target, Origin origin) {
  defaults_.push_back({state, std::move(target), origin});
}

void Outline::add_target(TransitionId transition, std::string target, Origin origin) {
  targets_.push_back({transition, std::move(target), origin});
}

Chart Outline::finish() && {
  const auto find = [&](const Reference& reference) {
    const StateId id = names_.find(reference.name);
    if (id != none) return id;
    refuse(draft_, reference.origin,
           fmt::format("unknown state '{}'{}", reference.name,
                       suggestion(reference.name, names_.all())));
  };
  for (const Reference& each : defaults_) state(each.owner).initial.push_back(find(each));
  for (const Reference& each : targets_) transition(each.owner).targets.push_back(find(each));
  return Chart(std::move(draft_));
}

}  // namespace evochart::hsm
