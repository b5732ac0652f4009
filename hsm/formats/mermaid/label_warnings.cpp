#include "hsm/formats/mermaid/label_warnings.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/formats/mermaid/text.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/durations.hpp"

namespace evochart::hsm::mermaid {
namespace {

constexpr std::string_view how_to_time =
    "a timer is written as in 'after 2s' or 'after 500ms', and is a whole number of milliseconds "
    "above 0";
constexpr std::string_view how_to_assign =
    "an assignment follows a '/', as in 'hit / hp -= 1', and has =, +=, -=, *=, ++ or --, whole "
    "numbers and no calls";
constexpr std::string_view how_to_test =
    "a guard stands in brackets, as in '[hp == 0]', and has the chart's variables, whole numbers "
    "and + - * < <= > >= == != ! && ||";
constexpr std::string_view how_to_handle =
    "a state's own actions are written as in 'entry / shout', 'exit / shout' or 'hit / shout'";
constexpr std::string_view how_to_rule =
    "a `when` rule is written as in 'when distance < 3', and needs its sense declared, as in "
    "'Idle : sense distance'";
constexpr std::string_view how_to_declare =
    "declarations are written as in 'sense a, b', 'number reach = 2.5 in 1..6' and 'tick 0.1s'";

bool looks_like_rule(std::string_view event) {
  return lower_case(event).starts_with("when ") &&
         event.find_first_of("<>=") != std::string_view::npos;
}

bool looks_like_declaration(std::string_view text) {
  const std::string_view keyword = keyword_at(Scanner(text, {}));
  return keyword == "sense" || keyword == "number" || keyword == "tick";
}

bool reads_name(const Expression& expression, const std::string& name) {
  return any_term(expression, [&](const Expression& term) { return term.name == name; });
}

// Except after a slash, where actions stand, a lone '=' more often compares.
bool looks_like_change(std::string_view text) {
  const std::size_t sign = text.find('=');
  if (looks_like_assignment(text.substr(std::min(text.find('/'), text.size())))) return true;
  return looks_like_assignment(text) &&
         (sign == std::string_view::npos ||
          (sign > 0 && std::string_view("+-*/%").find(text[sign - 1]) != std::string_view::npos));
}

// In lower case. To the scanner a sign such as U+2265 is a letter, so those are blanked first.
std::vector<std::string> words_of_prose(std::string_view prose) {
  std::string text = lower_case(prose);
  for (std::size_t at = 0; (at = text.find_first_of("\xE2\xEF", at)) != std::string::npos;) {
    text.replace(at, 3, "   ");
  }
  std::vector<std::string> words;
  for (Scanner scanner(text, {}); !scanner.rest().empty();) {
    const std::string_view word = scanner.word();
    if (!word.empty()) words.emplace_back(word);
    scanner.take(word.empty() ? scanner.rest().substr(0, 1) : word);
  }
  return words;
}

bool speaks_of_entry_or_exit(std::string_view text) {
  static const std::set<std::string> words = {
      "entry",   "enter",   "entering", "exit",     "exiting",  "leave",  "leaving",
      "onentry", "onenter", "onexit",   "on_entry", "on_enter", "on_exit"};
  return std::ranges::any_of(words_of_prose(text),
                             [](const auto& word) { return words.contains(word); });
}

class LabelChecker {
 public:
  LabelChecker(const Diagram& diagram, const Draft& draft, const Problems& problems)
      : diagram_(diagram), draft_(draft), problems_(problems) {
    // A label takes the rest of its line.
    for (const Statement& statement : diagram.statements) {
      if (!statement.text.empty()) labels_[statement.origin.line] = statement.text;
    }
    for (const Variable& variable : draft.variables) {
      declared_.insert(variable.name);
      variables_by_word_[lower_case(variable.name)] = variable.name;
    }
    for (const Sense& sense : draft.senses) declare(sense.name, sense.origin);
    for (const NamedNumber& number : draft.numbers) declare(number.name, number.origin);
    used_.insert(draft.tick.origin.line);
  }

