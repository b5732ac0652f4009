#include "hsm/formats/code/printer.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

#include <fmt/format.h>

#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/evaluate.hpp"
#include "hsm/formats/code/constants.hpp"
#include "hsm/formats/code/words.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::hsm::code {
namespace {

bool asks_guard(const Expression& expression) {
  return has_term(expression, Expression::Kind::guard);
}

// Compilers warn of comparing a thing with itself. A sum in doubles may be no number, and so
// unequal to itself.
bool compares_with_itself(const Expression& comparison) {
  const Expression& left = comparison.operands[0];
  return left == comparison.operands[1] && !asks_guard(left) &&
         !has_term(left, Expression::Kind::sense) && !(left.in_doubles && is_arithmetic(left.kind));
}

}  // namespace

Printer::Printer(const Chart& chart, const Identifiers& names, Syntax syntax)
    : names_(names), syntax_(std::move(syntax)), whole_(whole_numbers(chart)) {}

std::string Printer::bracketed(const std::string& text, bool nested) {
  return nested ? "(" + text + ")" : text;
}

std::string Printer::infix(Expression::Kind kind, const std::string& left,
                           const std::string& right) {
  using enum Expression::Kind;
  static const std::map<Expression::Kind, std::string_view> signs = {
      {multiply, "*"},       {add, "+"},         {subtract, "-"},
      {less, "<"},           {less_equal, "<="}, {greater, ">"},
      {greater_equal, ">="}, {equal, "=="},      {not_equal, "!="}};
  return fmt::format("{} {} {}", left, signs.at(kind), right);
}

std::string Printer::literal(double value) const { return write_fraction(value); }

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

std::string Printer::statements(const Block& body, std::size_t depth) {
  lines_.clear();
  block(body, depth);
  std::string text;
  for (const std::string& each : lines_) text += each + "\n";
  return text;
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
      choose_among(statement, depth);
    } else if (statement.kind == Statement::Kind::stop) {
      line(depth, "return" + syntax_.end);
    } else if (statement.kind == Statement::Kind::assign) {
      line(depth, variable(statement.id) + " = " + term(statement.term) + syntax_.end);
    } else {
      const char* const verb = statement.kind == Statement::Kind::give ? "return " : "";
      line(depth, verb + term(statement.term) + syntax_.end);
    }
  }
}

// Among fewer than two values, an `if` or nothing is shorter than the language's selection.
void Printer::choose_among(const Statement& statement, std::size_t depth) {
  const Block& options = statement.body;
  if (options.empty()) return block(statement.otherwise, depth);
  if (options.size() > 1 || options[0].term.operands.size() > 1) return select(statement, depth);
  const Term test = compose(Term::Kind::equality, {statement.term, options[0].term.operands[0]});
  branch(code::branch(test, options[0].body, statement.otherwise), depth);
}

std::string Printer::host_call(Sort sort, std::uint32_t id, const std::string& arguments) {
  used_parameters_.insert("host");
  return call_host(sort, names_.of(sort, id), arguments);
}

