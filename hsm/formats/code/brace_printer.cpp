#include "hsm/formats/code/brace_printer.hpp"

#include <fmt/format.h>

namespace evochart::hsm::code {
namespace {

bool is_one_liner(const Block& block) {
  return block.size() == 1 &&
         (block[0].kind == Statement::Kind::run || block[0].kind == Statement::Kind::give);
}

}  // namespace

std::string BracePrinter::definition(const std::string& head, const Block& body) const {
  std::string text = std::string(margin(1), ' ') + head + " {";
  if (lines_.empty()) return text + "}\n";
  if (is_one_liner(body) && text.size() + lines_[0].size() <= columns) {
    return text + lines_[0].substr(margin(2) - 1) + " }\n";
  }
  for (const std::string& body_line : lines_) text += "\n" + body_line;
  return text + "\n" + std::string(margin(1), ' ') + "}\n";
}

void BracePrinter::branch(const Statement& branch, std::size_t depth) {
  const std::string head = fmt::format("if ({})", term(branch.term));
  if (branch.otherwise.empty() && is_one_liner(branch.body)) {
    block(branch.body, 0);
    const std::string body = lines_.back();
    lines_.pop_back();
    if (margin(depth) + head.size() + body.size() < columns) return line(depth, head + " " + body);
  }
  line(depth, head + " {");
  block(branch.body, depth + 1);
  const Block* rest = &branch.otherwise;
  while (rest->size() == 1 && rest->front().kind == Statement::Kind::branch) {
    line(depth, fmt::format("}} else if ({}) {{", term(rest->front().term)));
    block(rest->front().body, depth + 1);
    rest = &rest->front().otherwise;
  }
  if (!rest->empty()) line(depth, "} else {");
  block(*rest, depth + 1);
  line(depth, "}");
}

void BracePrinter::select(const Statement& select, std::size_t depth) {
  // Follows the last label, and on its line if that is short enough.
  const auto add_body = [&](const Block& body) {
    const std::size_t last_label = lines_.size() - 1;
    block(body, depth + 2);
    if (!returns(body)) line(depth + 2, "break;");
    if (!body.empty() && !is_one_liner(body)) return;
    std::string joined = lines_[last_label];
    for (std::size_t i = last_label + 1; i < lines_.size(); ++i) {
      joined += lines_[i].substr(margin(depth + 2) - 1);
    }
    if (joined.size() > columns) return;
    lines_.resize(last_label);
    lines_.push_back(std::move(joined));
  };
  line(depth, fmt::format("switch ({}) {{", term(select.term)));
  for (const Statement& choice : select.body) {
    for (const Term& label : choice.term.operands) line(depth + 1, "case " + term(label) + ":");
    add_body(choice.body);
  }
  line(depth + 1, "default:");
  add_body(select.otherwise);
  line(depth, "}");
}

std::string BracePrinter::choice(const std::string& test, const std::string& yes,
                                 const std::string& no) const {
  return fmt::format("{} ? {} : {}", test, yes, no);
}

std::string BracePrinter::helper(const std::string& name, const std::string& arguments) {
  helpers_.insert(name);
  return fmt::format("{}({})", function_name(name), arguments);
}

std::string BracePrinter::arithmetic(Expression::Kind kind, const std::string& left,
                                     const std::string& right, bool /*nested*/) {
  const char* const name = kind == Expression::Kind::multiply ? "multiply"
                           : kind == Expression::Kind::add    ? "add"
                                                              : "subtract";
  return helper(name, left + ", " + right);
}

std::string BracePrinter::as_number(const std::string& truth) { return helper("number", truth); }

}  // namespace evochart::hsm::code
