// evochart.Machine: a chart that runs on its own, with no world.
#include "hsm/machine.hpp"

#include <fmt/format.h>

#include "bindings/python/native/parts.hpp"

namespace evochart::python {
namespace {

// It is its own host.
struct SteppedChart {
  explicit SteppedChart(const hsm::Chart& chart)
      : machine(hsm::Program(chart)),
        guards(chart.index().guards.size()),
        senses(chart.index().senses.size()) {}

  bool guard(hsm::GuardId id) const { return guards[id] != 0; }
  double sense(hsm::SenseId id) const { return senses[id]; }
  void action(hsm::ActionId id) { called.push_back(index().actions[id]); }
  const hsm::Index& index() const { return machine.chart().index(); }

  // An evolved chart seldom uses all of its world's names, so others are no error.
  void set(const nb::kwargs& values) {
    for (const auto [key, value] : values) {
      const auto name = nb::cast<std::string_view>(key);
      if (const auto id = index().senses.find(name); id != hsm::none) {
        senses[id] = static_cast<double>(nb::float_(value));
      }
      if (const auto id = index().guards.find(name); id != hsm::none) {
        guards[id] = static_cast<bool>(nb::bool_(value)) ? 1 : 0;
      }
    }
  }

  template <typename Step>
  std::vector<std::string> calls_in(const Step& step) {
    called.clear();
    step();
    return called;
  }

  hsm::Machine machine;
  std::vector<std::uint8_t> guards;
  std::vector<double> senses;
  std::vector<std::string> called;
};

std::optional<std::string> main_activity(const SteppedChart& self) {
  const hsm::ChannelId channel = self.index().channels.find("");
  if (channel == hsm::none || self.machine.activity(channel) == hsm::none) return std::nullopt;
  return self.index().activities[self.machine.activity(channel)];
}

std::map<std::string, std::map<std::string, double>> running_activities(const SteppedChart& self) {
  std::map<std::string, std::map<std::string, double>> running;
  for (hsm::ChannelId channel = 0; channel < self.index().channels.size(); ++channel) {
    if (self.machine.activity(channel) == hsm::none) continue;
    auto& arguments = running[self.index().activities[self.machine.activity(channel)]];
    for (const hsm::Argument& one : self.machine.arguments(channel))
      arguments[one.name] = one.constant.value;
  }
  return running;
}

}  // namespace

void bind_machine(nb::module_& module) {
  using namespace nb::literals;
  using Self = SteppedChart;
  nb::class_<Self>(module, "Machine", "One running copy of a chart. It starts when it is made.")
      .def(
          "__init__",
          [](Self* self, const hsm::Chart& chart, const nb::kwargs& values) {
            Self started(chart);
            started.set(values);
            started.machine.start(started);
            new (self) Self(std::move(started));
          },
          nb::arg(), "values"_a)
      .def("set", &Self::set, "Gives senses and guards values, which they keep.")
      .def(
          "send",
          [](Self& self, std::string_view event) {
            const hsm::EventId id = self.machine.chart().find_event(event);
            return self.calls_in([&] { self.machine.send(self, id); });
          },
          "event"_a, "Handles an event, and returns the actions called.")
      .def(
          "advance",
          [](Self& self, hsm::Tick ticks) {
            return self.calls_in([&] { self.machine.advance(self, ticks); });
          },
          "ticks"_a = 1, "Fires timers and `when` rules, and returns the actions called.")
      .def_ro("actions", &Self::called, "Those that the last step called, or the start.")
      .def_prop_ro("active",
                   [](const Self& self) {
                     std::vector<std::string> names;
                     for (const hsm::StateId id : self.machine.active_leaves())
                       names.push_back(self.machine.chart().state(id).name);
                     return names;
                   })
      .def_prop_ro("activity", main_activity, "That of the main channel, if a state names one.")
      .def_prop_ro("activities", running_activities, "All that run, each with its arguments.")
      .def_prop_ro("variables",
                   [](const Self& self) {
                     std::map<std::string, std::int64_t> values;
                     for (hsm::VariableId id = 0; id < self.index().variables.size(); ++id)
                       values[self.index().variables[id]] = self.machine.variable(id);
                     return values;
                   })
      .def_prop_ro("finished", [](const Self& self) { return self.machine.finished(); });
}

}  // namespace evochart::python
