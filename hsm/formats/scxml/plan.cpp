#include "hsm/formats/scxml/plan.hpp"

#include <algorithm>

#include "hsm/analysis/relations.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/formats/lowering/lower.hpp"

namespace evochart::hsm::scxml {
namespace {

// The latest turns taken so far below a state: through `child`, and through any other child.
struct TurnsBelow {
  StateId child = none;
  std::uint32_t most = 0;
  std::uint32_t other = 0;

  std::uint32_t beside(StateId id) const { return id == child ? other : most; }
  void add(StateId id, std::uint32_t turns) {
    if (id != child) other = std::max(other, std::min(most, turns));
    if (turns <= most) return;
    most = turns;
    child = id;
  }
};

}  // namespace

// A timer waits for the earlier ones below its state, and for those in other regions.
std::vector<std::uint32_t> timer_turns(const Chart& chart) {
  std::vector<std::uint32_t> turns(chart.states().size());
  std::vector<TurnsBelow> below(turns.size());
  for (const TimerId timer : chart.index().timer_order) {
    const StateId owner = chart.index().timers[timer].state;
    std::uint32_t& turn = turns[owner] = below[owner].most;
    for (StateId id = owner; id != root; id = chart.state(id).parent) {
      const StateId parent = chart.state(id).parent;
      if (is_parallel(chart, parent)) turn = std::max(turn, below[parent].beside(id));
    }
    for (StateId id = owner; id != root; id = chart.state(id).parent) {
      below[chart.state(id).parent].add(id, turn + 1);
    }
  }
  return turns;
}

Chart silence_ended_root(const Chart& chart) {
  std::vector<StateId> endings = chart.children(root);
  std::erase_if(endings, [&](StateId id) { return !ends_chart(chart.state(id)); });
  if (endings.empty() || chart.transitions_of(root).empty()) return chart;
  Draft draft = chart.draft();
  std::vector<Expression> ended;
  // Each test nests a guard one level deeper, so past that limit a variable stands for them all.
  if (endings.size() < max_depth) {
    for (const StateId id : endings) ended.push_back(compose::in_state(chart.state(id).name));
  } else {
    const std::string name = add_variable(chart, draft, "ended");
    for (const StateId id : endings) {
      draft.states[id].entry.push_back(compose::assignment(name, compose::integer(1)));
    }
    ended.push_back(compose::variable(name));
  }
  for (TransitionId id = 0; id < chart.state(root).end_transition; ++id) {
    for (const Expression& test : ended) {
      compose::require(draft.transitions[id].guard, compose::negation(test));
    }
  }
  return Chart(std::move(draft));
}

}  // namespace evochart::hsm::scxml
