#include "hsm/machine.hpp"

#include <algorithm>
#include <cmath>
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

std::span<const Argument> Machine::arguments(ChannelId channel) const {
  if (!chart().index().has_arguments || activity(channel) == none) return {};
  return find_activity(chart(), configuration(), channel)->arguments;
}

void Machine::start_offers() {
  if (!chart().index().has_when) return;
  next_offer_ = now_ + 1;
  next_due_ = std::min(next_due_, next_offer_);
}

Tick Machine::take_ticks(double seconds) {
  if (busy_) refuse_reentry();
  const double length = chart().tick().seconds;
  if (length == 0) {
    throw InputError(chart().locate({}),
                     "update() needs a tick length; add a line such as '- tick 0.1s' to the chart");
  }
  const double ticks = std::floor((spare_seconds_ + seconds) / length + tick_slack);
  if (seconds < 0 || !Interval{-1, static_cast<double>(max_delay)}.contains(ticks)) {
    throw InputError(fmt::format("update() cannot let {} seconds pass", seconds));
  }
  spare_seconds_ += seconds;
  if (ticks < 1) return 0;
  spare_seconds_ -= ticks * length;
  return static_cast<Tick>(ticks);
}

void Machine::reset() {
  now_ = 0;
  next_due_ = next_offer_ = never;
  spare_seconds_ = 0;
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
// delayed sends, then the offer to the `when` rules. Leaves in `next_due_` the tick of the earliest
// that remains.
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
  if (const auto first = std::ranges::find(delayed_, now_, &Delayed::due);
      !due && first != delayed_.end()) {
    due = {Trigger::Kind::event, first->event};
    delayed_.erase(first);
  }
  for (const Delayed& delayed : delayed_) next_due_ = std::min(next_due_, delayed.due);
  if (!due && next_offer_ == now_) {
    due = {Trigger::Kind::when};
    next_offer_ = finished() ? never : now_ + 1;
  }
  next_due_ = std::min(next_due_, next_offer_);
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

void Machine::refuse_sense(SenseId id, std::optional<double> reading) const {
  const Sense& sense = chart().senses()[id];
  throw InputError(
      chart().locate(sense.origin),
      reading ? fmt::format("the sense '{}' is {}, but must be finite", sense.name, *reading)
              : fmt::format("the host has no sense() to answer the sense '{}'", sense.name));
}

void Machine::refuse_reentry() {
  throw std::logic_error(
      "a machine cannot be started, advanced, saved or restored inside its own action");
}

}  // namespace evochart::hsm
