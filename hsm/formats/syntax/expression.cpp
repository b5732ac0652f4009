#include "hsm/formats/syntax/expression.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "hsm/build/terms.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::hsm {
namespace {

struct InfixOperator {
  std::string_view symbol;
  Expression::Kind kind;
  int precedence;
  bool written = true;
};

constexpr int equality_precedence = 3;
constexpr int prefix_precedence = 7;

// A symbol stands before any that it starts with.
constexpr auto infix_operators = std::to_array<InfixOperator>({
    {"||", Expression::Kind::logical_or, 1},
    {"or", Expression::Kind::logical_or, 1, false},
    {"&&", Expression::Kind::logical_and, 2},
    {"and", Expression::Kind::logical_and, 2, false},
    {"===", Expression::Kind::equal, equality_precedence, false},
    {"==", Expression::Kind::equal, equality_precedence},
    {"!==", Expression::Kind::not_equal, equality_precedence, false},
    {"!=", Expression::Kind::not_equal, equality_precedence},
    {"<=", Expression::Kind::less_equal, 4},
    {"<", Expression::Kind::less, 4},
    {">=", Expression::Kind::greater_equal, 4},
    {">", Expression::Kind::greater, 4},
    {"+", Expression::Kind::add, 5},
    {"-", Expression::Kind::subtract, 5},
    {"*", Expression::Kind::multiply, 6},
});

class ExpressionReader {
 public:
  ExpressionReader(Scanner& scanner, Quotes quotes) : scanner_(scanner), quotes_(quotes) {}

  Expression run() { return infix(0, 0).expression; }

 private:
  // A long chain such as a + b + c grows deep without recursion, so heights are counted too.
  struct Tree {
    Expression expression;
    std::uint32_t height = 0;
  };

  [[noreturn]] void too_deep() const {
    scanner_.fail(fmt::format("expressions may nest at most {} deep; split this one", max_depth));
  }

  void adopt(Tree& parent, Tree operand) const {
    parent.height = std::max(parent.height, operand.height + 1);
    if (parent.height > max_depth) too_deep();
    parent.expression.operands.push_back(std::move(operand.expression));
  }

  Tree prefixed(Expression::Kind kind, Tree operand) const {
    Tree tree{{.kind = kind}};
    adopt(tree, std::move(operand));
    return tree;
  }

  // A script's "--n" changes n, and must not pass for two minus signs.
  void refuse_side_effect() const {
    if (quotes_ != Quotes::refused) return;
    for (const std::string_view sign : {"++", "--", "+=", "-=", "*="}) {
      if (!scanner_.at(sign)) continue;
      scanner_.fail(
          fmt::format("the operator {} is not supported inside an expression; change the variable "
                      "in an <assign> or a statement of its own",
                      sign));
    }
  }

  const InfixOperator* next_operator() const {
    refuse_side_effect();
    if (scanner_.at(">>") || scanner_.at("->")) return nullptr;
    const std::string_view word = scanner_.word();
    for (const InfixOperator& candidate : infix_operators) {
      if (word.empty() ? scanner_.at(candidate.symbol) : word == candidate.symbol) {
        return &candidate;
      }
    }
    if (scanner_.at("=")) scanner_.fail("'=' does not compare; write '=='");
    return nullptr;
  }

  Tree infix(int weakest, std::uint32_t nesting) {
    Tree left = operand(nesting);
    for (const InfixOperator* next = nullptr;
         (next = next_operator()) != nullptr && next->precedence >= weakest;) {
      scanner_.take(next->symbol);
      left = prefixed(next->kind, std::move(left));
      adopt(left, infix(next->precedence + 1, nesting));
    }
    return left;
  }

  Tree operand(std::uint32_t nesting) {
    using enum Expression::Kind;
    // A level of the tree is written with at most a sign and a bracket.
    if (++nesting > 2 * max_depth + 2) too_deep();
    refuse_side_effect();
    scanner_.take_word("is");
    if (scanner_.take("!")) return prefixed(logical_not, operand(nesting));
    // As in Python and in speech, "not n == 1" denies the whole comparison.
    if (scanner_.take_word("not")) {
      return prefixed(logical_not, infix(equality_precedence, nesting));
    }
    if (scanner_.take("-")) {
      return at_numeral() ? Tree{literal(true)} : prefixed(negate, operand(nesting));
    }
    if (!scanner_.take("(")) return {leaf()};
    Tree inner = infix(0, nesting);
    scanner_.expect(")", "an operator or ')'");
    return inner;
  }

