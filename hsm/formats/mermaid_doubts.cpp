#include "hsm/formats/mermaid_doubts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/durations.hpp"
#include "hsm/formats/mermaid_text.hpp"
#include "hsm/visit.hpp"

namespace evochart::hsm::mermaid {
namespace {

constexpr std::string_view how_to_time =
    "a timer is written as in 'after 2s' or 'after 500ms', and is a whole number of milliseconds "
    "above 0";
constexpr std::string_view how_to_assign =
    "an assignment follows a '/', as in 'hit / hp -= 1', and has =, +=, -=, *=, ++ or --, whole "
    "numbers and no calls";

bool reads_name(const Expression& expression, const std::string& name) {
  return expression.name == name || std::ranges::any_of(expression.operands, [&](const auto& each) {
           return reads_name(each, name);
         });
}

// Outside actions, a lone '=' more often compares.
bool looks_like_change(std::string_view text) {
  const std::size_t sign = text.find('=');
  return looks_like_assignment(text) &&
         (sign == std::string_view::npos ||
          std::string_view("+-*/%").find(text[sign - 1]) != std::string_view::npos);
}

class Doubter {
 public:
  Doubter(const Diagram& diagram, const Draft& draft, const Problems& problems)
      : diagram_(diagram), draft_(draft), problems_(problems) {
    // A label takes the rest of its line.
    for (const Statement& statement : diagram.statements) {
      if (!statement.text.empty()) labels_[statement.origin.line] = statement.text;
    }
  }

  void run() && {
    for (const Transition& transition : draft_.transitions) look_at(transition);
    for_each_action(draft_.states, draft_.transitions, [&](const Action& each) { look_at(each); });
    for (const State& state : draft_.states) {
      for (const Activity& activity : state.activities) {
        used_.insert(activity.origin.line);
        if (!looks_like_assignment(activity.name)) continue;
        doubt(activity.origin, activity.name, "an activity", how_to_assign);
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
  // A name that a diagram of ours spells as the notation does is meant as one.
  void doubt(Origin origin, const std::string& name, std::string_view what, std::string_view how) {
    const std::string_view label = labels_[origin.line];
    if (diagram_.root != none && label.find(spell_name(name)) != std::string_view::npos) return;
    found_.emplace(origin.line, fmt::format("'{}' is read as the name of {}; {}", name, what, how));
  }

  void look_at(const Transition& transition) {
    used_.insert(transition.origin.line);
    for (const std::string& event : transition.events) {
      // The event of an unlabelled arrow is made from a state's name.
      if (!labels_.contains(transition.origin.line) || event.starts_with("to_")) continue;
      if (mentions_duration(event)) doubt(transition.origin, event, "an event", how_to_time);
      if (looks_like_change(event)) doubt(transition.origin, event, "an event", how_to_assign);
    }
    const std::string guard = transition.guard ? transition.guard->name : "";
    // A host can answer "idle > 2s" as it stands.
    if (transition.guard && transition.guard->kind == Expression::Kind::guard &&
        guard.find_first_of("<>=") == std::string::npos && mentions_duration(guard)) {
      doubt(transition.origin, guard, "a guard", how_to_time);
    }
  }

  void look_at(const Action& action) {
    used_.insert(action.origin.line);
    if (action.kind == Action::Kind::assign) {
      const bool counts_up = action.value->kind == Expression::Kind::add;
      if (counts_up || !reads_name(*action.value, action.name)) given_a_value_.insert(action.name);
    }
    if (action.kind != Action::Kind::call) return;
    if (looks_like_assignment(action.name)) {
      doubt(action.origin, action.name, "an action of the host's", how_to_assign);
    } else if (action.name.starts_with("send ") && mentions_duration(action.name)) {
      doubt(action.origin, action.name, "an action of the host's", how_to_time);
    }
  }

  // Health that only ever falls was not meant to start at 0.
  void look_at(const Variable& variable) {
    used_.insert(variable.origin.line);
    // To the scanner, a typesetter's minus sign is a letter.
    if (variable.name.ends_with("\u2212")) {
      return doubt(variable.origin, variable.name, "a variable",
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
    const std::size_t slash = std::min(text.find(" /"), text.size());
    std::string_view how;
    if (text.starts_with("var ") && looks_like_assignment(text)) {
      how = "a variable is declared as in 'var hp = 3', and holds a whole number";
    } else if (looks_like_change(text) || looks_like_assignment(text.substr(slash))) {
      how = how_to_assign;
    } else if (slash < text.size() && lower_case(text).starts_with("after") &&
               mentions_duration(text)) {
      how = how_to_time;
    }
    if (how.empty()) return;
    found_.emplace(description.origin.line, fmt::format("'{}' is ignored as prose; {}", text, how));
  }

  const Diagram& diagram_;
  const Draft& draft_;
  const Problems& problems_;
  std::map<int, std::string_view> labels_;  // by line
  std::set<int> used_;                      // the lines that gave the chart a part
  std::set<std::string> given_a_value_;
  std::set<std::pair<int, std::string>> found_;
};

}  // namespace

void note_doubts(const Diagram& diagram, const Draft& draft, const Problems& problems) {
  Doubter(diagram, draft, problems).run();
}

}  // namespace evochart::hsm::mermaid
