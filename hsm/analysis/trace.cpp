#include "hsm/analysis/trace.hpp"

#include <charconv>
#include <cmath>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/machine.hpp"

namespace evochart::hsm {
namespace {

class TraceRecorder {
 public:
  TraceRecorder(const Chart& chart, const GuardValues& guards)
      : index_(chart.index()), guards_(guards), senses_(index_.senses.size()) {}

  bool guard(GuardId id) const {
    const auto found = guards_.find(index_.guards[id]);
    return found != guards_.end() && found->second;
  }
  double sense(SenseId id) const { return senses_[id]; }
  void set_sense(const std::string& name, double value) {
    if (const SenseId id = index_.senses.find(name); id != none) senses_[id] = value;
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
      if (id == none) continue;
      entry_.activities.push_back(index_.activities[id]);
      for (const auto& [name, constant] : machine.arguments(channel)) {
        entry_.arguments[index_.activities[id]][name] = constant.value;
      }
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
  std::vector<double> senses_;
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

TraceStep parse_step(std::string_view text, const Chart& chart) {
  const Index& index = chart.index();
  const std::size_t sign = text.rfind('=');
  if (sign == std::string_view::npos || chart.senses().empty() || index.events.find(text) != none) {
    return parse_step(text);
  }
  const std::string name(trimmed(text.substr(0, sign)));
  if (index.senses.find(name) == none) {
    throw InputError(fmt::format("unknown sense '{}' in the step '{}'{}", name, text,
                                 suggestion(name, index.senses.all())));
  }
  std::string_view digits = trimmed(text.substr(sign + 1));
  if (digits.starts_with('+')) digits.remove_prefix(1);
  const std::optional<double> value = parse_number<double>(digits);
  if (!value || !std::isfinite(*value)) {
    throw InputError(
        fmt::format("the step '{}' does not give the sense a finite number; write one as in {}=2.5",
                    text, name));
  }
  return {.sense = name, .value = *value};
}

std::string write_step(const TraceStep& step) {
  if (!step.sense.empty()) return fmt::format("{}={}", step.sense, step.value);
  return step.event.empty() ? fmt::format("+{}", step.ticks) : step.event;
}

std::vector<TraceEntry> trace(const Program& program, std::span<const TraceStep> steps,
                              const GuardValues& guards) {
  Machine machine(program);
  TraceRecorder recorder(program.chart(), guards);
  machine.start(recorder);
  std::vector<TraceEntry> entries = {recorder.finish_step(machine, {})};
  for (const TraceStep& step : steps) {
    if (program.chart().index().has_when && machine.now() + step.ticks > max_offered_ticks) {
      throw InputError(fmt::format("a trace of a chart with `when` may wait at most {} ticks",
                                   max_offered_ticks));
    }
    if (!step.sense.empty()) {
      recorder.set_sense(step.sense, step.value);
    } else if (step.event.empty()) {
      machine.advance(recorder, step.ticks);
    } else {
      machine.send(recorder, program.chart().find_event(step.event));
    }
    entries.push_back(recorder.finish_step(machine, write_step(step)));
  }
  return entries;
}

}  // namespace evochart::hsm
