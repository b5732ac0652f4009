#include "sim/replay/usage.hpp"

#include <algorithm>
#include <utility>

namespace evochart::sim {

UsageCount::UsageCount(const hsm::Chart& chart)
    : chart_(chart), counted_at_(chart.states().size()) {
  usage_.ticks.resize(chart.states().size());
  usage_.firings.resize(chart.transitions().size());
}

void UsageCount::add(const Recording& recording) {
  ++usage_.episodes;
  for (const Life& life : lives_in(recording)) add_life(life);
}

void UsageCount::add_life(const Life& life) {
  for (const Frame& frame : life.frames) {
    for (const hsm::TransitionId id : frame.fired) ++usage_.firings[id];
  }
  for (const Frame& frame : life.ticks) {
    ++tick_;
    for (hsm::StateId id : frame.active) {
      for (; id != hsm::none && counted_at_[id] != tick_; id = chart_.state(id).parent) {
        counted_at_[id] = tick_;
        ++usage_.ticks[id];
      }
    }
  }
}

Usage UsageCount::finish() && {
  // Frames show a tick's end, so a state that was entered and left within one is in none.
  pass_into(hsm::root);
  for (hsm::TransitionId id = 0; id < usage_.firings.size(); ++id) {
    if (usage_.firings[id] == 0) continue;
    pass_through(chart_.transition(id).source);
    for (const hsm::StateId target : chart_.transition(id).targets) pass_into(target);
  }
  return std::move(usage_);
}

void UsageCount::pass_through(hsm::StateId id) {
  for (; id != hsm::none; id = chart_.state(id).parent) {
    usage_.ticks[id] = std::max<std::uint64_t>(usage_.ticks[id], 1);
  }
}

void UsageCount::pass_into(hsm::StateId id) {
  pass_through(id);
  const hsm::State& state = chart_.state(id);
  if (state.is_history()) return;
  if (state.kind != hsm::StateKind::parallel) {
    for (const hsm::StateId inner : state.initial) pass_into(inner);
    return;
  }
  for (const hsm::StateId region : chart_.children(id)) {
    if (!chart_.state(region).is_history()) pass_into(region);
  }
}

}  // namespace evochart::sim
