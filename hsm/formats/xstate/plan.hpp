// Works round the ways in which XState's algorithm departs from SCXML's, which ours follows, so
// that an exported chart behaves the same. Each function takes a chart without local transitions.
#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "hsm/formats/formats.hpp"

namespace evochart::hsm::xstate {

using StateSet = std::set<StateId>;

/// The nearest state at or above `id` that is one of several regions, or `none`.
StateId region_around(const Chart& chart, StateId id);

/// Notes `what` and the first few of the states, if there are any.
void note_states(const Chart& chart, const StateSet& states, std::string_view what, Notes& notes);

/// XState's `initial` names a child, so a deeper default is handed down through the states between.
struct Default {
  StateId child = none;
  /// False for a state that only passes on an ancestor's default, without its own actions.
  bool own = true;
};

/// By state.
std::vector<Default> plan_defaults(const Chart& chart, Notes& notes);

/// The targets and the flag that make XState exit and enter the same states as we do.
struct Route {
  std::vector<StateId> targets;
  bool reenter = false;
  /// A state that must be left although the source and all targets lie inside it. That takes a
  /// parallel state around it alone, as one more target.
  StateId wrapped = none;
};

/// By transition. Where `defaults` would lead elsewhere, the targets name deeper states.
std::vector<Route> plan_routes(const Chart& chart, const std::vector<Default>& defaults);

/// By state: the priority of its timers among those that are due together, where the highest fires
/// first and delayed sends count as 0. The writer takes a fraction of a tick off a delay to match.
std::vector<std::uint32_t> timer_leads(const Chart& chart, bool has_delayed_sends);

/// XState stops offering an event once any region has taken it, so a targetless transition at or
/// above a parallel state could be missed. Each region therefore repeats it. This lists those
/// transitions by parallel state, in order of priority.
using Offers = std::vector<std::vector<TransitionId>>;

Offers plan_offers(const Chart& chart);

}  // namespace evochart::hsm::xstate
