// The edits that a designer makes by hand. Each returns a valid chart, or throws InputError with a
// sentence on why it cannot be done. Parts keep their origins, for rewrite_notation().
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

struct Revision {
  Chart chart;
  /// What was done, in words.
  std::string summary;
  /// What was made or changed.
  std::vector<std::string> states;
  TransitionId transition = none;
};

/// Throws InputError if there is none of that name.
StateId require_state(const Chart& chart, const std::string& name);

namespace revise {

// revision_tree.cpp

/// Adds a last child, with its name if it has one, else one after its activity or kind. A parallel
/// parent gains a region to hold it, and a parallel child starts with two regions.
Revision add_state(const Chart& chart, StateId parent, State child);

/// Makes the state parallel, with what it held as the first region, and adds an empty one.
Revision add_region(const Chart& chart, StateId id);

/// Puts siblings in a new parent where the first stood. The chart still starts as it did.
Revision enclose(const Chart& chart, std::span<const StateId> states);

/// Lifts a parent's children into its place. Each inherits its transitions and activities, and
/// whatever led to it leads to its default. Its entry and exit actions go.
Revision dissolve(const Chart& chart, StateId id);

/// Makes them the last children of `parent`. In a parallel one, parents and regions become regions,
/// and other states share a new region.
Revision move(const Chart& chart, std::span<const StateId> states, StateId parent);

/// Also removes the transitions that lead to them or wait for them to be done.
Revision remove_states(const Chart& chart, std::span<const StateId> states);

// revision_parts.cpp

Revision set_default(const Chart& chart, StateId id);

/// In() and done.state events follow.
Revision rename(const Chart& chart, StateId id, const std::string& name);

/// Each is in the notation, and stays as it is if absent.
Revision set_actions(const Chart& chart, StateId id, const std::optional<std::string>& entry,
                     const std::optional<std::string>& exit);

/// Gives an argument to one of the state's activities. `value` is a literal or a number's name in
/// the notation, and a blank one takes the argument away.
Revision set_argument(const Chart& chart, StateId id, const std::string& activity,
                      const std::string& argument, const std::string& value);

/// Whatever is absent stays as it is, except that events, a timer and `when` replace each other.
struct TransitionChange {
  std::optional<StateId> source;
  std::optional<std::vector<StateId>> targets;
  std::optional<std::vector<std::string>> events;
  std::optional<Tick> after;
  /// In the notation, and blank for none.
  std::optional<std::string> guard;
  std::optional<std::string> actions;
  std::optional<TransitionKind> kind;
  /// In place of `after`: whatever may follow that word in the notation, such as "1.5s".
  std::optional<std::string> delay = {};
  /// Whether it is a when rule, whose condition is the guard.
  std::optional<bool> when = {};
};

/// The new transition comes last, unless it has a guard and would never get its turn there.
Revision connect(const Chart& chart, const TransitionChange& parts);
Revision change_transition(const Chart& chart, TransitionId id, const TransitionChange& change);
/// Swaps it with a neighbour among its source's transitions.
Revision reorder(const Chart& chart, TransitionId id, bool earlier);
Revision remove_transition(const Chart& chart, TransitionId id);

}  // namespace revise
}  // namespace evochart::hsm