  void run() && {
    for (const Transition& transition : draft_.transitions) look_at(transition);
    for_each_action(draft_.states, draft_.transitions, [&](const Action& each) { look_at(each); });
    for (const State& state : draft_.states) {
      for (const Activity& activity : state.activities) {
        used_.insert(activity.origin.line);
        look_at_action_or_activity(activity.origin, activity.name, "an activity");
      }
    }
    for (const Variable& variable : draft_.variables) look_at(variable);
    for (const Sequence& sequence : draft_.sequences) used_.insert(sequence.origin.line);
    for (const Statement& statement : diagram_.statements) {
      if (statement.to == none && !used_.contains(statement.origin.line)) look_at_prose(statement);
    }
    for (const auto& [line, message] : found_) problems_.note({line}, message);
  }

 private:
  void declare(const std::string& name, Origin origin) {
    declared_.insert(name);
    used_.insert(origin.line);
  }

  // A name that a diagram of ours spells as the notation does is meant as one.
  void warn(Origin origin, const std::string& name, std::string_view what, std::string_view how) {
    const std::string_view label = labels_[origin.line];
    if (diagram_.root != none && label.find(spell_name(name)) != std::string_view::npos) return;
    found_.emplace(origin.line, fmt::format("'{}' is read as the name of {}; {}", name, what, how));
  }

  // The first of the chart's variables that prose names, or null.
  const std::string* variable_in(std::string_view text) const {
    if (variables_by_word_.empty()) return nullptr;
    for (const std::string& word : words_of_prose(text)) {
      const auto found = variables_by_word_.find(word);
      if (found != variables_by_word_.end()) return &found->second;
    }
    return nullptr;
  }

  // Returns whether the name, which is left to the host, holds a variable.
  bool doubt_variable(Origin origin, const std::string& name, std::string_view what,
                      std::string_view how) {
    const std::string* variable = variable_in(name);
    if (variable == nullptr) return false;
    warn(origin, name, fmt::format("{}, and has no tie to the variable '{}'", what, *variable),
         how);
    return true;
  }

  void look_at(const Transition& transition) {
    const Origin origin = transition.origin;
    used_.insert(origin.line);
    for (const std::string& event : transition.events) {
      events_.insert(event);
      // The event of an unlabelled arrow is made from a state's name.
      if (!labels_.contains(origin.line) || event.starts_with("to_")) continue;
      if (looks_like_rule(event)) {
        warn(origin, event, "an event", how_to_rule);
      } else if (mentions_duration(event)) {
        warn(origin, event, "an event", how_to_time);
      } else if (looks_like_change(event)) {
        warn(origin, event, "an event", how_to_assign);
      } else if (transition.targets.empty() && speaks_of_entry_or_exit(event)) {
        warn(origin, event, "an event", how_to_handle);
      } else {
        doubt_variable(origin, event, "an event", how_to_test);
      }
    }
    if (transition.guard) look_at(*transition.guard, origin);
    // The slash of "after 1/2s" parts a timer from an action.
    const std::string event = transition.events.empty() ? "" : transition.events.back();
    const std::string action = transition.actions.empty() ? "" : transition.actions.front().name;
    if ((transition.after > 0 || (!event.empty() && is_digit(event.back()))) &&
        is_digit(action[0])) {
      warn(origin, action, "an action of the host's",
           "a '/' starts the actions, so write a fraction as in 'after 0.5s'");
    }
  }

