#include "hsm/simplify/mealy_table.hpp"

#include <algorithm>
#include <array>
#include <bitset>
#include <utility>

#include "hsm/simplify/behaviour_classes.hpp"

namespace evochart::hsm {
namespace {

constexpr std::size_t most_mealy_states = 32;
constexpr std::size_t most_mealy_transitions = 128;
constexpr std::size_t most_mealy_events = 32;

bool is_passive(const State& state) {
  return state.kind == StateKind::normal && state.entry.empty() && state.exit.empty() &&
         state.initial_actions.empty() && state.activities.empty();
}

bool is_plain_answer(const Transition& transition) {
  return !transition.events.empty() && !transition.guard &&
         std::ranges::all_of(transition.actions,
                             [](const Action& one) { return one.kind == Action::Kind::call; });
}

TransitionId first_to_hear(const Chart& chart, StateId leaf, EventId event) {
  for (StateId id = leaf; id != none; id = chart.state(id).parent) {
    const State& state = chart.state(id);
    for (TransitionId own = state.first_transition; own < state.end_transition; ++own) {
      for (const EventId heard : chart.transition(own).event_ids) {
        if (heard == event || heard == any_event) return own;
      }
    }
  }
  return none;
}

}  // namespace

std::optional<MealyTable> MealyTable::of(const Chart& chart, std::span<const std::string> events) {
  // A dotted event may be heard as a broader one, or be renamed with a state.
  const auto is_dotted = [](const std::string& name) { return name.find('.') != name.npos; };
  if (chart.states().size() > most_mealy_states ||
      chart.transitions().size() > most_mealy_transitions || events.size() > most_mealy_events ||
      !chart.variables().empty() || !chart.sequences().empty() ||
      !std::ranges::all_of(chart.states(), is_passive) ||
      !std::ranges::all_of(chart.transitions(), is_plain_answer) ||
      std::ranges::any_of(chart.index().events.all(), is_dotted)) {
    return std::nullopt;
  }
  return MealyTable(chart, events);
}

MealyTable::MealyTable(Chart chart, std::span<const std::string> events)
    : chart_(std::move(chart)), events_(events.size()) {
  std::array<EventId, most_mealy_events> ids{};
  for (std::size_t at = 0; at < events_; ++at) ids[at] = chart_.find_event(events[at]);
  std::array<std::uint32_t, most_mealy_states> rows{};
  rows.fill(none);
  const auto row_on_entering = [&](StateId id) {
    while (!chart_.is_leaf(id)) id = chart_.state(id).initial.front();
    if (rows[id] == none) {
      rows[id] = static_cast<std::uint32_t>(leaves_.size());
      leaves_.push_back(id);
    }
    return rows[id];
  };
  leaves_.reserve(chart_.states().size());
  steps_.reserve(chart_.states().size() * events_);
  for (std::uint32_t row = row_on_entering(root); row < leaves_.size(); ++row) {
    for (const EventId event : std::span(ids).first(events_)) {
      const TransitionId id = first_to_hear(chart_, leaves_[row], event);
      const bool stays = id == none || chart_.transition(id).targets.empty();
      steps_.push_back({id, stays ? row : row_on_entering(chart_.transition(id).targets.front())});
    }
  }
}

std::span<const Action> MealyTable::actions_of(const Step& taken) const {
  if (taken.transition == none) return {};
  return chart_.transition(taken.transition).actions;
}

Analysis MealyTable::dead_parts() const {
  std::bitset<most_mealy_states> entered;
  std::bitset<most_mealy_transitions> fired;
  for (const StateId leaf : leaves_) {
    for (StateId id = leaf; id != none; id = chart_.state(id).parent) entered[id] = true;
  }
  for (const Step& taken : steps_) {
    if (taken.transition != none) fired[taken.transition] = true;
  }
  Analysis analysis{.exhaustive = true};
  for (StateId id = 0; id < chart_.states().size(); ++id) {
    if (!entered[id]) analysis.unreachable.push_back(id);
  }
  for (TransitionId id = 0; id < chart_.transitions().size(); ++id) {
    if (!fired[id]) analysis.dead.push_back({id});
  }
  return analysis;
}

std::vector<std::vector<std::uint64_t>> MealyTable::behaviour_classes() const {
  std::vector<std::uint64_t> hashes(leaves_.size());
  std::vector<std::uint32_t> successors;
  successors.reserve(steps_.size());
  for (std::size_t row = 0; row < leaves_.size(); ++row) {
    for (std::size_t event = 0; event < events_; ++event) {
      successors.push_back(step(row, event).next);
      hashes[row] = stirred(hashes[row], none);
      for (const Action& call : actions_of(step(row, event))) {
        hashes[row] = stirred(hashes[row], call.id);
      }
    }
  }
  refine_hashes(hashes, successors);
  std::vector<std::vector<std::uint64_t>> classes(chart_.states().size());
  for (std::size_t row = 0; row < leaves_.size(); ++row) {
    for (StateId id = leaves_[row]; id != none; id = chart_.state(id).parent) {
      classes[id].push_back(hashes[row]);
    }
  }
  for (std::vector<std::uint64_t>& own : classes) std::ranges::sort(own);
  return classes;
}

bool MealyTable::behaves_as(const MealyTable& other) const {
  std::bitset<most_mealy_states * most_mealy_states> seen(1);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> waiting = {{0, 0}};
  while (!waiting.empty()) {
    const auto [row, other_row] = waiting.back();
    waiting.pop_back();
    for (std::size_t event = 0; event < events_; ++event) {
      const Step& ours = step(row, event);
      const Step& theirs = other.step(other_row, event);
      if (!std::ranges::equal(actions_of(ours), other.actions_of(theirs), {}, &Action::name,
                              &Action::name)) {
        return false;
      }
      const std::size_t pair = ours.next * most_mealy_states + theirs.next;
      if (!seen[pair]) waiting.emplace_back(ours.next, theirs.next);
      seen[pair] = true;
    }
  }
  return true;
}

}  // namespace evochart::hsm
