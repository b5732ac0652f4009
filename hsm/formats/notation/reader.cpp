#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "hsm/build/outline.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/kinds.hpp"

namespace evochart::hsm {
namespace {

// A line's indentation is measured with each of these, and must mean the same with both.
constexpr std::array<std::size_t, 2> tab_widths = {4, 8};
using Indentation = std::array<std::size_t, 2>;

Indentation indentation_of(std::string_view line) {
  Indentation widths{};
  while (const std::size_t blank = blank_length(line)) {
    const bool invisible = line.starts_with("\uFEFF") || line.starts_with("\u200B");
    for (std::size_t i = 0; i < widths.size() && !invisible; ++i) {
      widths[i] += line.front() == '\t' ? tab_widths[i] - widths[i] % tab_widths[i] : 1;
    }
    line.remove_prefix(blank);
  }
  return widths;
}

void finish_line(Scanner& line, std::string_view otherwise) {
  if (!line.take(".")) line.take(";");
  if (line.at_end()) return;
  if (line.at("->") || line.at("=>") || line.at(">") || line.at("\u2192")) {
    if (!line.at(">>")) line.fail("the arrow to a target is written '>>'");
  }
  if (line.at("-")) line.fail("unexpected '-'; put a name that has one in double quotes");
  line.expected(otherwise);
}

// After a condition, "/" starts the actions.
void refuse_division(const Scanner& line) {
  Scanner ahead = line;
  if (!ahead.take("/")) return;
  const bool is_number = !leading_decimal(ahead.rest()).empty() || ahead.at("(");
  ahead.take(ahead.word());
  if (is_number || ahead.at("<") || ahead.at("==") || (ahead.at(">") && !ahead.at(">>"))) {
    line.fail(std::string(no_division));
  }
}

class NotationReader {
 public:
  explicit NotationReader(const std::string& file) : file_(file), outline_(file) {}

  Chart run(std::string_view text) && {
    for (int number = 1; !text.empty(); ++number) {
      const std::string_view whole = take_line(text);
      if (whole.empty()) continue;
      Scanner line(whole, {file_, number, 1});
      if (line.at_end()) continue;
      if (line.take_bullet()) {
        read_item(line);
      } else {
        read_state(line, indentation_of(whole));
      }
    }
    if (open_.empty()) {
      throw InputError({file_, 1}, "the chart is empty; start with its root state, as in 'Guard:'");
    }
    return std::move(outline_).finish();
  }

 private:
  struct OpenState {
    StateId id = none;
    Indentation indentation{};
    bool has_init = false;
  };

  StateId current() const { return open_.back().id; }

  void read_state(Scanner& line, const Indentation& indentation) {
    State state{.origin = line.origin()};
    state.name = line.name("a state ('Name:') or a line that starts with '-'");
    if (!line.take(":")) {
      line.expected(
          "':' after a state's name (quote a name of several words; start any other line with "
          "'-')");
    }
    state.kind = read_state_kind(line);
    finish_line(line, "the end of the line");
    state.parent = close_down_to(indentation, line, state);
    open_.push_back({outline_.add_state(std::move(state)), indentation});
  }

  static StateKind read_state_kind(Scanner& line) {
    if (line.word().empty()) return StateKind::normal;
    const Origin origin = line.origin();
    std::string words = line.name("a kind");
    if (words == "deep" && line.take_word("history")) return StateKind::deep_history;
    const auto found = std::ranges::find(state_kind_names, words);
    if (found == state_kind_names.end()) {
      line.fail_at(origin, fmt::format("unknown kind of state '{}'{}", words,
                                       suggestion(words, state_kind_names)));
    }
    return static_cast<StateKind>(found - state_kind_names.begin());
  }

  // Closes the states that a new one is not inside, and returns its parent.
  StateId close_down_to(const Indentation& indentation, const Scanner& line, const State& state) {
    if (open_.empty()) return none;
    const auto fail = [&](std::string_view problem) {
      line.fail_at(state.origin, fmt::format("'{}' {}", state.name, problem));
    };
    for (bool first = true; open_.size() > 1 || indentation[0] > open_[0].indentation[0];
         first = false) {
      const Indentation above = open_.back().indentation;
      if ((indentation[0] <=> above[0]) != (indentation[1] <=> above[1])) {
        fail("nests differently with different tab widths; indent with only tabs or only spaces");
      }
      if (indentation[0] > above[0]) {
        if (!first) fail("lines up with no state above it; indent it as far as its siblings");
        return current();
      }
      open_.pop_back();
      if (indentation == above) return current();
    }
    fail(fmt::format("lies outside the root '{}'; a chart has one root, so indent it under that",
                     outline_.state(root).name));
    return none;
  }