  void look_at(const Expression& term, Origin origin) {
    for (const Expression& operand : term.operands) look_at(operand, origin);
    const std::string& guard = term.name;
    if (term.kind != Expression::Kind::guard || declared_.contains(guard)) return;
    if (doubt_variable(origin, guard, "a guard of the host's", how_to_test)) return;
    if (looks_like_change(guard)) {
      warn(origin, guard, "a guard", how_to_assign);
    } else if (guard.find_first_of("<>=") == std::string::npos && mentions_duration(guard)) {
      // A host can answer "idle > 2s" as it stands.
      warn(origin, guard, "a guard", how_to_time);
    }
  }

  // The name of an action or an activity.
  void look_at_action_or_activity(Origin origin, const std::string& name, std::string_view what) {
    if (looks_like_assignment(name)) return warn(origin, name, what, how_to_assign);
    if (name.starts_with("send ") && mentions_duration(name))
      return warn(origin, name, what, how_to_time);
    doubt_variable(origin, name, what, how_to_assign);
  }

  void look_at(const Action& action) {
    used_.insert(action.origin.line);
    if (action.kind == Action::Kind::assign) {
      const bool counts_up = action.value->kind == Expression::Kind::add;
      if (counts_up || !reads_name(*action.value, action.name)) given_a_value_.insert(action.name);
    }
    if (action.value) look_at(*action.value, action.origin);
    if (action.kind == Action::Kind::call)
      look_at_action_or_activity(action.origin, action.name, "an action of the host's");
  }

  // Health that only ever falls was not meant to start at 0.
  void look_at(const Variable& variable) {
    used_.insert(variable.origin.line);
    // To the scanner, a typesetter's minus sign is a letter.
    if (variable.name.ends_with("\u2212")) {
      return warn(variable.origin, variable.name, "a variable",
                  "to subtract, write '-=' with a hyphen");
    }
    if (labels_[variable.origin.line].starts_with("var ") ||
        given_a_value_.contains(variable.name)) {
      return;
    }
    found_.emplace(
        variable.origin.line,
        fmt::format("'{}' is assigned to, so it is a variable, and starts at 0; to start "
                    "elsewhere, describe any state as in 'Idle : var {} = 3'",
                    variable.name, spell_name(variable.name)));
  }

  void look_at_prose(const Statement& description) {
    const std::string& text = description.text;
    const bool has_slash = text.find('/') != std::string::npos;
    const std::string trigger(trimmed(std::string_view(text).substr(0, text.find_first_of("/["))));
    std::string_view how;
    if (text.starts_with("var ") && looks_like_assignment(text)) {
      how = "a variable is declared as in 'var hp = 3', and holds a whole number";
    } else if (looks_like_declaration(text) &&
               (diagram_.dialect.has_numbers || looks_like_assignment(text))) {
      how = how_to_declare;
    } else if (has_slash && looks_like_rule(trigger)) {
      how = how_to_rule;
    } else if (looks_like_change(text) ||
               (looks_like_assignment(text) && variable_in(text) != nullptr)) {
      how = how_to_assign;
    } else if (has_slash && lower_case(text).starts_with("after") && mentions_duration(text)) {
      how = how_to_time;
    } else if (has_slash && (events_.contains(trigger) || speaks_of_entry_or_exit(trigger))) {
      how = how_to_handle;
    }
    if (how.empty()) return;
    found_.emplace(description.origin.line, fmt::format("'{}' is ignored as prose; {}", text, how));
  }

  const Diagram& diagram_;
  const Draft& draft_;
  const Problems& problems_;
  std::map<int, std::string_view> labels_;                // by line
  std::set<int> used_;                                    // the lines that gave the chart a part
  std::set<std::string> declared_;                        // variables, senses and numbers
  std::map<std::string, std::string> variables_by_word_;  // by their names in lower case
  std::set<std::string> events_;
  std::set<std::string> given_a_value_;
  std::set<std::pair<int, std::string>> found_;
};

}  // namespace

void warn_of_misread_labels(const Diagram& diagram, const Draft& draft, const Problems& problems) {
  LabelChecker(diagram, draft, problems).run();
}

}  // namespace evochart::hsm::mermaid
