// One character's running copy of a Behaviour. This is the header that a game includes.
//
//   Bindings<Sentry> bindings;
//   bindings.action("shout", [](Sentry& self) { self.shout(); });
//   const Behaviour behaviour(read_notation(text), bindings);  // once
//   Agent agent(behaviour);                                    // for each character
//   agent.start(sentry);
//   agent.send(sentry, "noise");
//   agent.advance(sentry);  // each tick
#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "hsm/behaviour.hpp"

namespace evochart::hsm {

/// Every call takes the character's data, so the data may move in memory and may hold its agent.
/// An agent allocates when it is made and while its queues grow to their size, not for each event.
template <typename Data, typename Payload = NoPayload>
class Agent {
 public:
  explicit Agent(const Behaviour<Data, Payload>& behaviour)
      : bound_(behaviour.bound_), machine_(bound_->program) {}

  /// Enters the chart's defaults. Until then, events are ignored.
  void start(Data& data) {
    drive(data, Payload{}, [&](auto& host) { machine_.start(host); });
  }

  /// Handles an event and all that it sets off. From inside one of this agent's own actions, even
  /// by way of another agent, the event waits until the current one is finished.
  void send(Data& data, Event event, const Payload& payload = {}) {
    if (machine_.busy()) {
      waiting_.push_back(payload);
      Caller host{*this, data, payload};
      machine_.send(host, event.id, static_cast<Machine::Tag>(waiting_.size()) + given_tag);
    } else {
      drive(data, payload, [&](auto& host) { machine_.send(host, event.id, given_tag); });
    }
  }

  void send(Data& data, std::string_view event, const Payload& payload = {}) {
    send(data, Event{machine_.chart().find_event(event)}, payload);
  }

  /// Lets time pass, and fires the timers that come due and the `when` rules that hold.
  void advance(Data& data, Tick ticks = 1) {
    drive(data, Payload{}, [&](auto& host) { machine_.advance(host, ticks); });
  }

  /// Runs the ticks that are due after `seconds` more, for a chart that has a tick length.
  void update(Data& data, double seconds) {
    drive(data, Payload{}, [&](auto& host) { machine_.update(host, seconds); });
  }

  /// Runs each channel's activity once.
  void act(Data& data) {
    for (ChannelId channel = 0; channel < index().channels.size(); ++channel) {
      if (const ActivityId id = machine_.activity(channel); id != none) {
        bound_->activities[id](data, Arguments{machine_.arguments(channel)});
      }
    }
  }

  /// Empty if no active state names one.
  std::string_view activity(std::string_view channel = {}) const {
    const ChannelId id = index().channels.find(channel);
    if (id == none || machine_.activity(id) == none) return {};
    return index().activities[machine_.activity(id)];
  }

  /// Those of the channel's activity.
  Arguments arguments(std::string_view channel = {}) const {
    const ChannelId id = index().channels.find(channel);
    return id == none ? Arguments{} : Arguments{machine_.arguments(id)};
  }

  /// These two throw InputError for a name that the chart lacks.
  bool is_in(std::string_view state) const {
    return machine_.is_active(id_in(index().states, state));
  }
  std::int64_t variable(std::string_view name) const {
    return machine_.variable(id_in(index().variables, name));
  }

  bool finished() const { return machine_.finished(); }

  Snapshot save() const { return machine_.save(); }
  /// Runs no action. Throws InputError, and changes nothing, if the snapshot is of another chart.
  void restore(const Snapshot& snapshot) { machine_.restore(snapshot); }

 private:
  // Tag 0 has no payload, this one has the outermost call's, and later ones count into `waiting_`.
  static constexpr Machine::Tag given_tag = 1;

  struct Caller {
    Agent& agent;
    Data& data;
    const Payload& given;
    std::optional<InputError>* error = nullptr;

    template <typename Function>
    auto call(const Function& function) const {
      const Machine::Tag tag = agent.machine_.tag();
      if (tag == given_tag) return function(data, given);
      // A copy, because the function may send, and so move `waiting_`.
      return function(data, tag == 0 ? Payload{} : Payload(agent.waiting_[tag - given_tag - 1]));
    }

    bool guard(GuardId id) const { return call(agent.bound_->guards[id]); }

    double sense(SenseId id) const { return call(agent.bound_->senses[id]); }

    void action(ActionId id) const {
      const std::string_view target = call(agent.bound_->actions[id]);
      if (target.empty()) return;
      auto refusal = agent.bound_->choices[id].choose(agent.machine_, target);
      if (!*error) *error = std::move(refusal);
    }
  };

  struct ObservingCaller : Caller {
    void exited(StateId id) const { tell(observers().exited, chart().state(id)); }
    void fired(TransitionId id) const { tell(observers().fired, chart().transition(id)); }
    void entered(StateId id) const { tell(observers().entered, chart().state(id)); }

    const auto& observers() const { return this->agent.bound_->observers; }
    const Chart& chart() const { return this->agent.machine_.chart(); }
    void tell(const auto& observer, const auto& part) const {
      if (observer) observer(this->data, part);
    }
  };

  // A handler's undeclared target is thrown only once the event has run to completion.
  template <typename Operation>
  void drive(Data& data, const Payload& payload, const Operation& operation) {
    if (!machine_.busy()) waiting_.clear();
    std::optional<InputError> error;
    ObservingCaller host{{*this, data, payload, &error}};
    if (host.observers().exited || host.observers().fired || host.observers().entered) {
      operation(host);
    } else {
      operation(static_cast<Caller&>(host));
    }
    if (error) throw InputError(*error);
  }

  const Index& index() const { return machine_.chart().index(); }

  static std::uint32_t id_in(const Names& names, std::string_view name) {
    if (const std::uint32_t id = names.find(name); id != none) return id;
    throw InputError("the chart has no '" + std::string(name) + "'" +
                     suggestion(name, names.all()));
  }

  std::shared_ptr<const typename Behaviour<Data, Payload>::Bound> bound_;
  Machine machine_;
  std::vector<Payload> waiting_;
};

}  // namespace evochart::hsm