std::string Printer::read_sense(const Expression& sense) {
  return fmt::format("{}({}, {})", function_name("sense"), string(sense.name),
                     host_call(Sort::sense, sense.id));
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
      return syntax_.truths.at(term.value);
    case Term::Kind::number:
      return std::to_string(term.value);
    case Term::Kind::real:
      return literal(std::bit_cast<double>(term.value));
    case Term::Kind::named:
    case Term::Kind::named_real:
      return named(id, term.kind == Term::Kind::named_real);
    case Term::Kind::text:
      return string(term.name);
    case Term::Kind::absent:
      return syntax_.absent;
    case Term::Kind::leaf:
      return syntax_.leaf;
    case Term::Kind::symbol:
      return symbol(term.sort, id);
    case Term::Kind::parameter:
      used_parameters_.insert(term.name);
      return parameter_name(term.name);
    case Term::Kind::condition:
      if (syntax_.throws || !has_term(*term.expression, Expression::Kind::sense)) {
        return condition(*term.expression, nested);
      }
      return function_name("trusted") + "(" + condition(*term.expression, false) + ")";
    case Term::Kind::quantity:
      return quantity(*term.expression, false);
    case Term::Kind::call:
      return function_name(term.name) + "(" + terms(term, ", ", false) + ")";
    case Term::Kind::host_call:
      return host_call(term.sort, id, terms(term, ", ", false));
    case Term::Kind::list:
      return list(terms(term, ", ", false));
    case Term::Kind::negation:
      return syntax_.negation + terms(term, "", true);
    case Term::Kind::equality:
      return bracketed(terms(term, " == ", true), nested);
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
  const Kind kind = expression.kind;
  const std::vector<Expression>& operands = expression.operands;
  if (kind == Kind::integer || kind == Kind::boolean) return term(truth(expression.value != 0));
  if (kind == Kind::guard) return host_call(Sort::guard, expression.id);
  if (kind == Kind::in_state) return term(is_active(expression.id));
  if (kind == Kind::logical_not) return syntax_.negation + condition(operands[0], true);
  if (is_comparison(kind)) {
    if (compares_with_itself(expression)) return term(truth(apply(kind, 0, 0) != 0));
    return bracketed(binary(expression, false), nested);
  }
  if (!is_junction(kind)) return bracketed(quantity(expression, true) + " != 0", nested);
  const auto side = [&](const Expression& operand) {
    return condition(operand, is_junction(operand.kind) && operand.kind != kind);
  };
  const std::string left = side(operands[0]);
  return bracketed(
      left + (kind == Kind::logical_and ? syntax_.all : syntax_.any) + side(operands[1]), nested);
}

std::string Printer::named(std::uint32_t number, bool as_double) const {
  const std::string word = syntax_.before_number + names_.of(Sort::number, number);
  return as_double && whole_[number] ? syntax_.to_double + "(" + word + ")" : word;
}

std::string Printer::quantity(const Expression& expression, bool nested) {
  using Kind = Expression::Kind;
  const Kind kind = expression.kind;
  if (expression.in_doubles) return in_doubles(expression, nested);
  if (kind == Kind::integer || kind == Kind::boolean) {
    const bool least = expression.value == std::numeric_limits<std::int64_t>::min();
    return least ? syntax_.least_integer : std::to_string(expression.value);
  }
  if (kind == Kind::variable) return variable(expression.id);
  if (kind == Kind::number) return named(expression.id, false);
  if (kind == Kind::negate) {
    return arithmetic(Kind::subtract, "0", quantity(expression.operands[0], true), nested);
  }
  return is_arithmetic(kind) ? binary(expression, nested) : as_number(condition(expression, false));
}

std::string Printer::in_doubles(const Expression& expression, bool nested) {
  using Kind = Expression::Kind;
  const Kind kind = expression.kind;
  if (kind == Kind::fraction) return literal(expression.real);
  if (kind == Kind::integer || kind == Kind::boolean) {
    return literal(static_cast<double>(expression.value));
  }
  if (kind == Kind::number) return named(expression.id, true);
  if (kind == Kind::sense) return read_sense(expression);
  if (kind == Kind::negate) {
    const std::string operand = in_doubles(expression.operands[0], true);
    return "-" + bracketed(operand, operand.starts_with('-'));
  }
  if (is_arithmetic(kind)) return binary(expression, nested);
  const std::string whole =
      kind == Kind::variable ? variable(expression.id) : as_number(condition(expression, false));
  return syntax_.to_double + "(" + whole + ")";
}

std::string Printer::binary(const Expression& expression, bool nested) {
  const std::string left = quantity(expression.operands[0], true);
  const std::string right = quantity(expression.operands[1], true);
  const Combine combine = [&](const std::string& first) {
    if (is_comparison(expression.kind)) return infix(expression.kind, first, right);
    if (!expression.in_doubles) return arithmetic(expression.kind, first, right, nested);
    if (!syntax_.rounding.empty()) helpers_.insert("rounded");
    return syntax_.rounding +
           bracketed(infix(expression.kind, first, right), nested || !syntax_.rounding.empty());
  };
  return std::ranges::all_of(expression.operands, asks_guard) ? left_first(left, combine)
                                                              : combine(left);
}

}  // namespace evochart::hsm::code
