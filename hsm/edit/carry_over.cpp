#include "hsm/edit/carry_over.hpp"

#include <algorithm>

#include "hsm/build/visit.hpp"
#include "hsm/evaluate.hpp"

namespace evochart::hsm {
namespace {

// Which state of the later chart each one of the earlier has become, or `none`.
class StateMatches {
 public:
  StateMatches(const Chart& before, const Chart& after) : before_(before), after_(after) {
    for (const State& state : before.states()) matches_.push_back(after.find_state(state.name));
    std::vector<StateId> fresh;
    for (StateId id = 0; id < after.states().size(); ++id) {
      if (before.find_state(after.state(id).name) == none) fresh.push_back(id);
    }
    // With so many new names it is another chart, and comparing them all would be slow.
    constexpr std::size_t most_renamed = 100;
    if (fresh.size() > most_renamed) return;
    for (StateId id = 0; id < matches_.size() && !fresh.empty(); ++id) {
      if (matches_[id] != none) continue;
      const auto likeness_to = [&](StateId other) { return likeness(id, other); };
      const auto best = std::ranges::max_element(fresh, {}, likeness_to);
      if (likeness_to(*best) < likeness_of_a_renaming) continue;
      matches_[id] = *best;
      fresh.erase(best);
    }
  }

  StateId of(StateId id) const { return matches_[id]; }

 private:
  static constexpr int likeness_of_a_renaming = 3;

  static StateId place_among_siblings(const Chart& chart, StateId id) {
    StateId place = 0;
    if (id == root) return place;
    for (StateId at = chart.state(id).parent + 1; at != id; at = chart.state(at).end) ++place;
    return place;
  }

  // Parents come first, so the match of `old`'s is known by now.
  int likeness(StateId old, StateId id) const {
    const State& was = before_.state(old);
    const State& is = after_.state(id);
    if (was.is_history() != is.is_history()) return 0;
    const auto same_trigger = [](const Transition& a, const Transition& b) {
      return a.events == b.events && a.after == b.after && a.when == b.when;
    };
    const auto moved_along = [&](StateId child) {
      return matches_[child] != none && after_.state(matches_[child]).parent == id;
    };
    const bool same_parent = old == root ? id == root : id != root && of(was.parent) == is.parent;
    const auto transitions = before_.transitions_of(old);
    return static_cast<int>(std::ranges::count(
        std::initializer_list<bool>{
            same_parent,
            same_parent && place_among_siblings(before_, old) == place_among_siblings(after_, id),
            std::ranges::equal(was.activities, is.activities, {}, &Activity::name, &Activity::name),
            !transitions.empty() &&
                std::ranges::equal(transitions, after_.transitions_of(id), same_trigger),
            std::ranges::any_of(before_.children(old), moved_along)},
        true));
  }

  const Chart& before_;
  const Chart& after_;
  std::vector<StateId> matches_;
};

// Builds a legal set of active states below `top`, from wishes that may conflict.
class Occupancy {
 public:
  Occupancy(const Chart& chart, StateId top)
      : chart_(chart), top_(top), active_(chart.states().size()), has_child_(active_.size()) {
    active_[top] = true;
  }

  /// Makes a state and its ancestors active, unless an earlier claim rules that out.
  bool claim(StateId state) {
    if (state == none || !chart_.contains(top_, state) || chart_.state(state).is_history()) {
      return false;
    }
    for (StateId id = state; !active_[id]; id = chart_.state(id).parent) {
      const StateId parent = chart_.state(id).parent;
      if (chart_.is_compound(parent) && has_child_[parent]) return false;
    }
    for (StateId id = state; !active_[id]; id = chart_.state(id).parent) {
      active_[id] = has_child_[chart_.state(id).parent] = true;
    }
    return true;
  }

  void fill_in_defaults() {
    for (StateId id = top_; id < chart_.state(top_).end; ++id) {
      if (!active_[id]) continue;
      if (!chart_.is_compound(id)) {
        for (const StateId region : chart_.children(id)) claim(region);
      } else if (!has_child_[id]) {
        claim_defaults_of(id);
      }
    }
  }

  bool is_active(StateId id) const { return active_[id]; }

  /// The active leaves, or if not `deep`, the active children of `top`.
  std::vector<std::string> names(bool deep) const {
    std::vector<std::string> found;
    for (StateId id = top_; id < chart_.state(top_).end; ++id) {
      const State& state = chart_.state(id);
      if (active_[id] && (deep ? chart_.is_leaf(id) : state.parent == top_)) {
        found.push_back(state.name);
      }
    }
    return found;
  }

 private:
  void claim_defaults_of(StateId id) {
    for (const StateId target : chart_.state(id).initial) {
      if (chart_.state(target).is_history()) claim_defaults_of(target);
      claim(target);
    }
  }

