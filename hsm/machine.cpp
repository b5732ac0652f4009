#include "hsm/machine.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace evochart::hsm {

Machine::Machine(Program program)
    : program_(std::move(program)),
      table_(program_.table()),
      timers_(chart().index().timers.size(), never),
      variables_(chart().variables().size()),
      progress_(chart().sequences().size()) {
  if (table_ != nullptr) {
    move_to(Table::unstarted);
    skips_ignored_ = !chart().index().has_eventless && progress_.empty();
  } else {
    use_walker();
  }
}

void Machine::use_walker() {
  walker_ = std::make_unique<Walker>(chart());
  walked_activities_.assign(chart().index().channels.size(), none);
  activities_ = walked_activities_.data();
  skips_ignored_ = false;
}

void Machine::follow_sequences(EventId event) {
  const Index& index = chart().index();
  for (std::size_t i = 0; i < progress_.size(); ++i) {
    const Recogniser& recogniser = index.recognisers[i];
    EventId heard = event;
    while (heard != any_event && !recogniser.hears(heard)) heard = index.broader_event[heard];
    if (heard == any_event) continue;
    progress_[i] = recogniser.next(progress_[i], heard);
    if (progress_[i] == recogniser.length()) raise(recogniser.completion());
  }
}

std::vector<StateId> Machine::active_leaves() const {
  std::vector<StateId> leaves;
  for (StateId id = 0; id < chart().states().size(); ++id) {
    if (is_active(id) && chart().is_leaf(id)) leaves.push_back(id);
  }
  return leaves;
}

void Machine::reset() {
  now_ = 0;
  next_due_ = never;
  std::ranges::fill(timers_, never);
  std::ranges::fill(variables_, 0);
  std::ranges::fill(progress_, 0);
  delayed_.clear();
  if (walker_) {
    walker_->clear();
  } else {
    move_to(Table::unstarted);
  }
}

std::span<const Effect> Machine::after_walk(std::span<const Effect> effects) {
  find_activities(chart(), walker_->configuration(), walked_activities_);
  return effects;
}

void Machine::schedule(const Action& send) {
  if (send.delay == 0) {
    external_.push_back({.event = send.id});
    return;
  }
  if (delayed_.size() >= max_waiting_sends) {
    throw LoopError(
        chart().locate(send.origin),
        fmt::format("over {} delayed sends are waiting; cancel '{}' before sending it again",
                    max_waiting_sends, send.name));
  }
  delayed_.push_back({now_ + send.delay, send.id, send.label});
  next_due_ = std::min(next_due_, delayed_.back().due);
}

void Machine::cancel(std::uint32_t label) {
  std::erase_if(delayed_, [&](const Delayed& delayed) { return delayed.label == label; });
}

// Moves the clock to `next_due_` and removes what fires first there: timers, deepest first, then
// delayed sends. Leaves in `next_due_` the tick of the earliest that remains.
std::optional<Trigger> Machine::take_due() {
  now_ = std::exchange(next_due_, never);
  std::optional<Trigger> due;
  for (const TimerId id : chart().index().timer_order) {
    if (timers_[id] == now_ && !due) {
      due = {Trigger::Kind::timer, id};
      timers_[id] = never;
    }
    next_due_ = std::min(next_due_, timers_[id]);
  }
  if (delayed_.empty()) return due;
  if (const auto first = std::ranges::find(delayed_, now_, &Delayed::due);
      !due && first != delayed_.end()) {
    due = {Trigger::Kind::event, first->event};
    delayed_.erase(first);
  }
  for (const Delayed& delayed : delayed_) next_due_ = std::min(next_due_, delayed.due);
  return due;
}

// The configuration is already the step's last, so the marks still to come tell what it is now.
bool Machine::is_active_before(StateId state, std::span<const Effect> rest) const {
  for (const Effect& effect : rest) {
    if (effect.id != state) continue;
    if (effect.kind == Effect::Kind::exited) return true;
    if (effect.kind == Effect::Kind::entered) return false;
  }
  return is_active(state);
}

void Machine::watch_loop(std::span<const Effect> effects) {
  for (const Effect& effect : effects) {
    if (effect.kind == Effect::Kind::fired) looping_.push_back(effect.id);
  }
  if (steps_ < max_steps) return;
  std::ranges::sort(looping_);
  std::vector<std::string_view> states;
  bool eventless = true;
  for (const TransitionId id : looping_) {
    const Transition& transition = chart().transition(id);
    const std::string_view source = chart().state(transition.source).name;
    if (states.empty() || states.back() != source) states.push_back(source);
    eventless = eventless && transition.is_eventless();
  }
  throw LoopError(
      chart().locate(chart().transition(looping_.front()).origin),
      fmt::format(
          "a loop of {} through {} did not end in {} steps; give one of them {}",
          eventless ? "eventless transitions" : "transitions that set each other off",
          fmt::join(states, ", "), max_steps,
          eventless ? "an event, a timer or a guard that turns false" : "a timer or a guard"));
}

void Machine::refuse_reentry() {
  throw std::logic_error(
      "a machine cannot be started, advanced, saved or restored inside its own action");
}

}  // namespace evochart::hsm
