#include "hsm/analysis/hash.hpp"

#include <algorithm>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace evochart::hsm {
namespace {

void hash_expression(Hasher& hasher, const Expression& expression) {
  hasher.add(expression.kind, expression.value);
  if (expression.real != 0) hasher.add(expression.real);
  if (expression.kind == Expression::Kind::in_state) {
    hasher.add(expression.id);
  } else {
    hasher.add(expression.name);
  }
  for (const Expression& operand : expression.operands) hash_expression(hasher, operand);
}

void hash_optional(Hasher& hasher, const std::optional<Expression>& expression) {
  hasher.add(expression ? 1U : 0U);
  if (expression) hash_expression(hasher, *expression);
}

void hash_actions(Hasher& hasher, const std::vector<Action>& actions) {
  hasher.add(actions.size());
  for (const Action& action : actions) {
    hasher.add(action.kind, action.name, action.text, action.delay);
    hash_optional(hasher, action.value);
    hash_actions(hasher, action.then_actions);
    hash_actions(hasher, action.else_actions);
  }
}

void hash_states(Hasher& hasher, const std::vector<StateId>& states) {
  hasher.add(states.size());
  for (const StateId state : states) hasher.add(state);
}

}  // namespace

std::uint64_t hash_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

void Hasher::make_room(std::size_t count) {
  // One allocation then serves a small chart.
  constexpr std::size_t usual_bytes = 1000;
  bytes_.resize(std::max(usual_bytes, 2 * used_ + count));
}

// Runs store these hashes, so a part that a chart does not use adds nothing to its hash.
std::uint64_t behaviour_hash(const Chart& chart) {
  Hasher hasher;
  hasher.add(chart.states().size());
  for (const State& state : chart.states()) {
    hasher.add(state.kind, state.depth);
    // A name matters in one way: which "done.state" transitions hear that the state completed.
    hasher.add(state.done_event == none ? std::string_view()
                                        : chart.index().events[state.done_event]);
    hash_states(hasher, state.initial);
    hash_actions(hasher, state.initial_actions);
    hash_actions(hasher, state.entry);
    hash_actions(hasher, state.exit);
    hasher.add(state.activities.size());
    for (const Activity& activity : state.activities) {
      hasher.add(activity.name, activity.channel);
      if (chart.index().has_arguments) hasher.add(activity.arguments.size());
      for (const auto& [name, constant] : activity.arguments) hasher.add(name, constant.value);
    }
  }
  hasher.add(chart.transitions().size());
  for (const Transition& transition : chart.transitions()) {
    hasher.add(transition.source, transition.kind, transition.after, transition.events.size());
    for (const std::string& event : transition.events) hasher.add(event);
    if (chart.index().has_when) hasher.add(transition.when);
    hash_optional(hasher, transition.guard);
    hash_actions(hasher, transition.actions);
    hash_states(hasher, transition.targets);
  }
  for (const Variable& variable : chart.variables()) {
    hash_optional(hasher.add(variable.name), variable.initial);
  }
  for (const Sequence& sequence : chart.sequences()) {
    hasher.add(sequence.events.size(), sequence.name);
    for (const std::string& event : sequence.events) hasher.add(event);
  }
  return hasher.digest();
}

}  // namespace evochart::hsm
