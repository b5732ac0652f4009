// Binds the guards, senses, actions and activities that a chart names to a game's own functions.
// That is done once, and any number of agents (hsm/agent.hpp) then share the resulting Behaviour.
#pragma once

#include <concepts>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "hsm/choice.hpp"

namespace evochart::hsm {

/// The payload of a game whose events carry nothing.
struct NoPayload {};

/// An event's name, looked up once. It belongs to the Behaviour that gave it.
struct Event {
  EventId id = any_event;
};

/// The values that an activity is run with, as in "- do charge(speed = 0.8)".
struct Arguments {
  std::span<const Argument> given;

  /// `fallback` is for a state that gives no such argument.
  double get(std::string_view name, double fallback = 0) const {
    for (const Argument& argument : given) {
      if (argument.name == name) return argument.constant.value;
    }
    return fallback;
  }
};

template <typename Data, typename Payload>
class Agent;

/// A game's guards, senses, actions and activities. Each takes the game's `Data`; all but
/// activities may take the event's `const Payload&` as well. One set can serve many charts.
template <typename Data, typename Payload = NoPayload>
class Bindings {
 public:
  template <typename Function>
  Bindings& guard(const std::string& name, Function holds) {
    guards_[name] = with_payload<const Data>(std::move(holds));
    return *this;
  }

  /// `read` returns a finite number. It may be a pointer to a member, such as `&Sentry::health`.
  template <typename Function>
  Bindings& sense(const std::string& name, Function read) {
    senses_[name] = with_payload<const Data>(std::move(read));
    return *this;
  }

  template <typename Function>
  Bindings& action(const std::string& name, Function run) {
    return handler(name,
                   [run = with_payload<Data>(std::move(run))](Data& data, const Payload& payload) {
                     run(data, payload);
                     return std::string_view();
                   });
  }

  /// An action that returns the name of the state to go to, or "" to stay. The chart declares each
  /// target that it may choose, as in "- chose.NAME.Ground >> Ground". The name that is returned
  /// must outlive the call.
  template <typename Function>
  Bindings& handler(const std::string& name, Function run) {
    auto call = with_payload<Data>(std::move(run));
    static_assert(
        !std::is_same_v<std::invoke_result_t<decltype(call), Data&, const Payload&>, std::string>,
        "return a std::string_view or a literal: a std::string would be gone too soon");
    actions_[name] = std::move(call);
    return *this;
  }

  /// Run by Agent::act, on each call for which it is its channel's activity.
  Bindings& activity(const std::string& name, std::function<void(Data&)> run) {
    activities_[name] = [run = std::move(run)](Data& data, Arguments) { run(data); };
    return *this;
  }

  /// The same for one that takes its Arguments.
  template <std::invocable<Data&, Arguments> Function>
    requires(!std::invocable<Function, Data&>)
  Bindings& activity(const std::string& name, Function run) {
    activities_[name] = std::move(run);
    return *this;
  }

  struct Observers {
    std::function<void(Data&, const State&)> exited = nullptr;
    std::function<void(Data&, const Transition&)> fired = nullptr;
    std::function<void(Data&, const State&)> entered = nullptr;
  };

  /// Any of the three may be left out.
  Bindings& observe(Observers observers) {
    observers_ = std::move(observers);
    return *this;
  }

 private:
  template <typename, typename>
  friend class Behaviour;

  template <typename Subject, typename Function>
  static auto with_payload(Function function) {
    if constexpr (std::is_invocable_v<const Function&, Subject&, const Payload&>) {
      return [function](Subject& data, const Payload& payload) {
        return std::invoke(function, data, payload);
      };
    } else {
      return [function](Subject& data, const Payload&) { return std::invoke(function, data); };
    }
  }

  std::map<std::string, std::function<bool(const Data&, const Payload&)>> guards_;
  std::map<std::string, std::function<std::string_view(Data&, const Payload&)>> actions_;
  std::map<std::string, std::function<double(const Data&, const Payload&)>> senses_;
  std::map<std::string, std::function<void(Data&, Arguments)>> activities_;
  Observers observers_;
};

/// Immutable and cheap to copy. Threads may share one, each with its own agents.
template <typename Data, typename Payload = NoPayload>
class Behaviour {
 public:
  /// Throws InputError, listing each name in the chart that is not bound.
  Behaviour(Chart chart, const Bindings<Data, Payload>& bindings, Engine engine = Engine::table) {
    auto bound = std::make_shared<Bound>(Program(std::move(chart), engine));
    const Index& index = bound->program.chart().index();
    std::string unbound;
    bound->guards = by_id(index.guards, bindings.guards_, "guard", unbound);
    bound->senses = by_id(index.senses, bindings.senses_, "sense", unbound);
    bound->actions = by_id(index.actions, bindings.actions_, "action", unbound);
    bound->activities = by_id(index.activities, bindings.activities_, "activity", unbound);
    for (const std::string& name : index.guards.all()) {
      if (bindings.guards_.contains(name) || !bindings.senses_.contains(name)) continue;
      unbound.append("\nto use a bound sense, declare it: '- sense ").append(name).append("'");
    }
    if (!unbound.empty()) throw InputError(bound->program.chart().locate({}), unbound);
    for (const std::string& name : index.actions.all()) {
      bound->choices.emplace_back(bound->program.chart(), name);
    }
    bound->observers = bindings.observers_;
    bound_ = std::move(bound);
  }

  const Chart& chart() const { return bound_->program.chart(); }

  /// An event that the chart does not name is allowed, since an evolved chart may ignore any.
  Event event(std::string_view name) const { return {chart().find_event(name)}; }

 private:
  friend class Agent<Data, Payload>;

  struct Bound {
    explicit Bound(Program compiled) : program(std::move(compiled)) {}

    Program program;
    std::vector<std::function<bool(const Data&, const Payload&)>> guards;
    std::vector<std::function<std::string_view(Data&, const Payload&)>> actions;
    std::vector<std::function<double(const Data&, const Payload&)>> senses;
    std::vector<std::function<void(Data&, Arguments)>> activities;
    std::vector<Choices> choices;  // by action
    typename Bindings<Data, Payload>::Observers observers;
  };

  template <typename Function>
  static std::vector<Function> by_id(const Names& names,
                                     const std::map<std::string, Function>& bound,
                                     const std::string& kind, std::string& unbound) {
    std::vector<std::string> known;
    known.reserve(bound.size());
    for (const auto& entry : bound) known.push_back(entry.first);
    std::vector<Function> functions;
    for (const std::string& name : names.all()) {
      if (const auto found = bound.find(name); found != bound.end()) {
        functions.push_back(found->second);
        continue;
      }
      unbound.append(unbound.empty() ? "" : "\n").append("the ").append(kind).append(" '");
      unbound.append(name).append("' is not bound").append(suggestion(name, known));
    }
    return functions;
  }

  std::shared_ptr<const Bound> bound_;
};

}  // namespace evochart::hsm
