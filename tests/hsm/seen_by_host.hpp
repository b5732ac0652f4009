// All that a host can see of a chart, by name, for comparing charts whose states differ.
#pragma once

#include <map>
#include <set>
#include <string>

#include <fmt/format.h>

#include "hsm/analysis/hash.hpp"
#include "hsm/analysis/trace.hpp"
#include "hsm/machine.hpp"

namespace evochart::hsm::support {

/// Guards change at random between steps. A chart that loops is followed up to the loop.
inline std::string seen_by_host(const Chart& chart, std::span<const TraceStep> steps,
                                std::uint64_t seed) {
  struct {
    const Index& index;
    std::uint64_t moment;
    std::string calls;
    std::map<std::string, double> senses;

    double sense(SenseId id) { return senses[index.senses[id]]; }
    bool guard(GuardId id) const {
      return (Hasher().add(moment).add(index.guards[id]).digest() >> 32) % 2 == 0;
    }
    void action(ActionId id) { calls += index.actions[id] + " "; }
  } host{chart.index(), seed << 32};
  Machine machine(Program(chart, Engine::reference));
  std::string log;
  const auto look = [&] {
    std::set<std::string> doing;
    for (ChannelId channel = 0; channel < host.index.channels.size(); ++channel) {
      const ActivityId id = machine.activity(channel);
      if (id == none) continue;
      const std::string activity = host.index.activities[id] + "@" + host.index.channels[channel];
      doing.insert(activity);
      for (const auto& [name, constant] : machine.arguments(channel)) {
        doing.insert(fmt::format("{}:{}={}", activity, name, constant.value));
      }
    }
    log += std::exchange(host.calls, {});
    for (const std::string& activity : doing) log += activity + " ";
    log += machine.finished() ? "finished\n" : "\n";
    ++host.moment;
  };
  try {
    machine.start(host);
    look();
    for (const TraceStep& step : steps) {
      if (!step.sense.empty()) {
        host.senses[step.sense] = step.value;
      } else if (step.event.empty()) {
        machine.advance(host, step.ticks);
      } else {
        machine.send(host, chart.find_event(step.event));
      }
      look();
    }
  } catch (const LoopError&) {
    log += "loops";
  }
  return log;
}

}  // namespace evochart::hsm::support