  bool at_numeral() const { return !leading_decimal(scanner_.rest()).empty(); }

  Expression literal(bool negative) {
    if (!std::ranges::all_of(leading_decimal(scanner_.rest()), is_digit)) {
      const double size = read_decimal(scanner_);
      return {.kind = Expression::Kind::fraction, .real = negative ? 0 - size : size};
    }
    const Origin origin = scanner_.origin();
    const std::uint64_t size = scanner_.number("a number");
    if (size > (std::uint64_t{1} << 63) - (negative ? 0 : 1)) {
      scanner_.fail_at(origin, "this number does not fit in 64 bits; use a smaller one");
    }
    return {Expression::Kind::integer, static_cast<std::int64_t>(negative ? 0 - size : size)};
  }

  Expression leaf() {
    using enum Expression::Kind;
    constexpr std::string_view what = "a guard, a sense, a variable, a number or In(State)";
    if (at_numeral()) return literal(false);
    if (scanner_.take_word("true")) return {boolean, 1};
    if (scanner_.take_word("false")) return {boolean, 0};
    if (scanner_.take_word("In")) {
      scanner_.expect("(", "'(' after In");
      Expression asks{.kind = in_state, .name = scanner_.name("a state's name")};
      scanner_.expect(")", "')' after the state's name");
      return asks;
    }
    if (scanner_.word() == "and" || scanner_.word() == "or") scanner_.expected(what);
    if (quotes_ == Quotes::refused && scanner_.at_quote()) {
      scanner_.fail("strings are not supported; use numbers and booleans");
    }
    Expression named{.kind = guard, .name = scanner_.name(what)};
    scanner_.skip_empty_brackets();
    return named;
  }

  Scanner& scanner_;
  Quotes quotes_;
};

using LeafSpeller = std::function<std::string(const Expression&)>;

std::string expression_text(const Expression& expression, int weakest, const LeafSpeller& spell) {
  using enum Expression::Kind;
  if (expression.kind == integer) return std::to_string(expression.value);
  if (expression.kind == fraction) return write_fraction(expression.real);
  if (expression.kind == boolean) return expression.value != 0 ? "true" : "false";
  if (expression.operands.empty()) return spell(expression);
  const Expression& first = expression.operands.front();
  if (expression.kind == logical_not) return "!" + expression_text(first, prefix_precedence, spell);
  if (expression.kind == negate) {
    // "-5" would read back as one number, and "--n" means something else in C.
    const std::string inner = expression_text(first, prefix_precedence, spell);
    return is_numeral(first.kind) || first.kind == negate ? "-(" + inner + ")" : "-" + inner;
  }
  const InfixOperator& infix = *std::ranges::find_if(
      infix_operators,
      [&](const InfixOperator& each) { return each.written && each.kind == expression.kind; });
  const std::string text =
      fmt::format("{} {} {}", expression_text(first, infix.precedence, spell), infix.symbol,
                  expression_text(expression.operands.back(), infix.precedence + 1, spell));
  return infix.precedence < weakest ? "(" + text + ")" : text;
}

}  // namespace

Expression read_expression(Scanner& scanner, Quotes quotes) {
  return ExpressionReader(scanner, quotes).run();
}

Expression read_expression(std::string_view text, const Location& where, Quotes quotes) {
  Scanner scanner(text, where);
  Expression expression = read_expression(scanner, quotes);
  if (!scanner.rest().empty()) scanner.expected("an operator or the end of the expression");
  return expression;
}

std::string write_expression(const Expression& expression, const LeafSpeller& spell_leaf) {
  return expression_text(expression, 0, spell_leaf);
}

std::string write_expression(const Expression& expression) {
  return write_expression(expression, [](const Expression& leaf) {
    return leaf.kind == Expression::Kind::in_state ? "In(" + spell_state(leaf.name) + ")"
                                                   : spell_name(leaf.name);
  });
}

}  // namespace evochart::hsm
