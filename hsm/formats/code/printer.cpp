#include "hsm/formats/code/printer.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "hsm/build/visit.hpp"
#include "hsm/evaluate.hpp"
#include "hsm/formats/code/words.hpp"

namespace evochart::hsm::code {
namespace {

bool asks_host(const Expression& expression) {
  return any_term(expression,
                  [](const auto& term) { return term.kind == Expression::Kind::guard; });
}

}  // namespace

std::string Printer::bracketed(const std::string& text, bool nested) {
  return nested ? "(" + text + ")" : text;
}

std::string Printer::infix(Expression::Kind kind, const std::string& left,
                           const std::string& right) {
  static constexpr std::array signs = {"*", "+", "-", "<", "<=", ">", ">=", "==", "!="};
  const std::size_t place =
      static_cast<std::size_t>(kind) - static_cast<std::size_t>(Expression::Kind::multiply);
  return fmt::format("{} {} {}", left, signs.at(place), right);
}

std::string Printer::symbol(Sort sort, std::uint32_t id) const {
  return type(sort) + syntax_.scope + names_.of(sort, id);
}

std::string Printer::variable(VariableId id) const {
  return syntax_.before_variable + names_.of(Sort::variable, id) + syntax_.after_variable;
}

std::string Printer::comment(std::string_view text) const {
  return line_comment(syntax_.comment, text);
}

void Printer::start_function(const Function& function, std::size_t depth) {
  lines_.clear();
  used_parameters_.clear();
  block(function.body, depth);
}

void Printer::line(std::size_t depth, const std::string& text) {
  std::string& added = lines_.emplace_back();
  for (std::size_t i = 0; i < depth; ++i) added += syntax_.indent;
  added += text;
}

void Printer::block(const Block& block, std::size_t depth) {
  for (const Statement& statement : block) {
    if (statement.kind == Statement::Kind::comment) {
      line(depth, comment(statement.text));
    } else if (statement.kind == Statement::Kind::branch) {
      branch(statement, depth);
    } else if (statement.kind == Statement::Kind::select) {
      select(statement, depth);
    } else if (statement.kind == Statement::Kind::assign) {
      line(depth, variable(statement.id) + " = " + term(statement.term) + syntax_.end);
    } else {
      const char* const verb = statement.kind == Statement::Kind::give ? "return " : "";
      line(depth, verb + term(statement.term) + syntax_.end);
    }
  }
}

std::string Printer::host_call(Sort sort, std::uint32_t id) {
  used_parameters_.insert("host");
  return call_host(names_.of(sort, id));
}

std::string Printer::terms(const Term& term, std::string_view separator, bool nested) {
  std::string text;
  for (const Term& operand : term.operands) {
    if (syntax_.keeps_host && operand.kind == Term::Kind::parameter && operand.name == "host") {
      continue;
    }
    if (!text.empty()) text += separator;
    text += this->term(operand, nested);
  }
  return text;
}

std::string Printer::term(const Term& term, bool nested) {
  const auto id = static_cast<std::uint32_t>(term.value);
  switch (term.kind) {
    case Term::Kind::truth:
      return term.is(true) ? "true" : "false";
    case Term::Kind::number:
      return std::to_string(term.value);
    case Term::Kind::symbol:
      return symbol(term.sort, id);
    case Term::Kind::parameter:
      used_parameters_.insert(term.name);
      return parameter_name(term.name);
    case Term::Kind::condition:
      return condition(*term.expression, nested);
    case Term::Kind::quantity:
      return quantity(*term.expression, false);
    case Term::Kind::call:
      return function_name(term.name) + "(" + terms(term, ", ", false) + ")";
    case Term::Kind::host_call:
      return host_call(term.sort, id);
    case Term::Kind::list:
      return list(terms(term, ", ", false));
    case Term::Kind::negation:
      return syntax_.negation + terms(term, "", true);
    case Term::Kind::all:
      return bracketed(terms(term, syntax_.all, true), nested);
    case Term::Kind::any:
      return bracketed(terms(term, syntax_.any, true), nested);
    default:
      return bracketed(choice(this->term(term.operands[0], true), this->term(term.operands[1]),
                              this->term(term.operands[2])),
                       nested);
  }
}

std::string Printer::condition(const Expression& expression, bool nested) {
  using Kind = Expression::Kind;
  const std::vector<Expression>& operands = expression.operands;
  if (expression.kind <= Kind::boolean) return expression.value != 0 ? "true" : "false";
  if (expression.kind == Kind::guard) return host_call(Sort::guard, expression.id);
  if (expression.kind == Kind::in_state) return term(is_active(expression.id));
  if (expression.kind == Kind::logical_not) return syntax_.negation + condition(operands[0], true);
  if (expression.kind < Kind::less) return bracketed(quantity(expression, true) + " != 0", nested);
  if (expression.kind < Kind::logical_and) {
    // Compilers warn of comparing a thing with itself.
    if (operands[0] == operands[1] && !asks_host(expression)) {
      return apply(expression.kind, 0, 0) != 0 ? "true" : "false";
    }
    return bracketed(binary(expression, false), nested);
  }
  const auto side = [&](const Expression& operand) {
    return condition(operand, operand.kind >= Kind::logical_and && operand.kind != expression.kind);
  };
  const std::string left = side(operands[0]);
  return bracketed(
      left + (expression.kind == Kind::logical_and ? syntax_.all : syntax_.any) + side(operands[1]),
      nested);
}

std::string Printer::quantity(const Expression& expression, bool nested) {
  using Kind = Expression::Kind;
  if (expression.kind <= Kind::boolean) {
    const bool least = expression.value == std::numeric_limits<std::int64_t>::min();
    return least ? syntax_.least_integer : std::to_string(expression.value);
  }
  if (expression.kind == Kind::variable) return variable(expression.id);
  if (expression.kind == Kind::negate) {
    return arithmetic(Kind::subtract, "0", quantity(expression.operands[0], true), nested);
  }
  if (expression.kind > Kind::negate && expression.kind < Kind::less) {
    return binary(expression, nested);
  }
  return as_number(condition(expression, false));
}

std::string Printer::binary(const Expression& expression, bool nested) {
  const std::string left = quantity(expression.operands[0], true);
  const std::string right = quantity(expression.operands[1], true);
  const Combine combine = [&](const std::string& first) {
    return expression.kind >= Expression::Kind::less
               ? infix(expression.kind, first, right)
               : arithmetic(expression.kind, first, right, nested);
  };
  return std::ranges::all_of(expression.operands, asks_host) ? left_first(left, combine)
                                                             : combine(left);
}

}  // namespace evochart::hsm::code
