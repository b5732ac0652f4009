#include "evolve/variation/flow.hpp"

#include <algorithm>
#include <string>

#include "evolve/variation/mutation.hpp"
#include "hsm/analysis/domains.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/edit/edit.hpp"

namespace evochart::evolve::variation {
namespace {

using hsm::Action;
using hsm::EventId;

void collect_raised(const std::vector<Action>& actions, std::vector<EventId>& raised) {
  hsm::for_each_action(actions, [&](const Action& action) {
    const bool at_once = action.kind == Action::Kind::send && action.delay == 0;
    if (at_once || action.kind == Action::Kind::raise) raised.push_back(action.id);
  });
}

void collect_raised_on_entry(const Chart& chart, const State& state, std::vector<EventId>& raised) {
  collect_raised(state.entry, raised);
  collect_raised(state.initial_actions, raised);
  if (state.kind != StateKind::final || state.parent == hsm::root) return;
  const State& parent = chart.state(state.parent);
  raised.push_back(parent.done_event);
  const State& grandparent = chart.state(parent.parent);
  if (grandparent.kind == StateKind::parallel) raised.push_back(grandparent.done_event);
}

// Any event that a sequence hears may be the one that completes it.
void collect_completions(const Chart& chart, std::vector<EventId>& raised) {
  for (const hsm::Recogniser& recogniser : chart.index().recognisers) {
    const auto completes = [&](EventId event) {
      return std::ranges::any_of(recogniser.alphabet(),
                                 [&](EventId heard) { return chart.matches(heard, event); });
    };
    if (std::ranges::any_of(raised, completes)) raised.push_back(recogniser.completion());
  }
}

bool hears_any(const Chart& chart, const Transition& transition,
               const std::vector<EventId>& events) {
  return std::ranges::any_of(
      events, [&](EventId event) { return hsm::hears_event(chart, transition, event); });
}

// The most that one spontaneous transition may do.
struct Footprint {
  const Transition* transition = nullptr;
  Flags exited;
  Flags entered;
  std::vector<EventId> raised;
};

Footprint footprint_of(const Chart& chart, const Transition& transition) {
  const std::size_t count = chart.states().size();
  Footprint footprint{.transition = &transition, .exited = Flags(count), .entered = Flags(count)};
  collect_raised(transition.actions, footprint.raised);
  if (transition.targets.empty()) return footprint;

  // No kind of transition exits more than an external one does.
  const StateId domain = hsm::widest_domain(chart, {.source = transition.source,
                                                    .targets = transition.targets,
                                                    .kind = hsm::TransitionKind::external});
  hsm::mark_entered(chart, transition.targets, domain, true, footprint.entered);
  for (StateId id = 0; id < count; ++id) {
    const StateId above = chart.common_ancestor(id, transition.source);
    const bool with_source =
        above == id || above == transition.source || chart.state(above).kind == StateKind::parallel;
    if (with_source && chart.contains(domain, id)) {
      footprint.exited[id] = 1;
      collect_raised(chart.state(id).exit, footprint.raised);
    }
    if (footprint.entered[id] != 0)
      collect_raised_on_entry(chart, chart.state(id), footprint.raised);
  }
  return footprint;
}

std::vector<Footprint> footprints_of(const Chart& chart) {
  const Flags spontaneous = spontaneous_transitions(chart);
  std::vector<Footprint> footprints;
  for (TransitionId id = 0; id < spontaneous.size(); ++id) {
    if (spontaneous[id] == 0) continue;
    footprints.push_back(footprint_of(chart, chart.transition(id)));
    collect_completions(chart, footprints.back().raised);
  }
  return footprints;
}

// To fire without end, a transition needs its event raised, or its source entered, without end.
bool may_set_off(const Chart& chart, const Footprint& cause, const Transition& effect) {
  if (!effect.is_eventless()) return hears_any(chart, effect, cause.raised);
  return cause.entered[effect.source] != 0 ||
         (cause.transition == &effect && effect.targets.empty());
}

// Strikes out the transitions that nothing left sets off. Only a cycle keeps any.
bool has_cycle(const Chart& chart, const std::vector<Footprint>& footprints) {
  Flags left(footprints.size(), 1);
  for (bool struck = true; struck;) {
    struck = false;
    for (std::size_t effect = 0; effect < footprints.size(); ++effect) {
      if (left[effect] == 0) continue;
      bool caused = false;
      for (std::size_t cause = 0; cause < footprints.size() && !caused; ++cause) {
        caused = left[cause] != 0 &&
                 may_set_off(chart, footprints[cause], *footprints[effect].transition);
      }
      if (caused) continue;
      left[effect] = 0;
      struck = true;
    }
  }
  return std::ranges::count(left, 1) > 0;
}

bool steers(const std::vector<Action>& actions) {
  return std::ranges::any_of(
      actions, [](const Action& action) { return action.kind != Action::Kind::call; });
}

// One line a spontaneous transition, of its place and of what it does to the states that bear on
// such transitions. Lines go by names, so those of two charts can be compared.
std::vector<std::string> outline_of(const Chart& chart, const std::vector<Footprint>& footprints) {
  Flags bears(chart.states().size());
  for (const Footprint& footprint : footprints) bears[footprint.transition->source] = 1;
  for (StateId id = 0; id < bears.size(); ++id) {
    const State& state = chart.state(id);
    if (state.kind == StateKind::final || steers(state.entry) || steers(state.exit) ||
        steers(state.initial_actions) || hsm::is_asked_about(chart, id)) {
      bears[id] = 1;
    }
  }
  std::vector<std::string> lines;
  for (const Footprint& footprint : footprints) {
    const StateId source = footprint.transition->source;
    std::string& line = lines.emplace_back(chart.state(source).name);
    for (StateId id = 0; id < bears.size(); ++id) {
      if (bears[id] == 0) continue;
      if (chart.contains(id, source)) line.append("\nin ").append(chart.state(id).name);
      if (footprint.exited[id] != 0) line.append("\nexit ").append(chart.state(id).name);
      if (footprint.entered[id] != 0) line.append("\nenter ").append(chart.state(id).name);
    }
  }
  std::ranges::stable_sort(lines);
  return lines;
}

std::vector<EventId> raised_in(const Chart& chart) {
  std::vector<EventId> raised;
  for (const State& state : chart.states()) {
    collect_raised_on_entry(chart, state, raised);
    collect_raised(state.exit, raised);
  }
  for (const Transition& transition : chart.transitions()) {
    collect_raised(transition.actions, raised);
  }
  collect_completions(chart, raised);
  return raised;
}

}  // namespace

bool only_reacts(const Chart& chart) {
  return !chart.index().has_eventless && raised_in(chart).empty();
}

Flags spontaneous_transitions(const Chart& chart) {
  const std::vector<EventId> raised = raised_in(chart);
  Flags spontaneous(chart.transitions().size());
  if (raised.empty() && !chart.index().has_eventless) return spontaneous;
  for (TransitionId id = 0; id < spontaneous.size(); ++id) {
    const Transition& transition = chart.transition(id);
    spontaneous[id] = transition.is_eventless() || hears_any(chart, transition, raised) ? 1 : 0;
  }
  return spontaneous;
}

bool may_add_loop(const Chart& parent, const Chart& child) {
  const std::vector<Footprint> footprints = footprints_of(child);
  return has_cycle(child, footprints) &&
         outline_of(child, footprints) != outline_of(parent, footprints_of(parent));
}

}  // namespace evochart::evolve::variation
