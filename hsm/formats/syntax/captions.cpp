#include "hsm/formats/syntax/captions.hpp"

#include <algorithm>

#include "hsm/analysis/relations.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/kinds.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::hsm {

std::string state_caption(const State& state) {
  const std::string& name = state.name;
  const auto is_control = [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; };
  const bool shows = is_utf8(name) && std::ranges::none_of(name, is_control) &&
                     blank_length(name) == 0 && name.back() != ' ';
  return shows ? name : quote(name);
}

std::vector<std::string> state_details(const Chart& chart, StateId id) {
  const State& state = chart.state(id);
  std::vector<std::string> lines;
  if (state.kind == StateKind::parallel ? substates(chart, id).size() < 2
                                        : state.kind != StateKind::normal) {
    lines.push_back("(" + kind_name(state.kind) + ")");
  }
  if (id == root) {
    for (std::string& line : write_declarations(chart)) lines.push_back(std::move(line));
  }
  if (!state.entry.empty()) lines.push_back("entry / " + write_actions(state.entry));
  if (!state.exit.empty()) lines.push_back("exit / " + write_actions(state.exit));
  for (const Activity& activity : state.activities) {
    lines.push_back("do / " + write_activity(activity));
  }
  return lines;
}

std::string transition_caption(const Chart& chart, const Transition& transition) {
  Transition bare = transition;
  bare.targets.clear();
  bare.kind = TransitionKind::local;
  std::string text = write_transition(chart, bare);
  if (transition.targets.empty() && transition.actions.empty()) text += " /";
  if (transition.kind != TransitionKind::local) text += " (" + kind_name(transition.kind) + ")";
  return text;
}

std::string default_caption(const State& state) {
  return state.initial_actions.empty() ? "" : "/ " + write_actions(state.initial_actions);
}

}  // namespace evochart::hsm