  void read_item(Scanner& line) {
    if (open_.empty()) line.fail("a '-' line needs a state above it, as in 'Guard:'");
    const Origin origin = line.origin();
    const std::string_view keyword = keyword_at(line);
    if (keyword == "sense" && line.take(keyword)) {
      for (Sense& sense : read_senses(line, origin)) outline_.add_sense(std::move(sense));
      finish_line(line, "',' or the end of the line");
    } else if (keyword == "number" && line.take(keyword)) {
      outline_.add_number(read_named_number(line, origin));
      finish_line(line, "'in' and a range such as 1..6, or the end of the line");
    } else if (keyword == "tick" && line.take(keyword)) {
      line.take("=");
      outline_.set_tick({read_tick_length(line), origin});
      finish_line(line, "the end of the line");
    } else if (line.take_word("init")) {
      read_init(line, origin);
    } else if (line.take_word("entry")) {
      read_handler(line, "entry", outline_.state(current()).entry);
    } else if (line.take_word("exit")) {
      read_handler(line, "exit", outline_.state(current()).exit);
    } else if (line.take_word("do")) {
      read_activities(line);
    } else if (line.take_word("var")) {
      outline_.add_variable(read_variable(line, origin));
      finish_line(line, "'=' and a value, or the end of the line");
    } else if (line.take_word("sequence")) {
      outline_.add_sequence(read_sequence(line, origin));
      finish_line(line, "',' or the end of the line");
    } else {
      read_transition(line);
    }
  }

  void read_init(Scanner& line, Origin origin) {
    State& state = outline_.state(current());
    if (std::exchange(open_.back().has_init, true)) {
      line.fail_at(origin, fmt::format("'{}' already has an 'init'; remove one", state.name));
    }
    if (!line.at("/") && !line.at(">>")) line.expected("'>>' and the default child");
    read_effect(line, state.initial_actions, [&](std::string target, Origin where) {
      outline_.add_default(current(), std::move(target), where);
    });
    finish_line(line, "',' or the end of the line");
  }

  static void read_handler(Scanner& line, std::string_view keyword, std::vector<Action>& actions) {
    if (!line.take("/")) {
      line.expected(fmt::format("'/' and actions (for an event, write \"{}\" in quotes)", keyword));
    }
    read_actions(line, actions);
    finish_line(line, "',' or the end of the line");
  }

  void read_activities(Scanner& line) {
    line.take("/");  // UML's spelling
    do {
      outline_.state(current()).activities.push_back(read_activity(line));
    } while (line.take(","));
    finish_line(line, "'on' and a channel, or the end of the line");
  }

  void read_transition(Scanner& line) {
    const TransitionId id = outline_.add_transition({.source = current(), .origin = line.origin()});
    Transition& transition = outline_.transition(id);
    read_trigger(line, transition);
    const bool announced = !transition.when && line.take_word("is");
    if (!transition.when && line.take("[")) {
      if (line.word() == "else") {
        line.fail("'else' is no guard; leave it out, since the first transition that matches wins");
      }
      transition.guard = read_expression(line);
      line.expect("]", "an operator or ']'");
    } else if (announced) {
      transition.guard = read_expression(line);
    }
    read_effect(line, transition.actions, [&](std::string target, Origin where) {
      outline_.add_target(id, std::move(target), where);
    });
    if (line.take("(")) {
      const auto found = std::ranges::find(transition_kind_names, line.word());
      if (found == transition_kind_names.end()) line.expected("local, external or internal");
      transition.kind = static_cast<TransitionKind>(found - transition_kind_names.begin());
      line.take(*found);
      line.expect(")", "')'");
    }
    finish_line(line, "the form: event, event [guard] / action, action >> Target");
  }

  static void read_trigger(Scanner& line, Transition& transition) {
    if (line.take_word("always") || line.at("[") || line.word() == "is") return;
    if (keyword_at(line) == "when" && line.take("when")) {
      transition.when = true;
      transition.guard = read_expression(line);
      if (line.at("[")) line.fail("'when' takes no guard; join the two conditions with &&");
      refuse_division(line);
      return;
    }
    if (line.take_word("after")) {
      const Origin origin = line.origin();
      Delay delay = read_delay(line);
      transition.after = delay.ticks;
      transition.written_delay = std::move(delay.written);
      if (transition.after > 0) return;
      line.fail_at(origin, "a timer needs at least 1 tick; to leave at once, write 'always'");
    }
    do {
      transition.events.push_back(
          line.take("*")
              ? "*"
              : line.name("an event, or a keyword such as when, after, always, do, sense or var"));
    } while (line.take(","));
  }

  // "/ actions" and ">> targets", each optional, in either order.
  template <typename AddTarget>
  static void read_effect(Scanner& line, std::vector<Action>& actions, const AddTarget& add) {
    if (line.take("/")) read_actions(line, actions);
    if (!line.take(">>")) return;
    do {
      const Origin origin = line.origin();
      add(line.name("a target state"), origin);
    } while (line.take(","));
    if (actions.empty() && line.take("/")) read_actions(line, actions);
  }

  std::string file_;
  Outline outline_;
  std::vector<OpenState> open_;  // the last state read, and its ancestors
};

}  // namespace

Chart read_notation(std::string_view text, const std::string& file) {
  check_word_count(text, file);
  return NotationReader(file).run(text);
}

}  // namespace evochart::hsm
