#include "evolve/explain/habits.hpp"

#include <algorithm>
#include <optional>

#include "hsm/analysis/relations.hpp"

namespace evochart::evolve {
namespace {

std::vector<bool> states_active_in(const sim::Frame& frame, const hsm::Chart& chart) {
  std::vector<bool> active(chart.states().size());
  for (hsm::StateId id : frame.active) {
    for (; id < active.size() && !active[id]; id = chart.state(id).parent) active[id] = true;
  }
  return active;
}

// Whether one of the two lies within the other.
bool are_in_line(const hsm::Chart& chart, hsm::StateId one, hsm::StateId other) {
  return hsm::encloses(chart, one, other) || hsm::encloses(chart, other, one);
}

// Of the transitions with targets, the first that passes the test, or failing that the first.
std::optional<hsm::TransitionId> likely_cause(const hsm::Chart& chart, auto first, auto last,
                                              const auto& test) {
  std::optional<hsm::TransitionId> any;
  for (; first != last; ++first) {
    const hsm::Transition& transition = chart.transition(*first);
    if (transition.targets.empty()) continue;
    if (test(transition)) return *first;
    if (!any) any = *first;
  }
  return any;
}

}  // namespace

void Habits::add(const sim::Recording& recording) {
  for (const sim::Life& life : sim::lives_in(recording)) add_life(life);
}

void Habits::add_life(const sim::Life& life) {
  std::vector<bool> before = states_active_in(life.frames.front(), chart_);
  for (hsm::StateId id = 0; id < before.size(); ++id) {
    if (!before[id]) continue;
    ++habits_[id].starts;
    habits_[id].stays.push_back(0);
  }
  for (const sim::Frame& frame : life.ticks) {
    std::vector<bool> now = states_active_in(frame, chart_);
    for (hsm::StateId id = 0; id < now.size(); ++id) {
      add_tick(id, frame, before[id], now[id]);
      if (now[id]) habits_[id].shares += 1 / static_cast<double>(life.ticks.size());
    }
    before = std::move(now);
  }
  for (hsm::StateId id = 0; id < before.size(); ++id) habits_[id].ends += before[id] ? 1 : 0;
}

void Habits::add_tick(hsm::StateId id, const sim::Frame& frame, bool was_active, bool is_active) {
  Habit& habit = habits_[id];
  const std::vector<hsm::TransitionId>& fired = frame.fired;
  const auto enters = [&](const hsm::Transition& one) {
    return std::ranges::any_of(
        one.targets, [&](hsm::StateId target) { return are_in_line(chart_, id, target); });
  };
  const auto leaves = [&](const hsm::Transition& one) {
    return are_in_line(chart_, id, one.source) && !hsm::encloses(chart_, id, one.targets.front());
  };
  const auto surely_leaves = [&](hsm::TransitionId one) {
    const hsm::Transition& transition = chart_.transition(one);
    return !transition.targets.empty() && leaves(transition) && !enters(transition) &&
           !hsm::in_other_regions(chart_, id, transition.targets.front());
  };
  const bool returns = was_active && is_active && std::ranges::any_of(fired, surely_leaves);
  habit.returns += returns ? 1 : 0;
  if (was_active && (returns || !is_active)) {
    if (const auto way = likely_cause(chart_, fired.begin(), fired.end(), leaves))
      ++habit.ways_out[*way];
  }
  if (is_active && (returns || !was_active)) {
    habit.stays.push_back(0);
    if (const auto way = likely_cause(chart_, fired.rbegin(), fired.rend(), enters))
      ++habit.ways_in[*way];
  }
  for (std::size_t at = 0; was_active == is_active && !returns && at < fired.size(); ++at) {
    const hsm::Transition& transition = chart_.transition(fired[at]);
    if (std::ranges::count(transition.targets, id) > 0)
      ++(is_active ? habit.restarts : habit.passes)[fired[at]];
    if (is_active && !transition.actions.empty() && hsm::encloses(chart_, transition.source, id)) {
      ++habit.reactions[fired[at]];
    }
  }
  if (!is_active) return;
  ++habit.ticks;
  ++habit.stays.back();
  for (const std::string& activity : frame.activities) ++habit.running[activity];
}

}  // namespace evochart::evolve
