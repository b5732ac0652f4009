#include "hsm/formats/code/indent_printer.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/formats/code/constants.hpp"

namespace evochart::hsm::code {
namespace {

Syntax with_words_for_logic(Syntax syntax) {
  syntax.comment = "#";
  syntax.end = "";
  syntax.negation = "not ";
  syntax.all = " and ";
  syntax.any = " or ";
  return syntax;
}

}  // namespace

IndentPrinter::IndentPrinter(const Chart& chart, const Identifiers& names, Syntax syntax)
    : Printer(chart, names, with_words_for_logic(std::move(syntax))) {}

void IndentPrinter::pass_if_idle(const Block& body, std::size_t depth) {
  const auto is_idle = [](const Statement& statement) {
    return statement.kind == Statement::Kind::comment ||
           (statement.kind == Statement::Kind::select && statement.body.empty() &&
            statement.otherwise.empty());
  };
  if (std::ranges::all_of(body, is_idle)) line(depth, "pass");
}

void IndentPrinter::suite(std::size_t depth, const std::string& head, const Block& body) {
  line(depth, head + ":");
  block(body, depth + 1);
  pass_if_idle(body, depth + 1);
}

void IndentPrinter::branch(const Statement& branch, std::size_t depth) {
  suite(depth, "if " + term(branch.term), branch.body);
  const Block* rest = &branch.otherwise;
  while (rest->size() == 1 && rest->front().kind == Statement::Kind::branch) {
    suite(depth, "elif " + term(rest->front().term), rest->front().body);
    rest = &rest->front().otherwise;
  }
  if (!rest->empty()) suite(depth, "else", *rest);
}

std::string argument_dictionary(const Chart& chart, const Activity& activity, Printer& printer) {
  std::vector<std::string> items;
  items.reserve(activity.arguments.size());
  for (const Argument& argument : activity.arguments) {
    items.push_back(printer.string(argument.name) + ": " +
                    printer.term(constant_term(chart, argument.constant)));
  }
  return fmt::format("{{{}}}", fmt::join(items, ", "));
}

}  // namespace evochart::hsm::code
