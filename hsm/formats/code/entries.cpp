#include "hsm/formats/code/entries.hpp"

#include <algorithm>

#include "hsm/analysis/relations.hpp"

namespace evochart::hsm::code {

Block Entries::begin(StateId id) const {
  const State& state = chart_.state(id);
  Block block = {state_code_.step("enter", id)};
  append(block, state_code_.actions(state.initial_actions));
  enter_below(block, id, state.initial, none, true);
  return block;
}

Statement Entries::call_begin(StateId id) const {
  return state_code_.step(chart_.is_leaf(id) ? "enter" : "begin", id);
}

Block Entries::of(const Transition& transition, const Domain& domain) const {
  const StateId kept = domain.innermost == domain.outermost ? none : domain.innermost;
  Block block;
  if (domain.outermost == none) {
    enter_towards(block, root, transition.targets, kept);
  } else {
    enter_below(block, domain.outermost, transition.targets, kept, false);
  }
  return block;
}

StateId Entries::own_history(StateId id, Targets targets) const {
  if (targets.size() != 1) return none;
  const State& target = chart_.state(targets.front());
  return target.is_history() && target.parent == id ? targets.front() : none;
}

void Entries::enter_towards(Block& block, StateId id, Targets targets, StateId kept) const {
  if (targets.front() == id) return block.push_back(call_begin(id));
  if (const StateId next = descend(block, id, targets, kept); next != id) {
    return enter_towards(block, next, targets, kept);
  }
  const bool may_be_active = encloses(chart_, id, kept);
  if (may_be_active) {
    Block entry = {state_code_.step("enter", id)};
    // A history's default actions belong to the entry of its parent.
    const StateId history = own_history(id, targets);
    if (history != none && !chart_.state(history).initial_actions.empty()) {
      entry.push_back(branch(negation(was_active(id, id)),
                             state_code_.actions(chart_.state(history).initial_actions)));
    }
    block.push_back(branch(negation(is_active(id)), std::move(entry)));
  } else {
    block.push_back(state_code_.step("enter", id));
  }
  enter_below(block, id, targets, kept, !may_be_active);
}

// Takes one stride down a long way without regions, and returns the state to enter next. Strides
// start at fixed depths, so that transitions share them. Returns `id` if none fits.
StateId Entries::descend(Block& block, StateId id, Targets targets, StateId kept) const {
  constexpr std::uint32_t stride = longest_in_place / 2;
  const std::uint32_t depth = chart_.state(id).depth;
  StateId next = targets.front();
  if (depth % stride != 0 || chart_.state(next).depth <= depth + stride) return id;
  while (chart_.state(next).depth > depth + stride) next = chart_.state(next).parent;
  const StateId last = chart_.state(next).parent;
  const bool may_be_active = encloses(chart_, id, kept);
  if (forks_between(chart_, id, next) || encloses(chart_, last, kept) != may_be_active) return id;
  block.push_back(shared_.steps("descend", {last, may_be_active ? 1U : 0U}, [&] {
    Block body;
    for (StateId each = last; body.size() < stride; each = chart_.state(each).parent) {
      const Statement enter = state_code_.step("enter", each);
      body.push_back(may_be_active ? branch(negation(is_active(each)), {enter}) : enter);
    }
    std::ranges::reverse(body);
    return body;
  }));
  return next;
}

void Entries::enter_below(Block& block, StateId id, Targets targets, StateId kept,
                          bool just_entered) const {
  if (const StateId history = own_history(id, targets); history != none) {
    return block.push_back(resume(history, kept, just_entered));
  }
  const std::vector<StateId>& children = state_code_.substates_of(id);
  std::map<std::size_t, std::vector<StateId>> inside;  // by place among the children
  for (const StateId target : targets) {
    const auto after = std::ranges::upper_bound(children, target);
    inside[static_cast<std::size_t>(after - children.begin()) - 1].push_back(target);
  }
  const Run regions{0, is_parallel(chart_, id) ? children.size() : 0};
  std::size_t next = 0;
  for (const auto& [place, own_targets] : inside) {
    begin_regions(block, id, {next, place}, regions, just_entered);
    enter_towards(block, children[place], own_targets, kept);
    next = place + 1;
  }
  begin_regions(block, id, {next, regions.end}, regions, just_entered);
}

// Halves a long run of regions again and again, so that any part of it takes a few calls.
void Entries::begin_regions(Block& block, StateId id, Run wanted, Run within,
                            bool just_entered) const {
  const Run part{std::max(wanted.first, within.first), std::min(wanted.end, within.end)};
  if (part.end <= part.first + longest_in_place) {
    for (std::size_t place = part.first; place < part.end; ++place) {
      const StateId region = state_code_.substates_of(id)[place];
      block.push_back(just_entered ? call_begin(region)
                                   : branch(negation(is_active(region)), {call_begin(region)}));
    }
    return;
  }
  const auto halves = [&] {
    const std::size_t middle = (within.first + within.end) / 2;
    Block body;
    begin_regions(body, id, part, {within.first, middle}, just_entered);
    begin_regions(body, id, part, {middle, within.end}, just_entered);
    return body;
  };
  if (part.first != within.first || part.end != within.end) return append(block, halves());
  block.push_back(
      shared_.steps("regions", {id, part.first, part.end, just_entered ? 1U : 0U}, halves));
}

Statement Entries::resume(StateId history, StateId kept, bool just_entered) const {
  const State& state = chart_.state(history);
  const StateId owner = state.parent;
  const auto choose = [&] {
    Block first_time = just_entered ? state_code_.actions(state.initial_actions) : Block{};
    enter_below(first_time, owner, state.initial, kept, just_entered);
    const Term deep = call("resume", {host(), symbol(Sort::history, owner), state_symbol(owner)});
    return branch(was_active(owner, owner),
                  state.kind == StateKind::deep_history ? Block{run(deep)} : recall(owner),
                  std::move(first_time));
  };
  if (state.initial.size() + state.initial_actions.size() <= longest_in_place) return choose();
  return shared_.steps("history", {history, kept, just_entered ? 1U : 0U},
                       [&] { return Block{choose()}; });
}

// Enters what a shallow history remembers.
Block Entries::recall(StateId owner) const {
  const std::vector<StateId>& children = state_code_.substates_of(owner);
  const auto tests = [&] {
    Block block;
    for (const StateId child : children) {
      block.push_back(is_parallel(chart_, owner)
                          ? call_begin(child)
                          : branch(was_active(owner, child), {call_begin(child)}));
    }
    return block;
  };
  if (children.size() <= longest_in_place) return tests();
  return {shared_.steps("recall", {owner}, tests)};
}

}  // namespace evochart::hsm::code
