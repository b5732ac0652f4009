// Writes a chart as standard SCXML, with marks of our namespace only where they are needed.
#include <algorithm>

#include <fmt/format.h>

#include "hsm/analysis/relations.hpp"
#include "hsm/ascii.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/formats/lowering/lower.hpp"
#include "hsm/formats/scxml/guards.hpp"
#include "hsm/formats/scxml/names.hpp"
#include "hsm/formats/scxml/numbers.hpp"
#include "hsm/formats/scxml/plan.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::hsm::scxml {
namespace {

constexpr std::int64_t largest_exact_double = (std::int64_t{1} << 53) - 1;

bool calls_host(const std::vector<Action>& actions) {
  bool calls = false;
  for_each_action(actions, [&](const Action& one) { calls |= one.kind == Action::Kind::call; });
  return calls;
}

class PlainWriter {
 public:
  PlainWriter(const Chart& original, Notes& notes)
      : original_(original),
        without_rules_(lower_when_rules(original)),
        chart_(silence_ended_root(lower_local_transitions(lower_sequences(without_rules_), notes))),
        notes_(notes),
        turns_(timer_turns(chart_)),
        has_finals_(std::ranges::count(chart_.states(), StateKind::final, &State::kind) > 0) {}

  Element run() && {
    Element body{"scxml"};
    // SCION pastes this name into code.
    body.set("name", spell(chart_.state(root).name, Spelling::symbol));
    fill(body, root);
    if (needs_root_state()) {
      body = {"scxml"};
      body.children.push_back(state_element(root));
      mark(body.children.back(), "root", "true");
    }
    if (Element model = datamodel(); !model.children.empty()) {
      body.children.insert(body.children.begin(), std::move(model));
    }
    if (sends_ && !chart_.index().timers.empty()) {
      notes_.emplace_back(
          "SCXML leaves it to the engine whether a sent event or a timer comes first "
          "when both fall on one tick");
    }
    if (large_numbers_) notes_.emplace_back("ECMAScript rounds the chart's numbers beyond 2^53");
    Element document{.name = "scxml", .children = std::move(body.children)};
    document.set("xmlns", standard_namespace).set("version", "1.0").set("datamodel", "ecmascript");
    for (auto& [key, value] : body.attributes) document.set(std::move(key), std::move(value));
    if (const bool numbers = uses_numbers(original_); marked_ || numbers) {
      document.set("xmlns:evochart", our_namespace)
          .set("evochart:version", numbers ? version_with_numbers : our_version);
    }
    write_number_marks(original_, document);
    return document;
  }

 private:
  std::string spell(std::string_view name, Spelling spelling) {
    std::string spelt = escape(name, spelling);
    marked_ |= spelt != name;
    return spelt;
  }

  void mark(Element& element, const std::string& key, std::string value) {
    marked_ = true;
    element.set("evochart:" + key, std::move(value));
  }

  std::string ids(std::span<const StateId> states) {
    std::string text;
    for (const StateId id : states) {
      text += (text.empty() ? "" : " ") + spell(chart_.state(id).name, Spelling::id);
    }
    return text;
  }

  // <scxml> can do no more than hold states, and it runs a final child's exit actions on ending.
  bool needs_root_state() const {
    const State& top = chart_.state(root);
    const auto is_unfit = [&](StateId id) {
      const State& child = chart_.state(id);
      return child.is_history() || (child.kind == StateKind::final && calls_host(child.exit));
    };
    const auto restarts = [](const Transition& each) {
      return std::ranges::count(each.targets, root) > 0;
    };
    const auto asks = [](const Variable& each) { return each.initial && asks_root(*each.initial); };
    return !chart_.is_compound(root) || !top.entry.empty() || !top.exit.empty() ||
           !top.initial_actions.empty() || !chart_.transitions_of(root).empty() || root_asked_ ||
           std::ranges::any_of(chart_.children(root), is_unfit) ||
           std::ranges::any_of(chart_.transitions(), restarts) ||
           std::ranges::any_of(chart_.variables(), asks);
  }

  static bool asks_root(const Expression& expression) {
    return any_term(expression, [](const Expression& term) {
      return term.kind == Expression::Kind::in_state && term.id == root;
    });
  }

  Element datamodel() {
    Element model{"datamodel"};
    for (const NamedNumber& number : chart_.numbers()) {
      model.children.push_back(number_element(number));
    }
    for (const Variable& variable : chart_.variables()) {
      Element& data = model.add("data").set("id", spell(variable.name, Spelling::symbol));
      if (variable.initial) {
        data.set("expr", script(*variable.initial, false));
      } else {
        data.text = "0";
      }
    }
    return model;
  }

