// Walks the actions and expressions of a chart or a draft. The parts may be const.
#pragma once

#include <algorithm>

#include "hsm/model.hpp"

namespace evochart::hsm {

/// Visits each action of a list, a branch before those inside it.
template <typename Actions, typename Visit>
void for_each_action(Actions&& actions, const Visit& visit) {
  for (auto& action : actions) {
    visit(action);
    for_each_action(action.then_actions, visit);
    for_each_action(action.else_actions, visit);
  }
}

template <typename States, typename Transitions, typename Visit>
void for_each_action(States&& states, Transitions&& transitions, const Visit& visit) {
  for (auto& state : states) {
    for_each_action(state.initial_actions, visit);
    for_each_action(state.entry, visit);
    for_each_action(state.exit, visit);
  }
  for (auto& transition : transitions) for_each_action(transition.actions, visit);
}

/// Whether the expression, or any within it, passes the test.
template <typename Test>
bool any_term(const Expression& expression, const Test& test) {
  return test(expression) || std::ranges::any_of(expression.operands, [&](const Expression& each) {
           return any_term(each, test);
         });
}

inline bool has_term(const Expression& expression, Expression::Kind kind) {
  return any_term(expression, [&](const Expression& term) { return term.kind == kind; });
}

/// Visits each In(state). What `visit` puts in its place is not looked at again.
template <typename Node, typename Visit>
void for_each_question(Node& expression, const Visit& visit) {
  if (expression.kind == Expression::Kind::in_state) return visit(expression);
  for (auto& operand : expression.operands) for_each_question(operand, visit);
}

/// Visits each guard, assigned value and branch's condition, with where it was written.
template <typename States, typename Transitions, typename Variables, typename Visit>
void for_each_expression(States&& states, Transitions&& transitions, Variables&& variables,
                         const Visit& visit) {
  for_each_action(states, transitions, [&](auto& action) {
    if (action.value) visit(*action.value, action.origin);
  });
  for (auto& transition : transitions) {
    if (transition.guard) visit(*transition.guard, transition.origin);
  }
  for (auto& variable : variables) {
    if (variable.initial) visit(*variable.initial, variable.origin);
  }
}

template <typename States, typename Transitions, typename Variables, typename Visit>
void for_each_question(States&& states, Transitions&& transitions, Variables&& variables,
                       const Visit& visit) {
  for_each_expression(states, transitions, variables,
                      [&](auto& whole, Origin /*origin*/) { for_each_question(whole, visit); });
}

/// Visits the expression, and then each term within it.
template <typename Node, typename Visit>
void for_each_term(Node& expression, const Visit& visit) {
  visit(expression);
  for (auto& operand : expression.operands) for_each_term(operand, visit);
}

/// Compares by names alone, where == also compares ids, which differ from chart to chart.
inline bool same_by_names(const Expression& a, const Expression& b) {
  return a.kind == b.kind && a.value == b.value && a.real == b.real && a.name == b.name &&
         std::ranges::equal(a.operands, b.operands, [](const Expression& x, const Expression& y) {
           return same_by_names(x, y);
         });
}

inline bool same_by_names(const Activity& a, const Activity& b) {
  return a.name == b.name && a.channel == b.channel && a.arguments == b.arguments;
}

}  // namespace evochart::hsm
