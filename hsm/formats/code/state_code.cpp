#include "hsm/formats/code/state_code.hpp"

#include <algorithm>

#include "hsm/analysis/domains.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/formats/code/constants.hpp"
#include "hsm/formats/syntax/actions.hpp"

namespace evochart::hsm::code {
namespace {

Statement raise_event(EventId id) { return run(call("raise_event", {symbol(Sort::event, id)})); }

}  // namespace

Statement mark(std::string_view verb, Term state) {
  return run(call(verb == "enter" ? "mark_entered" : "mark_exited", {host(), std::move(state)}));
}

StateCode::StateCode(const Chart& chart, const Identifiers& names, SharedCode& shared)
    : chart_(chart),
      names_(names),
      shared_(shared),
      delays_(written_delays(chart)),
      substates_(chart.states().size()),
      has_history_(chart.states().size()),
      can_complete_(chart.states().size()) {
  const auto can_complete = [&](StateId id) -> bool { return can_complete_[id]; };
  const auto is_final = [&](StateId id) { return chart.state(id).kind == StateKind::final; };
  for (auto id = static_cast<StateId>(substates_.size()); id-- > 0;) {
    if (chart.state(id).is_history()) has_history_[chart.state(id).parent] = true;
    substates_[id] = substates(chart, id);
    can_complete_[id] = is_parallel(chart, id) ? std::ranges::all_of(substates_[id], can_complete)
                                               : std::ranges::any_of(substates_[id], is_final);
  }
}

std::string StateCode::function_name(std::string_view verb, StateId id) const {
  return std::string(verb) + "_" + names_.of(Sort::state, id);
}

bool StateCode::is_bare(std::string_view verb, StateId id) const {
  const State& state = chart_.state(id);
  if (state.first_timer != state.end_timer) return false;
  if (verb == "exit") return state.exit.empty() && !has_history(id);
  return verb == "enter" && state.entry.empty() &&
         (state.kind != StateKind::final || state.parent == root);
}

Statement StateCode::step(std::string_view verb, StateId id) const {
  if (is_bare(verb, id)) return mark(verb, state_symbol(id));
  return run(call(function_name(verb, id), {host()}));
}

Block StateCode::actions(std::span<const Action> list) const {
  Block block;
  for (const Action& action : list) {
    const Term event = symbol(Sort::event, action.id);
    const Term label = symbol(Sort::label, action.label);
    switch (action.kind) {
      case Action::Kind::call:
        block.push_back(run({Term::Kind::host_call, action.id, Sort::action}));
        break;
      case Action::Kind::raise:
        block.push_back(raise_event(action.id));
        break;
      case Action::Kind::send: {
        const Term delay = delay_term(chart_, action.delay, action.written_delay);
        block.push_back(run(action.delay == 0 ? call("post", {event})
                                              : call("schedule", {event, delay, label})));
        break;
      }
      case Action::Kind::cancel:
        block.push_back(run(call("cancel", {label})));
        break;
      case Action::Kind::assign:
        block.push_back({.kind = Statement::Kind::assign,
                         .term = {.kind = Term::Kind::quantity, .expression = &*action.value},
                         .id = action.id});
        break;
      case Action::Kind::branch:
        block.push_back(branch({.kind = Term::Kind::condition, .expression = &*action.value},
                               actions(action.then_actions), actions(action.else_actions)));
        break;
      case Action::Kind::log:
        block.push_back(comment(write_action(action)));
        break;
    }
  }
  return block;
}

Block StateCode::enter(StateId id) const {
  const State& state = chart_.state(id);
  Block block = {mark("enter", state_symbol(id))};
  for (TimerId timer = state.first_timer; timer < state.end_timer; ++timer) {
    const Term delay = delay_term(chart_, chart_.index().timers[timer].delay, delays_[timer]);
    block.push_back(run(call("start_timer", {symbol(Sort::timer, timer), delay})));
  }
  append(block, actions(state.entry));
  if (state.kind != StateKind::final || state.parent == root) return block;
  const State& parent = chart_.state(state.parent);
  block.push_back(raise_event(parent.done_event));
  const State& grandparent = chart_.state(parent.parent);
  if (grandparent.kind == StateKind::parallel && can_complete_[parent.parent]) {
    block.push_back(branch(is_complete(parent.parent), {raise_event(grandparent.done_event)}));
  }
  return block;
}

// For a state that can complete.
Term StateCode::is_complete(StateId id) const {
  const auto test = [&] {
    const bool parallel = is_parallel(chart_, id);
    std::vector<Term> terms;
    for (const StateId child : substates_[id]) {
      if (parallel) terms.push_back(is_complete(child));
      if (chart_.state(child).kind == StateKind::final) terms.push_back(is_active(child));
    }
    return join(parallel ? Term::Kind::all : Term::Kind::any, std::move(terms));
  };
  if (substates_[id].size() <= longest_in_place) return test();
  return shared_.use("complete", {id}, [&] {
    return Function{.result = Function::Result::truth, .body = {give(test())}};
  });
}

Block StateCode::exit(StateId id) const {
  const State& state = chart_.state(id);
  Block block;
  if (has_history(id)) block.push_back(run(call("remember", {symbol(Sort::history, id)})));
  append(block, actions(state.exit));
  for (TimerId timer = state.first_timer; timer < state.end_timer; ++timer) {
    block.push_back(run(call("stop_timer", {symbol(Sort::timer, timer)})));
  }
  block.push_back(mark("exit", state_symbol(id)));
  return block;
}

Term StateCode::has_arrived(const Transition& rule) const {
  std::vector<Term> terms = {truth(!rule.targets.empty())};
  for (StateId target : rule.targets) {
    if (chart_.state(target).is_history()) target = chart_.state(target).parent;
    const StateId above = chart_.common_ancestor(rule.source, target);
    if (above == target) continue;
    const bool excluded = above != rule.source && chart_.is_compound(above);
    terms.push_back(excluded ? truth(false) : is_active(target));
  }
  return join(Term::Kind::all, std::move(terms));
}

// Whether a state is active, given that `source` is.
Term StateCode::is_active_with(StateId id, StateId source) const {
  if (encloses(chart_, id, source)) return truth(true);
  const StateId parent = chart_.state(id).parent;
  if (chart_.state(parent).kind == StateKind::parallel) return is_active_with(parent, source);
  return chart_.contains(source, id) ? is_active(id) : truth(false);
}

// Whether `outer` contains the targets, with what a history state leads to in its place.
Term StateCode::holds(StateId outer, Targets targets) const {
  std::vector<Term> terms;
  for (const StateId target : targets) {
    const State& state = chart_.state(target);
    const bool depends = state.is_history() && chart_.contains(state.parent, outer);
    terms.push_back(depends ? holds_history(outer, state) : truth(chart_.contains(outer, target)));
    if (terms.back().is(false)) break;
  }
  return join(Term::Kind::all, std::move(terms));
}

// For an `outer` below the history's parent. Only a deep history remembers states inside it, and
// only those alone if no other region was active beside it.
Term StateCode::holds_history(StateId outer, const State& history) const {
  bool alone = history.kind == StateKind::deep_history;
  for (StateId id = outer; alone && id != history.parent;) {
    id = chart_.state(id).parent;
    alone = chart_.state(id).kind != StateKind::parallel || substates_[id].size() == 1;
  }
  const Term is_new = negation(was_active(history.parent, history.parent));
  return join(Term::Kind::any, {alone ? was_active(history.parent, outer) : truth(false),
                                join(Term::Kind::all, {is_new, holds(outer, history.initial)})});
}

// The deepest compound state at or above `id` that is active, or none.
Term StateCode::nearest_active(StateId id) const {
  while (id != none && !chart_.is_compound(id)) id = chart_.state(id).parent;
  if (id == none) return state_symbol(none);
  return shared_.use("domain", {id}, [&] {
    return Function{.result = Function::Result::state,
                    .body = {branch(is_active(id), {give(state_symbol(id))}),
                             give(nearest_active(chart_.state(id).parent))}};
  });
}

Domain StateCode::domain(const Transition& transition) const {
  // The states that are the domain only under some condition, deepest first.
  std::vector<std::pair<StateId, Term>> candidates;
  const auto is_certain = [&](StateId state, Term fits) {
    if (fits.is(true)) return true;
    if (!fits.is(false)) candidates.emplace_back(state, std::move(fits));
    return false;
  };
  const StateId id = find_domain(
      chart_, transition,
      [&](StateId state) { return is_certain(state, is_active_with(state, transition.source)); },
      [&](StateId state) { return is_certain(state, holds(state, transition.targets)); });
  if (acts_locally(chart_, transition) && candidates.size() > longest_in_place) {
    return {nearest_active(candidates.front().first), candidates.front().first, id};
  }
  Domain domain{state_symbol(id), id, id};
  for (; !candidates.empty(); candidates.pop_back()) {
    auto& [candidate, fits] = candidates.back();
    Term choice = compose(Term::Kind::choice, {std::move(fits), state_symbol(candidate)});
    choice.operands.push_back(std::move(domain.state));  // a list in braces would copy it
    domain.state = std::move(choice);
    domain.innermost = candidate;
  }
  return domain;
}

Block StateCode::exits(const Transition& transition, const Domain& domain) const {
  bool known = chart_.is_leaf(transition.source) && domain.innermost == domain.outermost;
  Block block;
  for (StateId id = transition.source; known && id != domain.outermost;
       id = chart_.state(id).parent) {
    known = !has_history(id) && block.size() < longest_in_place;
    block.push_back(step("exit", id));
  }
  if (known) return block;
  Term leave = call("leave_below", {host()});
  leave.operands.push_back(domain.state);
  block.clear();
  block.push_back(run(std::move(leave)));
  return block;
}

}  // namespace evochart::hsm::code
