#include "hsm/simplify/cut_screen.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "hsm/analysis/relations.hpp"
#include "hsm/analysis/work.hpp"
#include "hsm/evaluate.hpp"
#include "hsm/simplify/equivalence.hpp"

namespace evochart::hsm {
namespace {

// The most work for the first visit to the leaves, and for any one cut.
constexpr std::int64_t leaf_visit_budget = 10'000'000;
constexpr std::int64_t screening_budget = 500'000;

bool is_lone_line(const State& state) {
  return state.kind != StateKind::parallel && !state.is_history();
}

bool is_cut(const Cut* cut, Cut::Kind kind, std::uint32_t id) {
  return cut != nullptr && cut->kind == kind && cut->id == id;
}

bool is_cut_away(const Chart& chart, const Cut* cut, StateId id) {
  return cut != nullptr && cut->kind == Cut::Kind::state && encloses(chart, cut->id, id);
}

}  // namespace

CutScreen::CutScreen(Chart chart, const OutsideEvents& events, std::int64_t& budget)
    : chart_(std::move(chart)), budget_(budget), first_leaf_(chart_.states().size(), none) {
  if (!std::ranges::all_of(chart_.states(), is_lone_line)) return;
  for (const std::string& name : events_to_try(chart_, chart_, events)) {
    inputs_.push_back({chart_.find_event(name), false});
    if (chart_.index().guards.size() > 0) inputs_.push_back({inputs_.back().event, true});
  }
  work_to_offer_ = work_to_offer(chart_);
  winners_.resize(first_leaf_.size());
  leaf_before_.resize(first_leaf_.size(), none);
  default_leaf_.resize(first_leaf_.size());
  for (auto id = static_cast<StateId>(first_leaf_.size()); id-- > root;) {
    const State& state = chart_.state(id);
    default_leaf_[id] = chart_.is_leaf(id) ? id : default_leaf_[state.initial.front()];
    states_are_silent_ &=
        state.entry.empty() && state.exit.empty() && state.initial_actions.empty();
  }
  visit_leaves();
}

// Breadth first, so the way to a state's first leaf never passes through that state.
void CutScreen::visit_leaves() {
  stop_at_ = budget_ - leaf_visit_budget;
  std::vector<StateId> queue;
  const auto reach = [&](StateId leaf, StateId from) {
    if (first_leaf_[leaf] == none) queue.push_back(leaf);
    for (StateId id = leaf; id != none && first_leaf_[id] == none; id = chart_.state(id).parent) {
      first_leaf_[id] = leaf;
      leaf_before_[id] = from;
    }
  };
  reach(default_leaf_[root], none);
  for (std::size_t next = 0; next < queue.size() && has_work(); ++next) {
    const StateId leaf = queue[next];
    for (const TransitionId id : winners_in(leaf)) reach(leaf_after(id, leaf), leaf);
  }
}

bool CutScreen::rules_out(const Cut& cut) {
  const StateId leaf = first_leaf_touched(cut);
  stop_at_ = budget_ - screening_budget;
  return leaf != none && differs_from(leaf, cut);
}

// A leaf that both charts come to on the same inputs, or `none` for a cut that is not screened.
StateId CutScreen::first_leaf_touched(const Cut& cut) const {
  switch (cut.kind) {
    case Cut::Kind::state:
      return first_leaf_[cut.id] == none ? none : leaf_before_[cut.id];
    case Cut::Kind::activity:
      return first_leaf_[cut.id];
    case Cut::Kind::transition:
    case Cut::Kind::guard:
      return first_leaf_[chart_.transition(cut.id).source];
    case Cut::Kind::lift_transition:
      return first_leaf_[chart_.state(chart_.transition(cut.id).source).parent];
    default:
      return none;
  }
}

// Plays both charts on from the leaf, until a host could tell them apart.
bool CutScreen::differs_from(StateId leaf, const Cut& cut) {
  constexpr std::int64_t work_to_remember = 20;
  std::set<std::pair<StateId, StateId>> seen;
  std::vector<std::pair<StateId, StateId>> queue;
  const auto look_alike = [&](StateId whole, StateId trimmed) {
    budget_ -= work_to_remember;
    if (!seen.emplace(whole, trimmed).second) return true;
    queue.emplace_back(whole, trimmed);
    return doing(whole, nullptr) == doing(trimmed, &cut);
  };
  if (!look_alike(leaf, leaf)) return true;
  for (std::size_t next = 0; next < queue.size() && has_work(); ++next) {
    const auto [whole, trimmed] = queue[next];
    const std::vector<TransitionId>& usual = winners_in(whole);
    const std::vector<TransitionId>& uncut = winners_in(trimmed);
    for (std::size_t at = 0; at < std::min(usual.size(), uncut.size()) && has_work(); ++at) {
      const TransitionId other =
          may_change(cut, inputs_[at], uncut[at]) ? winner(trimmed, inputs_[at], &cut) : uncut[at];
      if (states_are_silent_ && !call_the_same(usual[at], other)) return true;
      const StateId reached = leaf_after(other, trimmed);
      // A default that leads into a state that is cut gives way to another, which is not followed.
      if (is_cut_away(chart_, &cut, reached)) continue;
      if (!look_alike(leaf_after(usual[at], whole), reached)) return true;
    }
  }
  return false;
}

// It holds only the first inputs, if the work ran out.
const std::vector<TransitionId>& CutScreen::winners_in(StateId leaf) {
  std::vector<TransitionId>& winners = winners_[leaf];
  if (winners.empty()) winners.reserve(inputs_.size());
  while (winners.size() < inputs_.size() && has_work()) {
    winners.push_back(winner(leaf, inputs_[winners.size()], nullptr));
  }
  return winners;
}

TransitionId CutScreen::winner(StateId leaf, Input input, const Cut* cut) {
  const bool lifts = cut != nullptr && cut->kind == Cut::Kind::lift_transition;
  const StateId lifted_to = lifts ? chart_.state(chart_.transition(cut->id).source).parent : none;
  for (StateId id = leaf; id != none; id = chart_.state(id).parent) {
    const State& state = chart_.state(id);
    budget_ -= 1 + work_to_offer_[id];
    if (ends_chart(state)) return none;
    if (id == lifted_to && is_enabled(cut->id, leaf, input, cut)) return cut->id;
    const bool loses_twins = lifts && state.parent == lifted_to;
    for (TransitionId own = state.first_transition; own < state.end_transition; ++own) {
      if (!is_enabled(own, leaf, input, cut)) continue;
      if (!loses_twins || !are_twins(chart_.transition(own), chart_.transition(cut->id))) {
        return own;
      }
    }
  }
  return none;
}

// Whether the cut may give the input to another transition than the `usual` one.
bool CutScreen::may_change(const Cut& cut, Input input, TransitionId usual) const {
  if (cut.kind == Cut::Kind::activity) return false;
  if (cut.kind != Cut::Kind::state) {
    return hears_event(chart_, chart_.transition(cut.id), input.event);
  }
  return usual != none && std::ranges::any_of(chart_.transition(usual).targets, [&](StateId id) {
           return encloses(chart_, cut.id, id);
         });
}

bool CutScreen::is_enabled(TransitionId id, StateId leaf, Input input, const Cut* cut) const {
  const Transition& transition = chart_.transition(id);
  if (!hears_event(chart_, transition, input.event) || is_cut(cut, Cut::Kind::transition, id) ||
      (!transition.targets.empty() && is_cut_away(chart_, cut, transition.targets.front()))) {
    return false;
  }
  const auto look_up = [&](const Expression& term) -> std::int64_t {
    return term.kind == Expression::Kind::in_state ? encloses(chart_, term.id, leaf) : input.guards;
  };
  return !transition.guard || is_cut(cut, Cut::Kind::guard, id) ||
         evaluate(*transition.guard, look_up) != 0;
}

StateId CutScreen::leaf_after(TransitionId id, StateId leaf) const {
  if (id == none || chart_.transition(id).targets.empty()) return leaf;
  return default_leaf_[chart_.transition(id).targets.front()];
}

bool CutScreen::call_the_same(TransitionId a, TransitionId b) const {
  const auto actions_of = [&](TransitionId id) {
    return id == none ? std::span<const Action>() : std::span(chart_.transition(id).actions);
  };
  return a == b || std::ranges::equal(actions_of(a), actions_of(b), {}, &Action::id, &Action::id);
}

// A hash of the activities that run, and of whether the chart has ended.
std::uint64_t CutScreen::doing(StateId leaf, const Cut* cut) {
  std::uint64_t hash = ends_chart(chart_.state(leaf)) ? 1 : 0;
  std::set<ChannelId> taken;
  for (StateId id = leaf; id != none; id = chart_.state(id).parent) {
    const std::vector<Activity>& activities = chart_.state(id).activities;
    budget_ -= 1 + 10 * std::ssize(activities);
    for (std::uint32_t part = 0; part < activities.size(); ++part) {
      if (is_cut(cut, Cut::Kind::activity, id) && cut->part == part) continue;
      if (!taken.insert(activities[part].channel_id).second) continue;
      const std::uint64_t spread = (activities[part].id + std::uint64_t{1}) * 0x9e3779b97f4a7c15U;
      hash += spread ^ (spread >> 32);
    }
  }
  return hash;
}

}  // namespace evochart::hsm
