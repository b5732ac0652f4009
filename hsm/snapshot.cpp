// Machine::save and Machine::restore.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "hsm/machine.hpp"

namespace evochart::hsm {
namespace {

[[noreturn]] void refuse_snapshot(std::string_view problem) {
  throw InputError(fmt::format("the snapshot does not suit this chart: {}", problem));
}

std::uint32_t saved_id(const Names& names, const std::string& name, std::string_view what) {
  const std::uint32_t id = names.find(name);
  if (id == none) refuse_snapshot(fmt::format("there is no {} '{}'", what, name));
  return id;
}

// Flags `top` and all from there down to the named states, which must be what is active below it:
// leaves, or if not `deep`, children.
Configuration flags_below(const Chart& chart, StateId top, const std::vector<std::string>& names,
                          bool deep) {
  Configuration flags(chart.states().size());
  flags[top] = 1;
  for (const std::string& name : names) {
    const StateId id = saved_id(chart.index().states, name, "state");
    const bool in_place = deep ? chart.is_leaf(id) && (id == top || chart.contains(top, id))
                               : chart.state(id).parent == top;
    if (!in_place || chart.state(id).is_history()) {
      refuse_snapshot(fmt::format("'{}' is out of place", name));
    }
    for (StateId up = id; up != top; up = chart.state(up).parent) flags[up] = 1;
  }
  for (StateId id = top; id < (deep ? chart.state(top).end : top + 1); ++id) {
    if (flags[id] == 0 || chart.is_leaf(id)) continue;
    std::size_t regions = 0;
    std::size_t active = 0;
    for (const StateId child : chart.children(id)) {
      regions += chart.state(child).is_history() ? 0 : 1;
      active += flags[child];
    }
    if (active != (chart.is_compound(id) ? 1 : regions)) {
      refuse_snapshot(
          fmt::format("'{}' would have {} active children", chart.state(id).name, active));
    }
  }
  return flags;
}

Configuration saved_configuration(const Chart& chart, const Snapshot& snapshot) {
  Configuration configuration;
  if (!snapshot.active.empty()) configuration = flags_below(chart, root, snapshot.active, true);
  configuration.resize(chart.index().configuration_size);
  for (const auto& [name, remembered] : snapshot.histories) {
    const State& history = chart.state(saved_id(chart.index().states, name, "state"));
    if (!history.is_history()) refuse_snapshot(fmt::format("'{}' is not a history state", name));
    flags_below(chart, history.parent, remembered, history.kind == StateKind::deep_history);
    configuration[history.memory] = 1;
    for (const std::string& state : remembered) {
      configuration[history.memory + chart.find_state(state) - history.parent] = 1;
    }
  }
  return configuration;
}

TimerId saved_timer(const Chart& chart, const Configuration& configuration,
                    const Snapshot::Timer& saved) {
  const StateId id = saved_id(chart.index().states, saved.state, "state");
  for (TimerId timer = chart.state(id).first_timer; timer < chart.state(id).end_timer; ++timer) {
    if (configuration[id] != 0 && chart.index().timers[timer].delay == saved.after) return timer;
  }
  refuse_snapshot(fmt::format("'{}' is running no timer of {} ticks", saved.state, saved.after));
}

}  // namespace

Snapshot Machine::save() const {
  if (busy_) refuse_reentry();
  const Index& index = chart().index();
  Snapshot snapshot{.now = now_, .spare_seconds = spare_seconds_};
  for (const StateId id : active_leaves()) snapshot.active.push_back(index.states[id]);
  for (const State& history : chart().states()) {
    if (!history.is_history()) continue;
    for (StateId id = history.parent + 1; id < chart().state(history.parent).end; ++id) {
      if (configuration()[history.memory + id - history.parent] == 0) continue;
      snapshot.histories[history.name].push_back(index.states[id]);
    }
  }
  for (TimerId id = 0; id < timers_.size(); ++id) {
    if (timers_[id] == never) continue;
    const Timer& timer = index.timers[id];
    snapshot.timers.push_back({index.states[timer.state], timer.delay, timers_[id] - now_});
  }
  for (const auto& [due, event, label] : delayed_) {
    snapshot.sends.push_back(
        {index.events[event], label == none ? "" : index.labels[label], due - now_});
  }
  for (VariableId id = 0; id < variables_.size(); ++id) {
    snapshot.variables[index.variables[id]] = variables_[id];
  }
  for (std::size_t i = 0; i < progress_.size(); ++i) {
    snapshot.sequences[chart().sequences()[i].name] = progress_[i];
  }
  return snapshot;
}

void Machine::restore(const Snapshot& snapshot) {
  if (busy_) refuse_reentry();
  const Index& index = chart().index();
  const Configuration saved = saved_configuration(chart(), snapshot);
  const auto due_in = [&](Tick remaining) {
    if (remaining > max_delay || snapshot.now >= never - max_delay)
      refuse_snapshot("a delay is too long");
    return snapshot.now + remaining;
  };

  Machine restored(program_);
  restored.now_ = restored.next_due_ = snapshot.now;
  for (const Snapshot::Timer& timer : snapshot.timers) {
    restored.timers_[saved_timer(chart(), saved, timer)] = due_in(timer.remaining);
  }
  for (const auto& [event, label, remaining] : snapshot.sends) {
    restored.delayed_.push_back(
        {due_in(remaining), chart().find_event(event), index.labels.find(label)});
  }
  for (const auto& [name, value] : snapshot.variables) {
    restored.variables_[saved_id(index.variables, name, "variable")] = value;
  }
  for (const auto& [name, progress] : snapshot.sequences) {
    const auto sequence = std::ranges::find(chart().sequences(), name, &Sequence::name);
    if (sequence == chart().sequences().end() || progress > sequence->events.size()) {
      refuse_snapshot(
          fmt::format("there is no sequence '{}' of {} events or more", name, progress));
    }
    restored.progress_[static_cast<std::size_t>(sequence - chart().sequences().begin())] = progress;
  }
  const double tick = chart().tick().seconds;
  if (!std::isfinite(snapshot.spare_seconds)) refuse_snapshot("its spare seconds are not finite");
  restored.spare_seconds_ = std::clamp(snapshot.spare_seconds, -tick, tick);
  if (!snapshot.active.empty() && snapshot.now < never - 1) restored.start_offers();
  restored.place_in(saved);
  *this = std::move(restored);
}

// A table lacks the configurations that its chart cannot reach by itself.
void Machine::place_in(const Configuration& configuration) {
  if (!walker_) {
    const auto row = std::ranges::find(table_->configurations, configuration);
    if (row != table_->configurations.end()) {
      move_to(static_cast<Table::Row>(row - table_->configurations.begin()));
      return;
    }
    use_walker();
  }
  walker_->set_configuration(configuration);
  after_walk({});
}

}  // namespace evochart::hsm
