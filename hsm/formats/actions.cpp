#include "hsm/formats/actions.hpp"

#include <fmt/format.h>

#include "hsm/formats/expression.hpp"

namespace evochart::hsm {
namespace {

Action scan_action(Scanner& scanner, std::uint32_t depth);

void scan_actions(Scanner& scanner, std::vector<Action>& actions, std::uint32_t depth) {
  do {
    actions.push_back(scan_action(scanner, depth));
  } while (scanner.take(","));
}

void scan_block(Scanner& scanner, std::vector<Action>& actions, std::uint32_t depth) {
  scanner.expect("{", "'{', as in: if [guard] { action } else { action }");
  if (!scanner.at("}")) scan_actions(scanner, actions, depth);
  scanner.expect("}", "',' or '}'");
}

void scan_branch(Scanner& scanner, Action& action, std::uint32_t depth) {
  if (depth > max_depth) {
    scanner.fail(fmt::format("branches may nest at most {} deep; use states instead", max_depth));
  }
  action.kind = Action::Kind::branch;
  scanner.expect("[", "'[', as in: if [guard] { action }");
  action.value = read_expression(scanner);
  scanner.expect("]", "an operator or ']'");
  scan_block(scanner, action.then_actions, depth);
  if (!scanner.take_word("else")) return;
  if (scanner.word() == "if") {
    action.else_actions.push_back(scan_action(scanner, depth));
  } else {
    scan_block(scanner, action.else_actions, depth);
  }
}

// Returns whether `verb` is a built-in action. The scanner stands at the name that follows it.
bool scan_built_in(Scanner& scanner, std::string_view verb, Action& action) {
  using enum Action::Kind;
  if (verb == "raise" || verb == "cancel") {
    action.kind = verb == "raise" ? raise : cancel;
    action.name = scanner.name("a name");
  } else if (verb == "send") {
    action.kind = send;
    action.name = scanner.name("an event");
    if (scanner.take_word("after")) action.delay = read_delay(scanner);
    if (scanner.take_word("as")) action.text = scanner.name("a label after 'as'");
  } else if (verb == "log") {
    action.kind = log;
    action.text = scanner.name("the text to log");
    action.name = scanner.take_word("as") ? scanner.name("a label after 'as'") : "";
  }
  return action.kind != call;
}

Action scan_action(Scanner& scanner, std::uint32_t depth) {
  Action action{.origin = scanner.origin()};
  if (scanner.take_word("if")) {
    scan_branch(scanner, action, depth + 1);
    return action;
  }
  const std::string_view verb = scanner.word();
  action.name = scanner.name("an action");
  // With no name after it, "log" or "send" is an action of the host's like any other.
  if (scanner.at_name() && scan_built_in(scanner, verb, action)) return action;
  if (scanner.take("=")) {
    action.kind = Action::Kind::assign;
    action.value = read_expression(scanner);
  } else {
    scanner.skip_empty_brackets();
  }
  return action;
}

std::string block_text(std::span<const Action> actions) {
  return actions.empty() ? "{}" : "{ " + write_actions(actions) + " }";
}

std::string branch_text(const Action& branch) {
  std::string text =
      fmt::format("if [{}] {}", write_expression(*branch.value), block_text(branch.then_actions));
  const std::vector<Action>& others = branch.else_actions;
  if (others.empty()) return text;
  const bool chained = others.size() == 1 && others.front().kind == Action::Kind::branch;
  return text + " else " + (chained ? branch_text(others.front()) : block_text(others));
}

std::string label_text(const std::string& label) {
  return label.empty() ? "" : " as " + spell_name(label);
}

}  // namespace

void read_actions(Scanner& scanner, std::vector<Action>& actions) {
  scan_actions(scanner, actions, 0);
}

void read_actions(std::string_view text, const Location& where, std::vector<Action>& actions) {
  Scanner scanner(text, where);
  read_actions(scanner, actions);
  if (!scanner.rest().empty()) scanner.expected("',' between actions, or quotes round a name");
}

Tick read_delay(Scanner& scanner) {
  const Origin origin = scanner.origin();
  const Tick delay = scanner.number("a whole number of ticks");
  if (delay > max_delay) {
    scanner.fail_at(origin, fmt::format("a delay may be at most {} ticks", max_delay));
  }
  return delay;
}

std::string write_action(const Action& action) {
  std::string name = spell_name(action.name);
  switch (action.kind) {
    case Action::Kind::call:
      break;
    case Action::Kind::raise:
      return "raise " + name;
    case Action::Kind::send:
      if (action.delay > 0) name += fmt::format(" after {}", action.delay);
      return "send " + name + label_text(action.text);
    case Action::Kind::cancel:
      return "cancel " + name;
    case Action::Kind::assign:
      return name + " = " + write_expression(*action.value);
    case Action::Kind::branch:
      return branch_text(action);
    case Action::Kind::log:
      return "log " + quote(action.text) + label_text(action.name);
  }
  return name;
}

std::string write_actions(std::span<const Action> actions) {
  std::string text;
  for (const Action& action : actions) text += (text.empty() ? "" : ", ") + write_action(action);
  return text;
}

}  // namespace evochart::hsm