  // ECMAScript's && and || give one of their operands, where ours give 0 or 1. A guard that is used
  // as a number gets the `value` 1, for `script` to spell it so.
  void adapt(Expression& expression, bool is_condition) {
    using enum Expression::Kind;
    const bool joins = expression.kind == logical_and || expression.kind == logical_or;
    if (expression.kind == guard) expression.value = is_condition ? 0 : 1;
    marked_ |= expression.kind == guard && !is_condition;
    root_asked_ |= expression.kind == in_state && asks_root(expression);
    large_numbers_ |=
        expression.value > largest_exact_double || expression.value < -largest_exact_double;
    for (Expression& operand : expression.operands) {
      adapt(operand, is_condition && (joins || expression.kind == logical_not));
      const bool numeric = is_numeral(operand.kind) || is_arithmetic(operand.kind) ||
                           (is_bare_name(operand.kind) && operand.kind != guard);
      if (joins && !is_condition && numeric)
        operand = compose::negation(compose::negation(operand));
    }
  }

  std::string script(Expression expression, bool is_condition) {
    adapt(expression, is_condition);
    return write_expression(expression, [&](const Expression& leaf) {
      if (leaf.kind == Expression::Kind::in_state) {
        return "In('" + spell(leaf.name, Spelling::id) + "')";
      }
      const std::string name = spell(leaf.name, Spelling::symbol);
      return leaf.kind == Expression::Kind::guard && leaf.value == 1 ? guard_as_number(name) : name;
    });
  }

  // SCION fails on an empty <parallel>, which differs from a <state> only in counting as complete.
  bool needs_parallel(StateId id) const {
    const State& state = chart_.state(id);
    if (state.kind != StateKind::parallel) return false;
    if (!chart_.is_leaf(id)) return true;
    return id != root && chart_.state(state.parent).kind == StateKind::parallel && has_finals_;
  }

  Element state_element(StateId id) {
    const State& state = chart_.state(id);
    Element element{state.is_history()               ? "history"
                    : needs_parallel(id)             ? "parallel"
                    : state.kind == StateKind::final ? "final"
                                                     : "state"};
    element.set("id", spell(state.name, Spelling::id));
    if (state.kind == StateKind::deep_history) element.set("type", "deep");
    fill(element, id);
    return element;
  }

  void fill(Element& element, StateId id) {
    const State& state = chart_.state(id);
    if (state.is_history() || !state.initial_actions.empty()) {
      Element& holder = state.is_history() ? element : element.add("initial");
      add_actions(holder.add("transition").set("target", ids(state.initial)),
                  state.initial_actions);
    } else if (!state.initial.empty()) {
      element.set("initial", ids(state.initial));
    }
    for (const Activity& activity : state.activities) {
      marked_ = true;
      element.children.push_back(activity_element(activity));
    }
    add_blocks(element, id);
    for (const Transition& transition : chart_.transitions_of(id)) {
      add_transition(element, transition);
    }
    for (const StateId child : chart_.children(id)) {
      element.children.push_back(state_element(child));
    }
  }

  // Without dots past the first, so that no timer's event is a prefix of another's.
  std::string timer_event(TimerId timer) const {
    const auto& [state, delay] = chart_.index().timers[timer];
    std::string event = fmt::format("evochart.after_{}_", delay);
    for (const char c : escape(chart_.state(state).name, Spelling::id)) {
      event += c == '.' ? "_x2E_" : std::string(1, c);
    }
    return event;
  }

  void add_blocks(Element& element, StateId id) {
    const State& state = chart_.state(id);
    Element entry{"onentry"};
    Element exit{"onexit"};
    std::vector<Element> waits;
    add_actions(exit, state.exit);
    for (TimerId timer = state.first_timer; timer < state.end_timer; ++timer) {
      const std::string event = timer_event(timer);
      Element& start = entry.add("send").set("event", event).set("id", event);
      start.set("delay", delay_text(chart_.index().timers[timer].delay, chart_.tick()));
      mark(start, "timer", "start");
      exit.add("cancel").set("sendid", event);
      if (turns_[id] == 0) continue;
      // Sent again without delay, an event goes behind the others that are due.
      start.add("param").set("name", "turn").set("expr", "0");
      Element& wait = waits.emplace_back(Element{"transition"}).set("event", event);
      mark(wait.set("cond", fmt::format("_event.data.turn < {}", turns_[id])), "timer", "wait");
      Element& again = wait.add("send").set("event", event).set("id", event);
      again.add("param").set("name", "turn").set("expr", "_event.data.turn + 1");
    }
    add_actions(entry, state.entry);
    if (!entry.children.empty()) element.children.push_back(std::move(entry));
    if (!exit.children.empty()) element.children.push_back(std::move(exit));
    element.children.insert(element.children.end(), waits.begin(), waits.end());
  }

  std::string condition(const Transition& transition) {
    const std::optional<Expression>& guard = transition.guard;
    std::string text = guard ? script(*guard, true) : "";
    if (chart_.index().timers.empty() || !hears_every_event(transition)) {
      return text;
    }
    return std::string(not_a_timer) + (guard ? " && (" + text + ")" : "");
  }

