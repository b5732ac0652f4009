#include <algorithm>

#include "hsm/ascii.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/formats/mermaid/text.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/durations.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/kinds.hpp"

namespace evochart::hsm::mermaid {
namespace {

// Where a text stands, and how it is read.
struct LabelSite {
  Origin origin;
  Dialect dialect;

  DelayReader delay_reader() const {
    if (dialect.has_seconds) return read_seconds_or_number;
    return dialect.has_numbers ? read_duration_or_number : read_duration;
  }
};

bool needs_numbers(const Expression& value) { return has_fraction(value); }
bool needs_numbers(const Variable& part) { return part.initial && has_fraction(*part.initial); }
bool needs_numbers(const Sequence& /*part*/) { return false; }
bool needs_numbers(const Activity& part) { return !part.arguments.empty(); }

bool needs_numbers(const std::vector<Action>& actions) {
  bool needs = false;
  for_each_action(actions, [&](const Action& one) {
    needs = needs || (one.value && has_fraction(*one.value));
  });
  return needs;
}

bool needs_numbers(const Transition& part) {
  return (part.guard && has_fraction(*part.guard)) || needs_numbers(part.actions);
}

// As read_whole(), in as much of the notation as the diagram's dialect has.
template <typename Read>
auto in_notation(std::string_view text, LabelSite site, const Read& read) {
  auto result = read_whole(text, site.origin, read);
  if (result && !site.dialect.has_numbers && needs_numbers(*result)) result.reset();
  return result;
}

// With a capital, it is an event's name unless a number follows.
bool take_after(Scanner& scanner) {
  if (lower_case(scanner.word()) != "after") return false;
  Scanner ahead = scanner;
  ahead.take(ahead.word());
  ahead.take("(");
  return (scanner.word() == "after" || ahead.at_digit()) && scanner.take(scanner.word());
}

Transition scan_trigger(Scanner& scanner, LabelSite site) {
  Transition transition;
  if (scanner.take_word("always") || scanner.at("[") || scanner.at("/")) return transition;
  if (site.dialect.has_numbers && keyword_at(scanner) == "when" && scanner.take("when")) {
    transition.when = true;
    transition.guard = read_expression(scanner);
    return transition;
  }
  if (take_after(scanner) || at_duration(scanner)) {
    Delay delay = site.delay_reader()(scanner);
    transition.after = delay.ticks;
    transition.written_delay = std::move(delay.written);
    if (transition.after == 0) scanner.fail("a timer needs at least 1 tick");
    return transition;
  }
  do {
    transition.events.push_back(scanner.take("*") ? "*" : scanner.name("an event"));
    scanner.skip_empty_brackets();
  } while (scanner.take(","));
  return transition;
}

// A `when` rule may have a guard as well as its condition.
void add_guard(Transition& transition, std::optional<Expression> guard) {
  if (transition.guard) compose::require(guard, std::move(*transition.guard));
  transition.guard = std::move(guard);
}

std::optional<Transition> label_in_notation(std::string_view text, LabelSite site) {
  return in_notation(text, site, [&](Scanner& scanner) {
    Transition transition = scan_trigger(scanner, site);
    if (scanner.take("[")) {
      if (!scanner.take_word("else")) add_guard(transition, read_expression(scanner));
      scanner.expect("]", "']'");
    }
    if (scanner.take("/") && !scanner.rest().empty()) {
      read_actions(scanner, transition.actions, site.delay_reader());
    }
    return transition;
  });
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

std::optional<Expression> guard_from(std::string_view text, LabelSite site) {
  text = trimmed(text);
  if (lower_case(text.substr(0, 3)) == "if ") text = trimmed(text.substr(3));
  const std::string lower = lower_case(text);
  if (text.empty() || lower == "else" || lower == "otherwise") return std::nullopt;
  return in_notation(text, site, [](Scanner& scanner) { return read_expression(scanner); })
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
void add_actions(std::string_view text, LabelSite site, std::vector<Action>& actions) {
  text = trimmed(text);
  if (text.empty()) return;
  const auto scan = [&](Scanner& scanner) {
    std::vector<Action> list;
    read_actions(scanner, list, site.delay_reader());
    return list;
  };
  if (const auto list = in_notation(text, site, scan)) {
    actions.insert(actions.end(), list->begin(), list->end());
    return;
  }
  const std::vector<std::string_view> parts = split_statements(text);
  if (parts.size() > 1 && std::ranges::any_of(parts, looks_like_assignment)) {
    for (const std::string_view part : parts) add_actions(part, site, actions);
  } else {
    actions.push_back({.name = std::string(text), .origin = site.origin});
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

Transition transition_from(const LabelParts& parts, LabelSite site) {
  Transition transition;
  if (!parts.trigger.empty()) {
    transition = in_notation(parts.trigger, site, [&](Scanner& each) {
                   return scan_trigger(each, site);
                 }).value_or(Transition{.events = {std::string(parts.trigger)}});
  }
  add_guard(transition, guard_from(parts.guard, site));
  add_actions(parts.actions, site, transition.actions);
  return transition;
}

// No prose has an assignment after a slash, or "after 2s" before one, however that is spaced.
std::optional<Transition> unmistakable_label(std::string_view text, LabelSite site) {
  LabelParts parts = split_label(text);
  if (parts.actions.empty()) parts = split_label(text, true);
  if (looks_like_assignment(parts.trigger) || parts.actions.empty()) return std::nullopt;
  Transition transition = transition_from(parts, site);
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
bool read_state_handler(std::string_view text, LabelSite site, State& state) {
  const std::size_t mark = text.find_first_of("/:");
  if (mark == std::string_view::npos) return false;
  std::string word(trimmed(text.substr(0, mark)));
  const std::string_view rest = trimmed(text.substr(mark + 1));
  // In a diagram of ours "Entry" is an event, and anywhere "Exit: by the stairs" is prose.
  if (!site.dialect.is_ours && (text[mark] == '/' || looks_like_assignment(rest)))
    word = handler_meant_by(word);
  if (word == "entry" || word == "exit") {
    add_actions(rest, site, word == "entry" ? state.entry : state.exit);
  } else if (word == "do" && !rest.empty()) {
    state.activities.push_back(
        in_notation(rest, site, read_activity)
            .value_or(Activity{.name = std::string(rest), .origin = site.origin}));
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

Transition read_label(std::string_view text, Origin origin, Dialect dialect) {
  const LabelSite site{origin, dialect};
  const TransitionKind kind = take_kind(text);
  std::optional<Transition> sure;
  if (!text.empty()) sure = label_in_notation(text, site);
  if (!sure) sure = unmistakable_label(text, site);
  Transition transition = sure ? std::move(*sure) : transition_from(split_label(text), site);
  transition.kind = kind;
  transition.origin = origin;
  return transition;
}

Transition read_branch_label(std::string_view text, Origin origin, Dialect dialect) {
  const LabelSite site{origin, dialect};
  const LabelParts parts = split_label(text);
  Transition transition{.origin = origin};
  transition.guard = guard_from(parts.guard.empty() ? parts.trigger : parts.guard, site);
  add_actions(parts.actions, site, transition.actions);
  return transition;
}

std::optional<Transition> read_description(std::string_view text, Origin origin, Dialect dialect,
                                           State& state, Draft& draft) {
  const LabelSite site{origin, dialect};
  if (dialect.has_numbers && read_number_declaration(text, origin, draft)) return std::nullopt;
  if (read_state_handler(text, site, state)) return std::nullopt;
  if (text.starts_with('(') && text.ends_with(')')) {
    const auto kind = std::ranges::find(state_kind_names, text.substr(1, text.size() - 2));
    if (kind != state_kind_names.end()) {
      state.kind = static_cast<StateKind>(kind - state_kind_names.begin());
    }
  } else if (text.starts_with("var ")) {
    if (auto variable = in_notation(text.substr(4), site, scan_variable)) {
      draft.variables.push_back(std::move(*variable));
    }
  } else if (text.starts_with("sequence ")) {
    if (auto sequence = in_notation(text.substr(9), site, scan_sequence)) {
      draft.sequences.push_back(std::move(*sequence));
    }
  } else if (text.find('/') != std::string_view::npos) {
    const TransitionKind kind = take_kind(text);
    std::optional<Transition> transition;
    if (text.find(" /") != std::string_view::npos) transition = label_in_notation(text, site);
    if (!transition) {
      transition = unmistakable_label(text, site);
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
