#include "hsm/analysis/guard_arithmetic.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "hsm/analysis/relations.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/evaluate.hpp"
#include "hsm/formats/syntax/expression.hpp"

namespace evochart::hsm {
namespace {

using Term = Expression::Kind;

bool is_question(const Expression& term) {
  return term.kind == Term::guard || term.kind == Term::in_state;
}

// The guard or In() that the term's truth comes from, past any !, && and ||. Else null.
const Expression* question_behind(const Expression& term) {
  if (is_question(term)) return &term;
  if (!is_logical(term.kind)) return nullptr;
  for (const Expression& operand : term.operands) {
    if (const Expression* found = question_behind(operand)) return found;
  }
  return nullptr;
}

// The first part that is true or false, and is used as a number. Else null. A variable may hold
// either, so `seen == was_seen` is in order.
const Expression* truth_used_as_number(const Expression& term) {
  const auto is_number = [](const Expression& operand) {
    return is_numeral(operand.kind) || is_arithmetic(operand.kind) || operand.kind == Term::sense ||
           operand.kind == Term::number;
  };
  const bool wants_numbers =
      is_arithmetic(term.kind) || is_ordering(term.kind) ||
      (is_equality(term.kind) && std::ranges::any_of(term.operands, is_number));
  for (const Expression& operand : term.operands) {
    const Expression* found = wants_numbers ? question_behind(operand) : nullptr;
    if (is_ordering(term.kind) && is_ordering(operand.kind)) found = &operand;
    if (found == nullptr) found = truth_used_as_number(operand);
    if (found != nullptr) return found;
  }
  return nullptr;
}

// ", so this always holds" or its opposite, for a comparison that only `question` could sway.
std::string constant_result(const Expression& term, const Expression& question) {
  bool is_open = !is_comparison(term.kind) || has_term(term, Term::sense);
  const auto value_with = [&](std::int64_t answer) {
    return evaluate(term, [&](const Expression& leaf) {
      is_open = is_open || !same_by_names(leaf, question);
      return answer;
    });
  };
  const std::int64_t if_false = value_with(0);
  if (value_with(1) != if_false || is_open) return "";
  return if_false != 0 ? ", so this always holds" : ", so this never holds";
}

std::string describe_arithmetic(const Expression& term, const Expression& truth) {
  const std::string whole = write_expression(term);
  const std::string part = write_expression(truth);
  std::string hint;
  if (truth.kind == Term::guard) {
    hint = fmt::format("; if the host reports it as a number, declare `sense {}`", part);
  } else if (!is_question(truth)) {
    hint = "; join two comparisons with &&";
  }
  return fmt::format(
      "`{}` uses {}`{}` as a number, but that is true or false and counts as 1 or 0{}{}", whole,
      truth.kind == Term::guard ? "the guard " : "", part, constant_result(term, truth), hint);
}

// Whether the value can be other than 0 or 1, going by its form alone.
bool is_quantity(const Expression& term) {
  return is_arithmetic(term.kind) ||
         (term.kind == Term::integer && term.value != 0 && term.value != 1);
}

void add_counters(const Expression& term, std::set<std::string>& counters) {
  const bool wants_numbers =
      is_arithmetic(term.kind) || is_ordering(term.kind) ||
      (is_equality(term.kind) && std::ranges::any_of(term.operands, is_quantity));
  for (const Expression& operand : term.operands) {
    if (wants_numbers && operand.kind == Term::variable) counters.insert(operand.name);
    add_counters(operand, counters);
  }
}

// The variables that the chart uses as numbers, and not just as flags.
std::set<std::string> counters_of(const Chart& chart) {
  std::set<std::string> counters;
  const auto look_at = [&](const std::optional<Expression>& value, const std::string& receiver) {
    if (!value) return;
    if (!receiver.empty() && is_quantity(*value)) counters.insert(receiver);
    add_counters(*value, counters);
  };
  for (const Variable& variable : chart.variables()) look_at(variable.initial, variable.name);
  for (const Transition& transition : chart.transitions()) look_at(transition.guard, "");
  for_each_action(chart.states(), chart.transitions(), [&](const Action& action) {
    look_at(action.value, action.kind == Action::Kind::assign ? action.name : "");
  });
  return counters;
}

// Reports "hp = max_hp" and "hp = 5 and flash", which leave 1 or 0 where a number was meant.
template <typename Report>
void report_assignment(const std::string& name, const Expression& value, bool is_counter,
                       const Report& report) {
  const Expression* question = question_behind(value);
  if (question == nullptr || (!is_counter && std::ranges::none_of(value.operands, is_quantity)))
    return;
  std::string hint;
  if (is_junction(value.kind)) {
    hint = "; part two actions with a comma";
  } else if (value.kind == Term::guard) {
    hint = fmt::format("; write the number, or declare `var {}`", write_expression(value));
  }
  report(fmt::format("`{} = {}` sets a number to 1 or 0, as {}`{}` is true or false{}",
                     spell_name(name), write_expression(value),
                     question->kind == Term::guard ? "the guard " : "", write_expression(*question),
                     hint));
}

// The variable of a "--n", which in an expression is two minus signs. Else null.
const Expression* negated_twice(const Expression& term) {
  if (term.kind == Term::negate && term.operands[0].kind == Term::negate &&
      term.operands[0].operands[0].kind == Term::variable) {
    return term.operands[0].operands.data();
  }
  for (const Expression& operand : term.operands) {
    if (const Expression* found = negated_twice(operand)) return found;
  }
  return nullptr;
}

// Reports each of the terms that !, && and || join, once.
template <typename Report>
void report_arithmetic(const Expression& term, const Report& report) {
  if (is_logical(term.kind)) {
    for (const Expression& operand : term.operands) report_arithmetic(operand, report);
  } else if (const Expression* truth = truth_used_as_number(term)) {
    report(describe_arithmetic(term, *truth));
  } else if (const Expression* variable = negated_twice(term)) {
    report(
        fmt::format("`--{0}` in an expression negates twice, and leaves `{0}` as it is; count down "
                    "in an action of its own",
                    write_expression(*variable)));
  }
}

// What was most likely meant as a `when` rule, or as a division in one. Else empty.
std::string slip_in_rule(const Chart& chart, const Transition& transition) {
  const auto is_quantity_name = [](const Expression& term) {
    return term.kind == Term::sense || term.kind == Term::number;
  };
  if (transition.events.size() == 1 && transition.events[0] == "when" && transition.guard &&
      any_term(*transition.guard, is_quantity_name)) {
    return "this waits for an event called 'when'; for a rule, leave out the brackets";
  }
  if (!transition.when || transition.actions.empty()) return "";
  const Action& first = transition.actions.front();
  const bool divides = first.kind == Action::Kind::call &&
                       is_name_in_expressions(chart, first.name) &&
                       chart.index().guards.find(first.name) == none;
  return divides ? fmt::format("`{}` is called as an action: {}", first.name, no_division) : "";
}

}  // namespace

std::vector<GuardArithmetic> find_guard_arithmetic(const Chart& chart) {
  std::vector<GuardArithmetic> found;
  StateId state = root;
  TransitionId transition = none;
  const std::set<std::string> counters = counters_of(chart);
  // `receiver` is the variable that is given the value, if any is.
  const auto look_at = [&](const std::optional<Expression>& value, Origin origin,
                           const std::string& receiver = "") {
    if (!value) return;
    const auto report = [&](std::string message) {
      found.push_back({chart.locate(origin), std::move(message), state, transition});
    };
    report_arithmetic(*value, report);
    if (!receiver.empty()) report_assignment(receiver, *value, counters.contains(receiver), report);
  };
  const auto look_in = [&](const std::vector<Action>& actions, Origin around) {
    for_each_action(actions, [&](const Action& action) {
      look_at(action.value, action.origin.line > 0 ? action.origin : around,
              action.kind == Action::Kind::assign ? action.name : "");
    });
  };
  for (const Variable& variable : chart.variables())
    look_at(variable.initial, variable.origin, variable.name);
  for (; state < chart.states().size(); ++state) {
    const State& owner = chart.state(state);
    transition = none;
    for (const auto* actions : {&owner.initial_actions, &owner.entry, &owner.exit}) {
      look_in(*actions, owner.origin);
    }
    for (transition = owner.first_transition; transition < owner.end_transition; ++transition) {
      const Transition& own = chart.transition(transition);
      look_at(own.guard, own.origin);
      if (std::string slip = slip_in_rule(chart, own); !slip.empty()) {
        found.push_back({chart.locate(own.origin), std::move(slip), state, transition});
      }
      look_in(own.actions, own.origin);
    }
  }
  return found;
}

void require_declarations(const Chart& chart) {
  chart.require_tick_length();
  // Before there were senses, `[seen < 2]` was a valid way to ask a guard, and it stays one.
  const bool has_numbers =
      !chart.senses().empty() || !chart.numbers().empty() || chart.index().has_when;
  const auto is_constant = [](const Expression& term) {
    return is_numeral(term.kind) || term.kind == Term::number;
  };
  const auto check = [&](const Expression& term, Origin origin) {
    const bool is_threshold =
        has_numbers && is_ordering(term.kind) && std::ranges::any_of(term.operands, is_constant);
    for (const Expression& operand : term.operands) {
      if (operand.kind != Term::guard || !(operand.in_doubles || is_threshold)) continue;
      std::vector<std::string> known(chart.index().senses.all().begin(),
                                     chart.index().senses.all().end());
      for (const NamedNumber& number : chart.numbers()) known.push_back(number.name);
      throw InputError(chart.locate(origin),
                       fmt::format("unknown sense '{}'{}", operand.name,
                                   closest(operand.name, known) != nullptr
                                       ? suggestion(operand.name, known)
                                       : fmt::format("; declare it under the root, as '- sense {}'",
                                                     spell_name(operand.name))));
    }
  };
  for_each_expression(chart.states(), chart.transitions(), chart.variables(),
                      [&](const Expression& whole, Origin origin) {
                        for_each_term(whole, [&](const Expression& term) { check(term, origin); });
                      });
}

std::vector<std::string> guard_arithmetic_warnings(const Chart& chart) {
  std::vector<std::string> warnings;
  for (const GuardArithmetic& each : find_guard_arithmetic(chart)) {
    warnings.push_back(located(each.where, each.message));
  }
  return warnings;
}

}  // namespace evochart::hsm
