// Cuts: small rewrites that each make a chart smaller, such as removing one state or one guard. Any
// may change its behaviour, so the caller must prove it harmless, or measure what it costs.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

struct Cut {
  enum class Kind : std::uint8_t {
    state,            // the state `id` goes, with its subtree and the transitions into it
    replace_state,    // the same, but those transitions go to the state `part`
    into_parent,      // the parent of the state `id` takes its place
    into_children,    // the children of the state `id` take its place
    transition,       // the transition `id` goes
    guard,            // it loses its guard
    guard_term,       // its guard loses the `part`-th operand of a && or ||
    activity,         // the state `id` loses its `part`-th activity
    state_action,     // it loses its `part`-th action, counting those on entry and then on exit
    action,           // the transition `id` loses its `part`-th action
    lift_transition,  // the transition `id` and its twins on siblings become one, on their parent
    lift_activity,    // the `part`-th activity of the state `id` likewise moves to the parent
  };

  Kind kind = Kind::state;
  std::uint32_t id = 0;
  std::uint32_t part = 0;
};

/// Every cut of one kind that suits the chart. For `replace_state` the caller picks the pairs.
std::vector<Cut> list_cuts(const Chart& chart, Cut::Kind kind);

/// Whether the two would be one transition if they had one source.
bool are_twins(const Transition& a, const Transition& b);

/// Whether `replace_state` suits the two states.
bool may_replace(const Chart& chart, StateId id, StateId survivor);

/// Nothing if the result is no valid chart, or has lost or changed a `locked` state.
std::optional<Chart> make_cut(const Chart& chart, const Cut& cut,
                              std::span<const std::string> locked);

}  // namespace evochart::hsm