  const Chart& chart_;
  StateId top_;
  std::vector<bool> active_;
  std::vector<bool> has_child_;
};

// The named states, and then their ancestors below `top`, deepest first.
std::vector<StateId> with_ancestors(const Chart& chart, const std::vector<std::string>& names,
                                    StateId top) {
  std::vector<StateId> states;
  std::vector<bool> listed(chart.states().size());
  states.reserve(names.size());
  for (const std::string& name : names) states.push_back(chart.find_state(name));
  for (std::size_t at = 0; at < states.size(); ++at) {
    const StateId parent = chart.state(states[at]).parent;
    if (parent == top || listed[parent]) continue;
    listed[parent] = true;
    states.push_back(parent);
  }
  std::ranges::stable_sort(std::span(states).subspan(names.size()), std::greater{},
                           [&](StateId id) { return chart.state(id).depth; });
  return states;
}

void carry_histories(const Snapshot& snapshot, const Chart& before, const Chart& after,
                     const StateMatches& matches, Snapshot& carried) {
  for (const auto& [name, remembered] : snapshot.histories) {
    const StateId old = before.find_state(name);
    if (matches.of(old) == none || !after.state(matches.of(old)).is_history()) continue;
    const State& history = after.state(matches.of(old));
    Occupancy memory(after, history.parent);
    bool remembers = false;
    for (const StateId id : with_ancestors(before, remembered, before.state(old).parent)) {
      remembers = memory.claim(matches.of(id)) || remembers;
    }
    if (!remembers) continue;
    memory.fill_in_defaults();
    carried.histories[history.name] = memory.names(history.kind == StateKind::deep_history);
  }
}

// The ticks left on a timer of a state that was active as `old`, or 0 if it has run out already.
Tick remaining_on(Tick delay, const Snapshot& snapshot, const Chart& before, const State& old) {
  Tick elapsed = 0;
  for (const Snapshot::Timer& timer : snapshot.timers) {
    if (timer.state != old.name) continue;
    if (timer.after == delay) return timer.remaining;
    elapsed = std::max(elapsed, timer.after - timer.remaining);
  }
  for (TimerId id = old.first_timer; id < old.end_timer; ++id) {
    if (before.index().timers[id].delay == delay) return 0;
  }
  return delay > elapsed ? delay - elapsed : 1;
}

void carry_variables(const Snapshot& snapshot, const Chart& before, const Chart& after,
                     Snapshot& carried) {
  for (const Variable& variable : after.variables()) {
    const Expression initial = variable.initial.value_or(Expression{});
    const VariableId old = before.index().variables.find(variable.name);
    const bool kept =
        old != none &&
        same_by_names(before.variables()[old].initial.value_or(Expression{}), initial);
    const auto leaf_value = [&](const Expression& leaf) -> std::int64_t {
      return leaf.kind == Expression::Kind::variable ? carried.variables[leaf.name] : 0;
    };
    carried.variables[variable.name] =
        kept ? snapshot.variables.at(variable.name) : evaluate(initial, leaf_value);
  }
}

}  // namespace

Snapshot carry_over(const Snapshot& snapshot, const Chart& before, const Chart& after) {
  const StateMatches matches(before, after);
  Occupancy occupancy(after, root);
  std::vector<StateId> was_active_as(after.states().size(), none);
  for (const StateId id : with_ancestors(before, snapshot.active, none)) {
    occupancy.claim(matches.of(id));
    if (matches.of(id) != none) was_active_as[matches.of(id)] = id;
  }
  occupancy.fill_in_defaults();

  Snapshot carried{.now = snapshot.now, .active = occupancy.names(true)};
  carry_histories(snapshot, before, after, matches, carried);
  for (const auto& [state, delay] : after.index().timers) {
    if (!occupancy.is_active(state)) continue;
    const StateId old = was_active_as[state];
    const Tick remaining =
        old == none ? delay : remaining_on(delay, snapshot, before, before.state(old));
    if (remaining > 0) carried.timers.push_back({after.state(state).name, delay, remaining});
  }
  for (Snapshot::Send send : snapshot.sends) {
    if (after.find_event(send.event) == any_event) continue;
    if (after.index().labels.find(send.label) == none) send.label.clear();
    carried.sends.push_back(std::move(send));
  }
  carry_variables(snapshot, before, after, carried);
  for (const Sequence& sequence : after.sequences()) {
    const bool kept = std::ranges::count(before.sequences(), sequence) > 0;
    carried.sequences[sequence.name] = kept ? snapshot.sequences.at(sequence.name) : 0;
  }
  return carried;
}

}  // namespace evochart::hsm
