#include "hsm/formats/code/skeletons.hpp"

namespace evochart::hsm::code {

std::string_view cpp_interface() {
  return R"skeleton(// A state machine that evochart made from this chart. It needs C++17 and nothing else.
//
$chart$
//
// To run it:
//
//   MyHost host;  // has the methods of Host, below
//   $namespace$::Machine<MyHost> machine;
//   machine.start(host);
//   machine.send(host, $namespace$::$example$);  // when something happens
//   machine.advance(host);  // once a tick
//   machine.act(host);
#pragma once

#include <array>
@if first_offer
#include <bitset>
@end
#include <cstddef>
#include <cstdint>
@if follow
#include <initializer_list>
@end
#include <string_view>
#include <vector>

// For the three short functions that every event passes through.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define EVOCHART_CHART_INLINE [[gnu::always_inline]]
#else
#define EVOCHART_CHART_INLINE
#endif

namespace $namespace$ {

$State$

/// `other` stands for every event that the chart does not name.
$Event$
@if activities

$Activity$

$Channel$
@end

using Tick = std::uint64_t;

/// What the chart asks of your game. Copy this struct or derive from it, and define each method.
/// Any type with these methods will do, and one that is missing fails the build.
struct Host {
$host$
  // Optional: a host that has these is told of each state entered and left.
  //   void on_entry(State state);
  //   void on_exit(State state);
};
@if variables

struct Variables {
$variables$
};
@end

namespace detail {

struct StateInfo {
  std::string_view name;
  State parent;
  State last;  // its descendants are the states after it, up to this one
@if regions
  std::size_t region;
@end
};

inline constexpr StateInfo states[] = {
$states$
};
$event_names$
@if activities
$activity_names$
@end

template <typename Enum>
constexpr std::size_t index(Enum value) { return static_cast<std::size_t>(value); }
constexpr const StateInfo& info(State state) { return states[index(state)]; }
constexpr bool contains(State outer, State inner) {
  return outer < inner && inner <= info(outer).last;
}

}  // namespace detail

/// Names as the chart spells them.
constexpr std::string_view name_of(State state) { return detail::info(state).name; }
constexpr std::string_view name_of(Event event) { return detail::events[detail::index(event)]; }
@if activities
constexpr std::string_view name_of(Activity activity) {
  return detail::activities[detail::index(activity)];
}
@end

/// State::none if there is no such state.
constexpr State find_state(std::string_view name) {
  for (std::size_t i = 1; i < std::size(detail::states); ++i) {
    if (detail::states[i].name == name) return static_cast<State>(i);
  }
  return State::none;
}

/// The event of that name or of its longest dotted prefix, else Event::other.
constexpr Event find_event(std::string_view name) {
  while (true) {
    for (std::size_t i = 0; i < std::size(detail::events); ++i) {
      if (detail::events[i] == name) return static_cast<Event>(i);
    }
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) return Event::other;
    name = name.substr(0, dot);
  }
}
@if activities

/// Activity::none if there is no such activity.
constexpr Activity find_activity(std::string_view name) {
  for (std::size_t i = 1; i < std::size(detail::activities); ++i) {
    if (detail::activities[i] == name) return static_cast<Activity>(i);
  }
  return Activity::none;
}
@end
@if schedule cancel

$Label$
@end

/// All that a machine knows between events.
struct Snapshot {
@if regions
  using Active = std::array<State, $regions$>;  // the deepest active state of each region
@else
  using Active = State;  // the deepest active state
@end

  Active active{};
  Tick now = 0;
@if timers schedule
  Tick next_due = UINT64_MAX;  // nothing is due before this
@end
@if timers
  std::array<Tick, $timers$> timers{};  // when each is due; 0 while it is stopped
@end
@if schedule
  struct Delayed {
    Tick due;
    Event event;
    Label label;
  };
  std::vector<Delayed> delayed;  // in the order they were sent
@end
@if remember
  std::array<Active, $histories$> history{};  // what was active as each such state was last left
@end
@if follow
  std::array<std::uint8_t, $sequences$> matched{};  // how many events of each sequence have come
@end
@if variables
  Variables variables;
@end
};

/// One running chart. It keeps no pointer to its host, so between events it can be copied freely.
///
/// `start`, `send` and `advance` return false if the chart loops: they stop after `max_steps`
/// steps and drop the waiting events. If the host throws, start or restore the machine.
template <typename H = Host>
class Machine {
 public:
  static constexpr std::size_t max_steps = $max_steps$;
@if schedule
  static constexpr std::size_t max_waiting_sends = $max_waiting_sends$;
@end

  /// Enters the chart's defaults at tick 0, forgetting all before. Refused inside an action.
  bool start(H& host) {
    if (busy_) return false;
    const Turn turn(*this);
    data_ = Snapshot();
    initialise(host);
    return settle(host, true);
  }

  /// Handles an event and all that it sets off. Inside an action, the event waits its turn.
  EVOCHART_CHART_INLINE bool send(H& host, Event event) {
    if (busy_) {
      post(event);
      return true;
    }
    const Turn turn(*this);
@if eventless raise_event follow schedule
    return settle(host, handle(host, event));
@else
    const bool fired = handle(host, event);
    return posted_.empty() || settle(host, fired);
@end
  }

@if timers schedule
  /// Lets time pass, firing what comes due at its own tick. Refused inside an action.
  bool advance(H& host, Tick ticks = 1) {
@else
  /// Lets time pass, though nothing in this chart waits for it. Refused inside an action.
  bool advance(H&, Tick ticks = 1) {
@end
    if (busy_) return false;
    const Tick until = ticks < UINT64_MAX - data_.now ? data_.now + ticks : UINT64_MAX - 1;
@if timers schedule
    while (data_.next_due <= until) {
      data_.now = data_.next_due;
      if (!fire_due(host)) return false;
    }
@end
    data_.now = until;
    return true;
  }
@if activities

  /// Calls the host's method for the activity on each channel.
  void act(H& host) {
$act$
  }

  Activity activity(Channel channel = Channel::main) const { return activity_on(channel); }
@else

  /// Calls the host's methods for activities, of which this chart has none.
  void act(H&) {}
@end

@if regions
@else
  /// The deepest active state.
  State leaf() const { return data_.active; }
@end
  bool is_active(State state) const { return state != State::none && holds(data_.active, state); }
  /// Whether the chart has come to a final child of its root, after which it ignores everything.
  bool finished() const { return has_ended(); }
  Tick now() const { return data_.now; }
@if variables
  Variables& variables() { return data_.variables; }
  const Variables& variables() const { return data_.variables; }
@end

  /// For use between events. Restoring runs no action.
  const Snapshot& save() const { return data_; }
  void restore(const Snapshot& snapshot) { data_ = snapshot; }

 private:
@if timers
  // In the order in which timers that are due together fire.
$Timer$
@end
@if remember
$History$
@end
@if follow
$Sequence$
@end
@if regions
  // By source, and place among its transitions.
$Transition$
@end
@if timers remember follow regions

@end
$functions$
)skeleton";
}

}  // namespace evochart::hsm::code
