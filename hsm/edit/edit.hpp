// Adds, moves, copies, merges and removes a draft's states, and updates all that refers to them.
//
// Each takes a draft of a valid chart, with its states in any order, and leaves one. A default
// that no longer lies inside its state gives way to the first child, and a target that can no
// longer be entered together with an earlier one is dropped.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// Whether `inner` is `outer` or one of its descendants.
bool is_within(const Draft& draft, StateId inner, StateId outer);

/// Returns `none` if there is no such state.
StateId state_named(const Draft& draft, std::string_view name);

/// Whether it has a child that is not a history state.
bool has_substate(const Draft& draft, StateId id);

/// "S1", "S2" and so on: one above the highest such name in the draft.
std::string fresh_name(const Draft& draft);

/// Adds a leaf with a fresh name as the last child of `parent`, a normal or parallel state.
StateId add_child(Draft& draft, StateId parent);

/// Gives a state, with its subtree, a parent outside that subtree. No id changes. The state must
/// not leave history states as the only children of its old parent.
void move_state(Draft& draft, StateId id, StateId parent);

/// Copies a subtree of `from`, under fresh names, as the last child of `parent`. The copies are
/// appended in document order, and the first one's id is returned.
///
/// Targets, In() and done.state events that refer to the subtree follow it. Other references go to
/// the draft's state of the same name; where it has none they end as in remove_subtree(). The
/// draft gains those declarations of `from` that it lacks. `counterparts`, if given, takes the
/// place of matching by name: it holds a state of the draft, or `none`, for each state of `from`.
StateId copy_subtree(Draft& draft, StateId parent, const Chart& from, StateId id,
                     std::span<const StateId> counterparts = {});

/// Removes a state other than the root, with its subtree and any history state left with nothing
/// to remember. A transition that loses its last target goes too, and In() of a removed state
/// becomes false. Returns each state's new id by its old one, `none` for those removed.
std::vector<StateId> remove_subtree(Draft& draft, StateId id);
/// The same for several states, none inside another, in one pass.
std::vector<StateId> remove_subtrees(Draft& draft, std::span<const StateId> ids);

/// Adds the activities of `gone`. On a channel that both use, its own wins only if it `overrides`.
void inherit_activities(State& survivor, const State& gone, bool overrides);

/// Removes a normal state other than the root, and lets `survivor`, also normal, stand in for it as
/// a source, a target, a default and in In(). The survivor takes its activities and its children,
/// but not its actions; where the survivor is one of those children, they all move up a level. On a
/// shared channel or event the survivor wins, unless it is an ancestor. Returns ids as
/// remove_subtree() does.
std::vector<StateId> merge_state(Draft& draft, StateId id, StateId survivor);

/// Removes the declarations of senses that nothing reads, and returns whether there were any.
bool drop_unused_senses(Draft& draft);

/// Replaces every In() that names the state with `answer`.
void replace_questions(Draft& draft, StateId id, const Expression& answer);

/// Whether any In() of the chart names the state or one of its descendants.
bool is_asked_about(const Chart& chart, StateId id);

}  // namespace evochart::hsm
