#include <algorithm>

#include "hsm/ascii.hpp"
#include "hsm/formats/mermaid/text.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/durations.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/kinds.hpp"

namespace evochart::hsm::mermaid {
namespace {

// What `read` makes of the text, if all of it is in the notation.
template <typename Read>
auto in_notation(std::string_view text, Origin origin, const Read& read)
    -> std::optional<decltype(read(std::declval<Scanner&>()))> {
  try {
    Scanner scanner(text, {"", origin.line});
    auto result = read(scanner);
    if (scanner.rest().empty()) return result;
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// With a capital, it is an event's name unless a number follows.
bool take_after(Scanner& scanner) {
  if (lower_case(scanner.word()) != "after") return false;
  Scanner ahead = scanner;
  ahead.take(ahead.word());
  ahead.take("(");
  return (scanner.word() == "after" || ahead.at_digit()) && scanner.take(scanner.word());
}

Transition scan_trigger(Scanner& scanner) {
  Transition transition;
  if (scanner.take_word("always") || scanner.at("[") || scanner.at("/")) return transition;
  if (take_after(scanner) || at_duration(scanner)) {
    transition.after = read_duration(scanner).ticks;
    if (transition.after == 0) scanner.fail("a timer needs at least 1 tick");
    return transition;
  }
  do {
    transition.events.push_back(scanner.take("*") ? "*" : scanner.name("an event"));
    scanner.skip_empty_brackets();
  } while (scanner.take(","));
  return transition;
}

Transition scan_label(Scanner& scanner) {
  Transition transition = scan_trigger(scanner);
  if (scanner.take("[")) {
    if (!scanner.take_word("else")) transition.guard = read_expression(scanner);
    scanner.expect("]", "']'");
  }
  if (scanner.take("/") && !scanner.rest().empty())
    read_actions(scanner, transition.actions, read_duration);
  return transition;
}

TransitionKind take_kind(std::string_view& text) {
  for (const TransitionKind kind : {TransitionKind::external, TransitionKind::internal}) {
    const std::string ending = " (" + kind_name(kind) + ")";
    if (!text.ends_with(ending)) continue;
    text.remove_suffix(ending.size());
    return kind;
  }
  return TransitionKind::local;
}

std::optional<Expression> guard_from(std::string_view text, Origin origin) {
  text = trimmed(text);
  if (lower_case(text.substr(0, 3)) == "if ") text = trimmed(text.substr(3));
  const std::string lower = lower_case(text);
  if (text.empty() || lower == "else" || lower == "otherwise") return std::nullopt;
  return in_notation(text, origin, [](Scanner& scanner) { return read_expression(scanner); })
      .value_or(Expression{.kind = Expression::Kind::guard, .name = std::string(text)});
}

// Parts text at the commas and semicolons that are outside brackets and quotes.
std::vector<std::string_view> split_statements(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int open = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    quoted = quoted != (c == '"');
    if (quoted) continue;
    open += static_cast<int>(c == '(' || c == '[' || c == '{') -
            static_cast<int>(c == ')' || c == ']' || c == '}');
    // "1,5" is one number.
    const bool parts_actions =
        c == ';' || (c == ',' && (at + 1 == text.size() || !is_digit(text[at + 1])));
    if (open > 0 || !parts_actions) continue;
    parts.push_back(text.substr(start, at - start));
    start = at + 1;
  }
  parts.push_back(text.substr(start));
  return parts;
}

// Prose is one action, unless an assignment is among its parts.
void add_actions(std::string_view text, Origin origin, std::vector<Action>& actions) {
  text = trimmed(text);
  if (text.empty()) return;
  const auto scan = [](Scanner& scanner) {
    std::vector<Action> list;
    read_actions(scanner, list, read_duration);
    return list;
  };
  if (const auto list = in_notation(text, origin, scan)) {
    actions.insert(actions.end(), list->begin(), list->end());
    return;
  }
  const std::vector<std::string_view> parts = split_statements(text);
  if (parts.size() > 1 && std::ranges::any_of(parts, looks_like_assignment)) {
    for (const std::string_view part : parts) add_actions(part, origin, actions);
  } else {
    actions.push_back({.name = std::string(text), .origin = origin});
  }
}

struct LabelParts {
  std::string_view trigger;
  std::string_view guard;
  std::string_view actions;
};

// In prose a slash parts the actions only after a blank or a guard: "read/write error" is whole.
LabelParts split_label(std::string_view text, bool at_any_slash = false) {
  LabelParts parts;
  std::size_t slash = 0;
  for (int open = 0; slash < text.size(); ++slash) {
    open += static_cast<int>(text[slash] == '[') - static_cast<int>(text[slash] == ']');
    const bool apart = slash == 0 || text[slash - 1] == ' ' || text[slash - 1] == ']';
    if (text[slash] == '/' && open == 0 && (apart || at_any_slash)) break;
  }
  if (slash < text.size()) parts.actions = text.substr(slash + 1);
  parts.trigger = trimmed(text.substr(0, slash));
  const std::size_t bracket = parts.trigger.find('[');
  if (bracket != std::string_view::npos && parts.trigger.ends_with(']')) {
    parts.guard = parts.trigger.substr(bracket + 1, parts.trigger.size() - bracket - 2);
    parts.trigger = trimmed(parts.trigger.substr(0, bracket));
  }
  return parts;
}

Transition transition_from(const LabelParts& parts, Origin origin) {
  Transition transition;
  if (!parts.trigger.empty()) {
    transition = in_notation(parts.trigger, origin, scan_trigger)
                     .value_or(Transition{.events = {std::string(parts.trigger)}});
  }
  transition.guard = guard_from(parts.guard, origin);
  add_actions(parts.actions, origin, transition.actions);
  return transition;
}

// No prose has an assignment after a slash, or "after 2s" before one, however that is spaced.
std::optional<Transition> unmistakable_label(std::string_view text, Origin origin) {
  LabelParts parts = split_label(text);
  if (parts.actions.empty()) parts = split_label(text, true);
  if (looks_like_assignment(parts.trigger) || parts.actions.empty()) return std::nullopt;
  Transition transition = transition_from(parts, origin);
  const bool assigns =
      std::ranges::count(transition.actions, Action::Kind::assign, &Action::kind) > 0;
  const bool waits = transition.after > 0 && lower_case(parts.trigger).starts_with("after") &&
                     !is_digit(parts.actions.front());
  if (!assigns && !waits) return std::nullopt;
  return transition;
}

Variable scan_variable(Scanner& scanner) { return read_variable(scanner, scanner.origin()); }

Sequence scan_sequence(Scanner& scanner) { return read_sequence(scanner, scanner.origin()); }

// Makes "entry" of "Entry", "on entry", "onEnter" and the like.
std::string handler_meant_by(std::string_view words) {
  std::string word = lower_case(words);
  std::erase_if(word,
                [](char c) { return std::string_view(" _-()").find(c) != std::string::npos; });
  if (word == "onentry" || word == "onenter") return "entry";
  return word == "onexit" ? "exit" : word;
}

// "entry / actions", "exit / actions" and "do / activity". Returns whether it was one of them.
bool read_state_handler(std::string_view text, Origin origin, bool is_ours, State& state) {
  const std::size_t mark = text.find_first_of("/:");
  if (mark == std::string_view::npos) return false;
  std::string word(trimmed(text.substr(0, mark)));
  const std::string_view rest = trimmed(text.substr(mark + 1));
  // In a diagram of ours "Entry" is an event, and anywhere "Exit: by the stairs" is prose.
  if (!is_ours && (text[mark] == '/' || looks_like_assignment(rest))) word = handler_meant_by(word);
  if (word == "entry" || word == "exit") {
    add_actions(rest, origin, word == "entry" ? state.entry : state.exit);
  } else if (word == "do" && !rest.empty()) {
    state.activities.push_back(
        in_notation(rest, origin, read_activity)
            .value_or(Activity{.name = std::string(rest), .origin = origin}));
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool looks_like_assignment(std::string_view text) {
  const auto is_among = [&](std::size_t at, std::string_view signs) {
    return at < text.size() && signs.find(text[at]) != std::string_view::npos;
  };
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && is_alphanumeric(text[at]);
  };
  int open = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    // In brackets, a lone '=' compares or names an argument.
    open += static_cast<int>(is_among(at, "([")) - static_cast<int>(is_among(at, ")]"));
    if (text[at] == '=' && is_among(at - 1, "+-*/%")) return true;
    if (open > 0) continue;
    if (text[at] == '=' && at > 0 && !is_among(at - 1, "=!<>") && !is_among(at + 1, "=>"))
      return true;
    const std::string_view sign = text.substr(at, 2);
    if ((sign == "++" || sign == "--") &&
        (is_letter(at - 1) || is_among(at - 1, ")]")) != is_letter(at + 2))
      return true;
    if ((sign == "<<" || sign == ">>") && is_among(at + 2, "=")) return true;
  }
  return false;
}

Transition read_label(std::string_view text, Origin origin) {
  const TransitionKind kind = take_kind(text);
  std::optional<Transition> sure;
  if (!text.empty()) sure = in_notation(text, origin, scan_label);
  if (!sure) sure = unmistakable_label(text, origin);
  Transition transition = sure ? std::move(*sure) : transition_from(split_label(text), origin);
  transition.kind = kind;
  transition.origin = origin;
  return transition;
}

Transition read_branch_label(std::string_view text, Origin origin) {
  const LabelParts parts = split_label(text);
  Transition transition{.origin = origin};
  transition.guard = guard_from(parts.guard.empty() ? parts.trigger : parts.guard, origin);
  add_actions(parts.actions, origin, transition.actions);
  return transition;
}

std::optional<Transition> read_description(std::string_view text, Origin origin, bool is_ours,
                                           State& state, Draft& draft) {
  if (read_state_handler(text, origin, is_ours, state)) return std::nullopt;
  if (text.starts_with('(') && text.ends_with(')')) {
    const auto* const kind = std::ranges::find(state_kind_names, text.substr(1, text.size() - 2));
    if (kind != state_kind_names.end()) {
      state.kind = static_cast<StateKind>(kind - state_kind_names.begin());
    }
  } else if (text.starts_with("var ")) {
    if (auto variable = in_notation(text.substr(4), origin, scan_variable)) {
      draft.variables.push_back(std::move(*variable));
    }
  } else if (text.starts_with("sequence ")) {
    if (auto sequence = in_notation(text.substr(9), origin, scan_sequence)) {
      draft.sequences.push_back(std::move(*sequence));
    }
  } else if (text.find('/') != std::string_view::npos) {
    const TransitionKind kind = take_kind(text);
    std::optional<Transition> transition;
    if (text.find(" /") != std::string_view::npos)
      transition = in_notation(text, origin, scan_label);
    if (!transition) {
      transition = unmistakable_label(text, origin);
      if (transition && transition->is_eventless()) return std::nullopt;
    }
    if (transition) {
      transition->kind = kind;
      transition->origin = origin;
    }
    return transition;
  }
  return std::nullopt;
}

}  // namespace evochart::hsm::mermaid