  // Lowering leaves each state's own transitions first, in their order, unless there are sequences.
  bool was_local(const Transition& transition) const {
    const auto place =
        static_cast<std::size_t>(&transition - chart_.transitions_of(transition.source).data());
    const std::span<const Transition> own = without_rules_.transitions_of(transition.source);
    return !original_.sequences().empty() ||
           (place < own.size() && own[place].kind == TransitionKind::local);
  }

  void add_transition(Element& parent, const Transition& transition) {
    Element& element = parent.add("transition");
    std::string events = transition.timer == none ? "" : timer_event(transition.timer);
    for (const std::string& event : transition.events) {
      events += (events.empty() ? "" : " ") + spell(event, Spelling::descriptor);
    }
    if (!events.empty()) element.set("event", events);
    if (std::string cond = condition(transition); !cond.empty()) {
      element.set("cond", std::move(cond));
    }
    if (!transition.targets.empty()) element.set("target", ids(transition.targets));
    if (transition.kind == TransitionKind::internal) element.set("type", "internal");
    if (was_local(transition)) mark(element, "kind", "local");
    add_actions(element, transition.actions);
  }

  void add_actions(Element& parent, const std::vector<Action>& actions) {
    using enum Action::Kind;
    for (const Action& action : actions) {
      if (action.kind == call) {
        marked_ = true;
        parent.add("log")
            .set("label", "action")
            .set("expr", "'" + spell(action.name, Spelling::literal) + "'");
      } else if (action.kind == raise) {
        parent.add("raise").set("event", spell(action.name, Spelling::event));
      } else if (action.kind == send) {
        sends_ = true;
        Element& element = parent.add("send").set("event", spell(action.name, Spelling::event));
        if (!action.text.empty()) element.set("id", label(action.text));
        if (action.delay > 0) element.set("delay", delay_text(action.delay, chart_.tick()));
      } else if (action.kind == cancel) {
        parent.add("cancel").set("sendid", label(action.name));
      } else if (action.kind == assign) {
        Element& element =
            parent.add("assign").set("location", spell(action.name, Spelling::symbol));
        element.set("expr", script(*action.value, false));
      } else if (action.kind == branch) {
        add_branch(parent.add("if").set("cond", script(*action.value, true)), action);
      } else {
        add_log(parent.add("log"), action);
      }
    }
  }

  // Spelt as an event first, which keeps it apart from the labels of timers.
  std::string label(const std::string& name) {
    return spell(name, name.starts_with("evochart.") ? Spelling::event : Spelling::id);
  }

  void add_branch(Element& element, const Action& branch) {
    add_actions(element, branch.then_actions);
    const std::vector<Action>& rest = branch.else_actions;
    if (rest.size() == 1 && rest.front().kind == Action::Kind::branch) {
      element.add("elseif").set("cond", script(*rest.front().value, true));
      add_branch(element, rest.front());
    } else if (!rest.empty() || element.children.empty()) {  // SCION fails on an empty <if>
      element.add("else");
      add_actions(element, rest);
    }
  }

  // Whether a log's text is a sum of strings, numbers and variables, which cannot fail or run code.
  bool is_harmless_script(std::string_view text) const {
    if (escape(text, Spelling::line) != text || text.find('\\') != std::string_view::npos) {
      return false;
    }
    while (!(text = trimmed(text)).empty()) {
      const bool is_string = text.front() == '\'' || text.front() == '"';
      const std::size_t end = is_string ? text.find(text.front(), 1) : text.find_first_of(" +");
      const std::string_view term = text.substr(0, is_string ? end + 1 : end);
      const bool is_number = term.find_first_not_of("0123456789") == std::string_view::npos;
      const bool is_variable =
          chart_.index().variables.find(term) != none && escape(term, Spelling::symbol) == term;
      if (term.empty() || !(is_string || is_number || is_variable || term == "_sessionid")) {
        return false;
      }
      text = trimmed(text.substr(term.size()));
      if (text.empty()) return true;
      if (text.front() != '+') return false;
      text.remove_prefix(1);
    }
    return false;
  }

  void add_log(Element& element, const Action& log) {
    // The label "action" is how calls of the host are written.
    marked_ |= log.name == "action";
    if (!log.name.empty()) {
      element.set("label", log.name == "action" ? "_x61_ction" : spell(log.name, Spelling::line));
    }
    if (is_harmless_script(log.text)) {
      element.set("expr", log.text);
    } else if (!log.text.empty()) {
      mark(element.set("expr", "'" + spell(log.text, Spelling::literal) + "'"), "text", "true");
    }
  }

  const Chart& original_;
  Chart without_rules_;
  Chart chart_;
  Notes& notes_;
  std::vector<std::uint32_t> turns_;
  bool has_finals_;
  // What has been written so far.
  bool marked_ = false;
  bool root_asked_ = false;
  bool sends_ = false;
  bool large_numbers_ = false;
};

}  // namespace

Element write_plain(const Chart& chart, Notes& notes) { return PlainWriter(chart, notes).run(); }

}  // namespace evochart::hsm::scxml
