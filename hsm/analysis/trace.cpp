#include "hsm/analysis/trace.hpp"

#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "hsm/machine.hpp"

namespace evochart::hsm {
namespace {

class TraceRecorder {
 public:
  TraceRecorder(const Chart& chart, const GuardValues& guards)
      : index_(chart.index()), guards_(guards) {}

  bool guard(GuardId id) const {
    const auto found = guards_.find(index_.guards[id]);
    return found != guards_.end() && found->second;
  }
  void action(ActionId id) { record(entry_.actions, index_.actions[id]); }
  void exited(StateId id) { record(entry_.exited, index_.states[id]); }
  void entered(StateId id) { record(entry_.entered, index_.states[id]); }
  void fired(TransitionId /*id*/) { count(); }

  TraceEntry finish_step(const Machine& machine, std::string input) {
    entry_.input = std::move(input);
    for (const StateId id : machine.active_leaves()) entry_.active.push_back(index_.states[id]);
    for (ChannelId channel = 0; channel < index_.channels.size(); ++channel) {
      const ActivityId id = machine.activity(channel);
      if (id != none) entry_.activities.push_back(index_.activities[id]);
    }
    for (VariableId id = 0; id < index_.variables.size(); ++id) {
      entry_.variables.push_back(machine.variable(id));
    }
    return std::exchange(entry_, {});
  }

 private:
  void record(std::vector<std::string>& names, const std::string& name) {
    count();
    names.push_back(name);
  }

  void count() {
    if (++length_ <= max_trace_length) return;
    throw InputError(fmt::format(
        "a trace may hold at most {} transitions, states and actions; wait for fewer ticks",
        max_trace_length));
  }

  const Index& index_;
  const GuardValues& guards_;
  TraceEntry entry_;
  std::size_t length_ = 0;
};

}  // namespace

TraceStep parse_step(std::string_view text) {
  if (text.empty()) throw InputError("a step is empty; give an event's name, or +N for N ticks");
  if (text.front() != '+') return {.event = std::string(text)};
  TraceStep step;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + 1, end, step.ticks);
  if (error != std::errc{} || stop != end || step.ticks > max_delay) {
    throw InputError(fmt::format(
        "the step '{}' is not a wait; write + and a whole number of ticks up to {}, as in +10",
        text, max_delay));
  }
  return step;
}

std::vector<TraceEntry> trace(const Program& program, std::span<const TraceStep> steps,
                              const GuardValues& guards) {
  Machine machine(program);
  TraceRecorder recorder(program.chart(), guards);
  machine.start(recorder);
  std::vector<TraceEntry> entries = {recorder.finish_step(machine, {})};
  for (const auto& [event, ticks] : steps) {
    if (event.empty()) {
      machine.advance(recorder, ticks);
    } else {
      machine.send(recorder, program.chart().find_event(event));
    }
    entries.push_back(
        recorder.finish_step(machine, event.empty() ? fmt::format("+{}", ticks) : event));
  }
  return entries;
}

}  // namespace evochart::hsm
