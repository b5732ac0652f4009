#include "hsm/formats/lowering/deferred_transitions.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "hsm/analysis/domains.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/build/compose.hpp"

namespace evochart::hsm {
namespace {

// Bounds the ways in which transitions that fire together may combine.
constexpr std::size_t max_deferred_cases = 2'000;
// Other engines hold numbers in doubles.
constexpr std::int64_t max_selection_code = std::int64_t{1} << 36;

// In order, the transitions that a parallel state may let fire along with one of `source`: those
// inside it, and if it is in a region, those of the other regions and of the states above.
std::vector<TransitionId> within_reach(const Chart& chart, StateId source) {
  StateId top = source;
  for (StateId id = source; id != none; id = chart.state(id).parent) {
    if (is_parallel(chart, id)) top = id;
  }
  std::vector<TransitionId> found;
  const auto add_backwards = [&](StateId first, StateId last) {
    for (TransitionId t = chart.state(last).end_transition;
         t > chart.state(first).first_transition;) {
      found.push_back(--t);
    }
  };
  add_backwards(top, chart.state(top).end - 1);
  if (is_parallel(chart, top)) {
    for (StateId id = chart.state(top).parent; id != none; id = chart.state(id).parent) {
      add_backwards(id, id);
    }
  }
  std::ranges::reverse(found);
  return found;
}

}  // namespace

DeferredTransitions::DeferredTransitions(const Chart& chart, Draft& draft,
                                         std::vector<std::string>& notes)
    : chart_(chart), draft_(draft), notes_(notes), deferred_(chart.transitions().size()) {
  selection_variable_ = compose::fresh_name(
      "chosen", [&](const std::string& name) { return is_name_in_expressions(chart, name); });
}

bool DeferredTransitions::selected_together(const Transition& a, const Transition& b) const {
  if (!share_trigger(chart_, a, b)) return false;
  const auto [outer, inner] = std::minmax(a.source, b.source);
  return chart_.contains(outer, inner) ? forks_between(chart_, outer, inner)
                                       : in_other_regions(chart_, outer, inner);
}

// `id`, and whatever may be selected along with one of those found.
std::vector<TransitionId> DeferredTransitions::companions(TransitionId id) const {
  std::vector<TransitionId> group = {id};
  std::set<TransitionId> found = {id};
  for (std::size_t i = 0; i < group.size() && group.size() <= max_deferred_cases; ++i) {
    for (const TransitionId other : within_reach(chart_, at(group[i]).source)) {
      if (selected_together(at(group[i]), at(other)) && found.insert(other).second) {
        group.push_back(other);
      }
    }
  }
  return group;
}

bool DeferredTransitions::fits(const Selection& selection, TransitionId id) const {
  return id == none || std::ranges::all_of(selection, [&](TransitionId other) {
           return other == none || share_trigger(chart_, at(other), at(id));
         });
}

std::set<DeferredTransitions::Selection> DeferredTransitions::side_by_side(
    const std::set<Selection>& left, const std::set<Selection>& right) const {
  std::set<Selection> both;
  for (const Selection& first : left) {
    for (const Selection& second : right) {
      if (both.size() > max_deferred_cases) return both;
      if (!std::ranges::all_of(second, [&](TransitionId id) { return fits(first, id); })) continue;
      Selection joined = first;
      for (const TransitionId id : second) {
        if (std::ranges::find(first, id) == first.end()) joined.push_back(id);
      }
      both.insert(std::move(joined));
    }
  }
  return both;
}

// All that one trigger may select from `group` in and below a state, unless it sets `overflow_`.
std::set<DeferredTransitions::Selection> DeferredTransitions::selections(
    StateId id, const std::vector<TransitionId>& group) {
  std::set<Selection> found;
  // Children without a member all select nothing, so of those in a row, one stands for the rest.
  bool last_was_idle = false;
  for (const StateId child : chart_.children(id)) {
    if (chart_.state(child).is_history() || overflow_) continue;
    const bool idle = std::ranges::none_of(
        group, [&](TransitionId member) { return encloses(chart_, child, at(member).source); });
    if (std::exchange(last_was_idle, idle) && idle) continue;
    std::set<Selection> below =
        idle ? std::set<Selection>{Selection{none}} : selections(child, group);
    if (chart_.is_compound(id) || found.empty()) {
      found.merge(below);
    } else {
      found = side_by_side(found, below);
    }
    overflow_ |= found.size() > max_deferred_cases;
  }
  if (found.empty()) found.insert(Selection{none});
  std::set<Selection> answered;
  for (const TransitionId member : group) {
    if (at(member).source != id || answered.size() > max_deferred_cases) continue;
    for (Selection selection : found) {
      if (!fits(selection, member)) continue;
      std::ranges::replace(selection, none, member);
      answered.insert(std::move(selection));
    }
  }
  found.merge(answered);
  overflow_ |= found.size() > max_deferred_cases;
  return found;
}

// Each member of the group appends its digit to the variable, which so spells out the selection.
void DeferredTransitions::add(TransitionId first) {
  const std::vector<TransitionId> group = companions(first);
  overflow_ = group.size() > max_deferred_cases;
  const std::size_t before = acting_.size();
  const auto base = static_cast<std::int64_t>(group.size()) + 1;
  const auto digit = [&](TransitionId id) {
    return std::ranges::find(group, id) - group.begin() + 1;
  };
  std::set<Selection> cases;
  for (Selection selection : selections(root, group)) {
    std::erase(selection, none);
    if (!selection.empty()) cases.insert(std::move(selection));
  }
  // Digits start above every value of the earlier groups, and differ modulo the base.
  const std::int64_t offset = next_code_;
  const auto spells = [&](const Selection& selection) {
    std::int64_t code = 0;
    for (const TransitionId id : selection) {
      if (code < max_selection_code) code = code * base + offset + digit(id);
    }
    overflow_ |= code >= max_selection_code;
    next_code_ = std::max(next_code_, code);
    return compose::equals(selection_variable_, code);
  };
  std::set<Selection> claimed = cases;
  for (const Selection& selection : cases) {
    Expression guard = spells(selection);
    // SCION runs the actions of a step's transitions in document order.
    Selection sorted = selection;
    std::ranges::sort(sorted);
    if (claimed.insert(sorted).second) {
      guard = compose::binary(Expression::Kind::logical_or, std::move(guard), spells(sorted));
    }
    std::vector<Move> moves;
    act_on(selection, moves, guard, before);
  }
  for (const TransitionId id : group) deferred_[id] = true;
  if (overflow_) {
    acting_.resize(before);
    next_code_ = offset;
    report(group.front(), "too many transitions fire along with it");
    return;
  }
  for (const TransitionId id : group) record(id, offset + digit(id), base);
}

// Leaves the transition nothing to do but append its digit to the variable.
void DeferredTransitions::record(TransitionId id, std::int64_t digit, std::int64_t base) {
  Expression code = compose::integer(digit);
  const bool has_companions = base > 2;
  if (has_companions) {
    const Expression shifted = compose::binary(
        Expression::Kind::multiply, compose::variable(selection_variable_), compose::integer(base));
    code = compose::binary(Expression::Kind::add, shifted, code);
  }
  draft_.transitions[id].targets.clear();
  draft_.transitions[id].actions = {compose::assignment(selection_variable_, std::move(code))};
}

// Goes through the domains that each of the selected transitions may have.
void DeferredTransitions::act_on(const Selection& selection, std::vector<Move>& moves,
                                 const Expression& guard, std::size_t before) {
  overflow_ |= acting_.size() - before > max_deferred_cases;
  if (overflow_) return;
  if (moves.size() == selection.size()) return act(survivors(moves), guard);
  const TransitionId id = selection[moves.size()];
  const std::vector<StateId> domains = possible_domains(chart_, at(id));
  for (std::size_t i = 0; i < domains.size(); ++i) {
    constexpr Expression::Kind logical_and = Expression::Kind::logical_and;
    const auto active = [&](std::size_t which) {
      return compose::in_state(chart_.state(domains[which]).name);
    };
    // Alone, a transition needs no such guard: the one on the deepest active state wins.
    Expression narrowed = guard;
    if (selection.size() > 1 && i + 1 < domains.size()) {
      narrowed = compose::binary(logical_and, narrowed, active(i));
    }
    if (selection.size() > 1 && i > 0) {
      narrowed = compose::binary(logical_and, narrowed, compose::negation(active(i - 1)));
    }
    moves.push_back({id, domains[i]});
    act_on(selection, moves, narrowed, before);
    moves.pop_back();
  }
}

bool DeferredTransitions::conflict(const Move& a, const Move& b) {
  if (at(a.id).targets.empty() || at(b.id).targets.empty()) return false;
  const bool nested = a.domain == b.domain || chart_.contains(a.domain, b.domain) ||
                      chart_.contains(b.domain, a.domain);
  for (const TransitionId id : {a.id, b.id}) {
    if (nested && !acts_locally(chart_, at(id)) && history_may_narrow(chart_, at(id))) {
      report(id, "its conflicts depend on what a history state remembers");
    }
  }
  return nested;
}

std::vector<DeferredTransitions::Move> DeferredTransitions::survivors(
    const std::vector<Move>& moves) {
  std::vector<Move> kept;
  for (const Move& move : moves) {
    const auto beats = [&](const Move& earlier) {
      return conflict(earlier, move) && !chart_.contains(at(earlier.id).source, at(move.id).source);
    };
    if (std::ranges::any_of(kept, beats)) continue;
    std::erase_if(kept, [&](const Move& earlier) { return conflict(earlier, move); });
    kept.push_back(move);
  }
  return kept;
}

// A step runs its transitions' actions in one go, so the first may carry them all.
void DeferredTransitions::act(const std::vector<Move>& moves, const Expression& guard) {
  const std::size_t first = acting_.size();
  std::vector<Action> actions = {compose::assignment(selection_variable_, compose::integer(0))};
  for (const auto& [id, domain] : moves) {
    const Transition& original = at(id);
    actions.insert(actions.end(), original.actions.begin(), original.actions.end());
    if (original.targets.empty()) continue;
    Transition& acting = acting_.emplace_back(
        Transition{.guard = guard, .targets = original.targets, .origin = original.origin});
    const std::optional<TransitionKind> kind = standard_kind(chart_, original);
    acting.source = kind ? original.source : domain == none ? root : domain;
    acting.kind =
        kind.value_or(domain == none ? TransitionKind::external : TransitionKind::internal);
  }
  if (acting_.size() == first) {
    acting_.push_back({.guard = guard, .kind = TransitionKind::external});
  }
  acting_[first].actions = std::move(actions);
}

void DeferredTransitions::finish() {
  if (acting_.empty()) return;
  for (Transition& transition : draft_.transitions) {
    if (transition.is_eventless())
      compose::require(transition.guard, compose::equals(selection_variable_, 0));
  }
  draft_.transitions.insert(draft_.transitions.end(), acting_.begin(), acting_.end());
  draft_.variables.push_back({selection_variable_, compose::integer(0)});
}

void DeferredTransitions::report(TransitionId id, std::string_view reason) {
  if (!reported_.insert(id).second) return;
  notes_.push_back(located(
      chart_.locate(at(id).origin),
      fmt::format("a transition of '{}' may exit other states than it does here, as the format "
                  "has no local transitions and {}",
                  chart_.state(at(id).source).name, reason)));
}

}  // namespace evochart::hsm
