#include "hsm/formats/syntax/actions.hpp"

#include <fmt/format.h>

#include "hsm/build/compose.hpp"
#include "hsm/formats/syntax/expression.hpp"

namespace evochart::hsm {
namespace {

class ActionScanner {
 public:
  ActionScanner(Scanner& scanner, DelayReader delay) : scanner_(scanner), delay_(delay) {}

  void scan_actions(std::vector<Action>& actions, std::uint32_t depth) {
    do {
      actions.push_back(scan_action(depth));
    } while (scanner_.take(","));
  }

 private:
  void scan_block(std::vector<Action>& actions, std::uint32_t depth) {
    scanner_.expect("{", "'{', as in: if [guard] { action } else { action }");
    if (!scanner_.at("}")) scan_actions(actions, depth);
    scanner_.expect("}", "',' or '}'");
  }

  void scan_branch(Action& action, std::uint32_t depth) {
    if (depth > max_depth) {
      scanner_.fail(
          fmt::format("branches may nest at most {} deep; use states instead", max_depth));
    }
    action.kind = Action::Kind::branch;
    scanner_.expect("[", "'[', as in: if [guard] { action }");
    action.value = read_expression(scanner_);
    scanner_.expect("]", "an operator or ']'");
    scan_block(action.then_actions, depth);
    if (!scanner_.take_word("else")) return;
    if (scanner_.word() == "if") {
      action.else_actions.push_back(scan_action(depth));
    } else {
      scan_block(action.else_actions, depth);
    }
  }

  // Returns whether `verb` is a built-in action. The scanner stands at the name that follows it.
  bool scan_built_in(std::string_view verb, Action& action) {
    using enum Action::Kind;
    if (verb == "raise" || verb == "cancel") {
      action.kind = verb == "raise" ? raise : cancel;
      action.name = scanner_.name("a name");
    } else if (verb == "send") {
      action.kind = send;
      action.name = scanner_.name("an event");
      if (scanner_.take_word("after")) {
        Delay delay = delay_(scanner_);
        action.delay = delay.ticks;
        action.written_delay = std::move(delay.written);
      }
      if (scanner_.take_word("as")) action.text = scanner_.name("a label after 'as'");
    } else if (verb == "log") {
      action.kind = log;
      action.text = scanner_.name("the text to log");
      action.name = scanner_.take_word("as") ? scanner_.name("a label after 'as'") : "";
    }
    return action.kind != call;
  }

  // The operator of a "++" or "--" that comes next. "-->" is somebody's arrow.
  std::optional<Expression::Kind> take_step() {
    if (scanner_.take("++")) return Expression::Kind::add;
    if (!scanner_.at("-->") && scanner_.take("--")) return Expression::Kind::subtract;
    return std::nullopt;
  }

  // What is assigned to the name just read, if anything. `step` stood before it.
  std::optional<Expression> scan_value(const std::string& name,
                                       std::optional<Expression::Kind> step) {
    using enum Expression::Kind;
    if (!step) step = take_step();
    const auto changed = [&](Expression::Kind kind, Expression by) {
      return compose::binary(kind, {.kind = guard, .name = name}, std::move(by));
    };
    if (step) return changed(*step, compose::integer(1));
    for (const auto& [sign, kind] : {std::pair{"+=", add}, {"-=", subtract}, {"*=", multiply}}) {
      if (scanner_.take(sign)) return changed(kind, read_expression(scanner_));
    }
    if (scanner_.take("=") || scanner_.take(":=")) return read_expression(scanner_);
    return std::nullopt;
  }

  Action scan_action(std::uint32_t depth) {
    Action action{.origin = scanner_.origin()};
    if (scanner_.take_word("if")) {
      scan_branch(action, depth + 1);
      return action;
    }
    const std::optional<Expression::Kind> step = take_step();
    const std::string_view verb = scanner_.word();
    action.name = scanner_.name("an action");
    // With no name after it, "log" or "send" is an action of the host's like any other.
    if (!step && scanner_.at_name() && scan_built_in(verb, action)) return action;
    action.value = scan_value(action.name, step);
    if (action.value) {
      action.kind = Action::Kind::assign;
    } else {
      scanner_.skip_empty_brackets();
    }
    return action;
  }

  Scanner& scanner_;
  DelayReader delay_;
};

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

void read_actions(Scanner& scanner, std::vector<Action>& actions, DelayReader delay) {
  ActionScanner(scanner, delay).scan_actions(actions, 0);
}

void read_actions(std::string_view text, const Location& where, std::vector<Action>& actions) {
  Scanner scanner(text, where);
  read_actions(scanner, actions);
  if (!scanner.rest().empty()) scanner.expected("',' between actions, or quotes round a name");
}

std::string write_action(const Action& action) {
  std::string name = spell_name(action.name);
  switch (action.kind) {
    case Action::Kind::call:
      break;
    case Action::Kind::raise:
      return "raise " + name;
    case Action::Kind::send:
      if (action.delay > 0 || action.written_delay) {
        name += " after " + write_delay(action.delay, action.written_delay);
      }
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
  for (const Action& action : actions) {
    if (!text.empty()) text += ", ";
    text += write_action(action);
  }
  return text;
}

}  // namespace evochart::hsm
