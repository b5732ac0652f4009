#include <algorithm>

#include "hsm/analysis/relations.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/kinds.hpp"

namespace evochart::hsm {
namespace {

using namespace std::string_view_literals;

// A run writes thousands of charts, so each part is appended to the one text.
void append_effect(std::string& text, const Chart& chart, std::span<const Action> actions,
                   std::span<const StateId> targets) {
  for (std::size_t i = 0; i < actions.size(); ++i) {
    text.append(i == 0 ? " / "sv : ", "sv).append(write_action(actions[i]));
  }
  for (std::size_t i = 0; i < targets.size(); ++i) {
    text.append(i == 0 ? " >> "sv : ", "sv).append(spell_state(chart.state(targets[i]).name));
  }
}

void append_transition(std::string& text, const Chart& chart, const Transition& transition,
                       std::span<const StateId> targets) {
  const std::size_t start = text.size();
  for (const std::string& event : transition.events) {
    if (text.size() > start) text += ", ";
    text += event == "*"sv ? event : spell_name(event);
  }
  if (transition.after > 0) {
    text += "after " + write_delay(transition.after, transition.written_delay);
  }
  if (transition.when) {
    text += transition.guard ? "when " + write_expression(*transition.guard) : "when";
  } else if (transition.guard) {
    text += (text.size() > start ? " [" : "[") + write_expression(*transition.guard) + "]";
  }
  if (text.size() == start) text += "always";
  append_effect(text, chart, transition.actions, targets);
  if (transition.kind != TransitionKind::local) text += " (" + kind_name(transition.kind) + ")";
}

void append_state(std::string& text, const Chart& chart, StateId id) {
  const State& state = chart.state(id);
  const std::size_t margin = std::size_t{2} * state.depth;
  const auto begin_item = [&]() -> std::string& { return text.append(margin + 2, ' ') += "- "sv; };
  const auto item = [&](const std::string& line) { begin_item().append(line) += '\n'; };
  text.append(margin, ' ').append(write_heading(state)) += '\n';
  if (id == root) {
    for (const std::string& line : write_declarations(chart)) item(line);
  }
  // A history state's default is always written: it is too easily guessed wrong.
  if (state.is_history() || !state.initial_actions.empty() || !has_implied_default(chart, id)) {
    item(write_init(chart, state));
  }
  if (!state.entry.empty()) item("entry / " + write_actions(state.entry));
  if (!state.exit.empty()) item("exit / " + write_actions(state.exit));
  for (const Activity& activity : state.activities) item("do " + write_activity(activity));
  for (const Transition& transition : chart.transitions_of(id)) {
    append_transition(begin_item(), chart, transition, transition.targets);
    text += '\n';
  }
}

}  // namespace

std::string write_heading(const State& state) {
  std::string text = spell_state(state.name) + ':';
  if (state.kind != StateKind::normal) text += " " + kind_name(state.kind);
  return text;
}

std::string write_senses(std::span<const Sense> senses) {
  std::string text = "sense";
  for (const Sense& sense : senses) {
    text += (&sense == senses.data() ? " " : ", ") + spell_name(sense.name);
  }
  return text;
}

std::string write_named_number(const NamedNumber& number) {
  return "number " + spell_name(number.name) + " = " + write_number_value(number);
}

std::string write_tick(const TickLength& tick) { return "tick " + write_tick_length(tick.seconds); }

std::vector<std::string> write_declarations(const Chart& chart) {
  std::vector<std::string> lines;
  if (!chart.senses().empty()) lines.push_back(write_senses(chart.senses()));
  for (const NamedNumber& number : chart.numbers()) lines.push_back(write_named_number(number));
  if (chart.tick().seconds > 0) lines.push_back(write_tick(chart.tick()));
  for (const Variable& variable : chart.variables()) lines.push_back(write_variable(variable));
  for (const Sequence& sequence : chart.sequences()) lines.push_back(write_sequence(sequence));
  return lines;
}

std::string write_variable(const Variable& variable) {
  return "var " + spell_name(variable.name) +
         (variable.initial ? " = " + write_expression(*variable.initial) : "");
}

std::string write_sequence(const Sequence& sequence) {
  std::string text = "sequence " + spell_name(sequence.name);
  for (std::size_t i = 0; i < sequence.events.size(); ++i) {
    text += (i == 0 ? " = " : ", ") + spell_name(sequence.events[i]);
  }
  return text;
}

std::string write_init(const Chart& chart, const State& state, bool with_targets) {
  const std::span<const StateId> targets = state.initial;
  std::string text = "init";
  append_effect(text, chart, state.initial_actions, with_targets ? targets : targets.first(0));
  return text;
}

std::string write_activity(const Activity& activity) {
  std::string text = spell_name(activity.name);
  for (const Argument& argument : activity.arguments) {
    text += &argument == activity.arguments.data() ? "(" : ", ";
    text += spell_name(argument.name) + " = " + write_constant(argument.constant);
  }
  if (!activity.arguments.empty()) text += ')';
  return activity.channel.empty() ? text : text + " on " + spell_name(activity.channel);
}

bool has_implied_default(const Chart& chart, StateId id) {
  const State& state = chart.state(id);
  if (state.initial.empty()) return true;
  const StateId owner = state.is_history() ? state.parent : id;
  const auto is_history = [&](StateId each) { return chart.state(each).is_history(); };
  std::vector<StateId> implied = substates(chart, owner);
  if (chart.is_compound(owner)) {
    const std::vector<StateId>& owners = chart.state(owner).initial;
    implied.resize(1);
    if (owner != id && std::ranges::none_of(owners, is_history)) implied = owners;
  }
  return state.initial == implied;
}

std::string write_transition(const Chart& chart, const Transition& transition) {
  std::string text;
  append_transition(text, chart, transition, transition.targets);
  return text;
}

std::string transition_label(const Chart& chart, const Transition& transition) {
  std::string text;
  append_transition(text, chart, transition, {});
  return text;
}

std::string write_notation(const Chart& chart) {
  constexpr std::size_t usual_line_length = 32;
  std::string text;
  text.reserve(usual_line_length * (chart.states().size() + chart.transitions().size()));
  for (StateId id = 0; id < chart.states().size(); ++id) append_state(text, chart, id);
  return text;
}

}  // namespace evochart::hsm
