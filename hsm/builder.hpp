// Builds a chart in code, by names. A state may be named as a target before it is added.
//
//   Builder door("Door");
//   door.state("Shut").on("push").when("!locked").run("creak").to("Open");
//   door.state("Open").entry("light_on").after(30).to("Shut");
//   const Chart chart = door.build();
//
// Guards, values and actions are text in the notation's syntax; bad text throws InputError at once.
#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

class Outline;

/// A handle on one transition, good for as long as its Builder lives.
class TransitionBuilder {
 public:
  /// A second guard must hold as well as the first.
  TransitionBuilder when(std::string_view guard);
  TransitionBuilder run(std::string_view actions);
  /// Called again, it adds a target in another region.
  TransitionBuilder to(std::string target);
  TransitionBuilder kind(TransitionKind kind);

 private:
  friend class StateBuilder;
  TransitionBuilder(Outline* outline, TransitionId id) : outline_(outline), id_(id) {}

  Outline* outline_;
  TransitionId id_;
};

/// A handle on one state, good for as long as its Builder lives.
class StateBuilder {
 public:
  /// Adds a child, and returns the child.
  StateBuilder state(std::string name, StateKind kind = StateKind::normal);

  /// Names the default, which is otherwise the first child. Called again, it adds one in another
  /// region.
  StateBuilder initial(std::string target, std::string_view actions = {});
  StateBuilder entry(std::string_view actions);
  StateBuilder exit(std::string_view actions);
  StateBuilder activity(std::string name, std::string channel = {});
  /// Gives the activity that was added last an argument: a literal such as "0.8", or a number's
  /// name.
  StateBuilder argument(std::string name, std::string_view value);

  /// Each of these adds a transition. Of a state's transitions, the first that matches wins.
  TransitionBuilder on(std::string_view event);
  TransitionBuilder on_any(std::initializer_list<std::string_view> events);
  TransitionBuilder after(Tick ticks);
  /// A delay such as "1.5s", or a number's name.
  TransitionBuilder after_delay(std::string_view delay);
  TransitionBuilder always();
  /// A rule that is offered once a tick.
  TransitionBuilder when(std::string_view condition);

 private:
  friend class Builder;
  StateBuilder(Outline* outline, StateId id) : outline_(outline), id_(id) {}
  TransitionBuilder add(Transition transition);

  Outline* outline_;
  StateId id_;
};

/// Owns the chart under construction, and is the handle on its root.
class Builder : public StateBuilder {
 public:
  explicit Builder(std::string root_name, StateKind kind = StateKind::normal);
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder();

  Builder& variable(std::string name, std::string_view value = {});
  /// Raises the event `name` whenever `events` have come in this order.
  Builder& sequence(std::string name, std::vector<std::string> events);

  Builder& sense(std::string name);
  /// `value` is as in the notation: "2.5", "2.5 in 1..6" or "1.5s".
  Builder& number(std::string name, std::string_view value);
  Builder& tick(double seconds);

  /// Throws InputError for an unknown name, or if the parts do not make a statechart.
  Chart build() const;

 private:
  std::unique_ptr<Outline> parts_;
};

}  // namespace evochart::hsm
