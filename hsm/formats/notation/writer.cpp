#include <algorithm>

#include "hsm/analysis/relations.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/kinds.hpp"

namespace evochart::hsm {
namespace {

std::string effect_notation(const Chart& chart, std::span<const Action> actions,
                            std::span<const StateId> targets) {
  std::string text = actions.empty() ? "" : " / " + write_actions(actions);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    text += (i == 0 ? " >> " : ", ") + spell_state(chart.state(targets[i]).name);
  }
  return text;
}

void write_state_notation(const Chart& chart, StateId id, std::string& text) {
  const State& state = chart.state(id);
  const std::string margin(std::size_t{2} * state.depth, ' ');
  const auto item = [&](const std::string& line) { text += margin + "  - " + line + "\n"; };
  text += margin + write_heading(state) + "\n";
  if (id == root) {
    for (const Variable& variable : chart.variables()) item(write_variable(variable));
    for (const Sequence& sequence : chart.sequences()) item(write_sequence(sequence));
  }
  // A history state's default is always written: it is too easily guessed wrong.
  if (state.is_history() || !state.initial_actions.empty() || !has_implied_default(chart, id)) {
    item(write_init(chart, state));
  }
  if (!state.entry.empty()) item("entry / " + write_actions(state.entry));
  if (!state.exit.empty()) item("exit / " + write_actions(state.exit));
  for (const Activity& activity : state.activities) item("do " + write_activity(activity));
  for (const Transition& transition : chart.transitions_of(id)) {
    item(write_transition(chart, transition));
  }
}

}  // namespace

std::string write_heading(const State& state) {
  return spell_state(state.name) + ":" +
         (state.kind == StateKind::normal ? "" : " " + kind_name(state.kind));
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
  return "init" +
         effect_notation(chart, state.initial_actions, with_targets ? targets : targets.first(0));
}

std::string write_activity(const Activity& activity) {
  return spell_name(activity.name) +
         (activity.channel.empty() ? "" : " on " + spell_name(activity.channel));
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
  for (const std::string& event : transition.events) {
    text += (text.empty() ? "" : ", ") + (event == "*" ? event : spell_name(event));
  }
  if (transition.after > 0) text = "after " + std::to_string(transition.after);
  if (transition.guard) {
    text += (text.empty() ? "[" : " [") + write_expression(*transition.guard) + "]";
  }
  if (text.empty()) text = "always";
  text += effect_notation(chart, transition.actions, transition.targets);
  if (transition.kind != TransitionKind::local) text += " (" + kind_name(transition.kind) + ")";
  return text;
}

std::string write_notation(const Chart& chart) {
  std::string text;
  for (StateId id = 0; id < chart.states().size(); ++id) write_state_notation(chart, id, text);
  return text;
}

}  // namespace evochart::hsm
