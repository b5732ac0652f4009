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
@if tick
//   machine.update(host, seconds);  // once a frame, or else advance(host) once a tick
@else
//   machine.advance(host);  // once a tick
@end
//   machine.act(host);
#pragma once

@if regions timers remember follow
#include <array>
@end
@if first_offer
#include <bitset>
@end
@if tick
#include <cmath>
@end
#include <cstddef>
#include <cstdint>
@if senses tick
#include <cstring>
@end
@if follow
#include <initializer_list>
@end
@if arguments
#include <optional>
@end
#include <string_view>
#include <vector>

// For the functions that every event passes through.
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
@if tick
inline constexpr double tick_seconds = $tick_seconds$;
@end
@if numbers

/// The chart's named numbers, which you may edit.
namespace numbers {
$numbers$
}  // namespace numbers
@end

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
@if tick
  double spare_seconds = 0;  // what update() has left over
@end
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
@if senses
/// They also return false if a sense is not finite, and `bad_sense` then names it.
@end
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
$start$
    return settle(host, true);
  }

  /// Handles an event and all that it sets off. Inside an action, the event waits its turn.
  EVOCHART_CHART_INLINE bool send(H& host, Event event) {
    if (busy_) {
      posted_.push_back(event);
      return true;
    }
    const Turn turn(*this);
@if eventless raise_event follow schedule senses
    return settle(host, handle(host, event));
@else
    const bool fired = handle(host, event);
    return posted_.empty() || settle(host, fired);
@end
  }

@if timers schedule when
  /// Lets time pass, firing what comes due at its own tick. Refused inside an action.
  bool advance(H& host, Tick ticks = 1) {
@else
  /// Lets time pass, though nothing in this chart waits for it. Refused inside an action.
  bool advance(H&, Tick ticks = 1) {
@end
    if (busy_) return false;
    const Tick until = ticks < UINT64_MAX - data_.now ? data_.now + ticks : UINT64_MAX - 1;
@if when
    while (data_.now < until && is_active($root$) && !finished()) {
@if timers schedule
      if (!pass_to(host, data_.now + 1)) return false;
@else
      ++data_.now;
@end
      const Turn turn(*this);
      if (!settle(host, take_rule(host))) return false;
    }
@end
@if timers schedule
    return pass_to(host, until);
@else
    data_.now = until;
    return true;
@end
  }
@if tick

  /// Runs the ticks that are due after so many more seconds, and keeps what is left over.
  /// Refused inside an action, backwards, or for more ticks than a delay may have.
  bool update(H& host, double seconds) {
    if (busy_ || !is_finite(seconds) || seconds < 0) return false;
    const double spare = rounded(data_.spare_seconds + seconds);
    const double ticks = std::floor(rounded(spare / rounded(tick_seconds)) + $tick_slack$);
    if (ticks > $max_delay$) return false;
    data_.spare_seconds = ticks < 1 ? spare : spare - rounded(ticks * tick_seconds);
    return advance(host, ticks < 1 ? 0 : static_cast<Tick>(ticks));
  }
@end
@if activities

  /// Calls the host's method for the activity on each channel.
  void act(H& host) {
$act$
  }

  /// That of the deepest active state that names one.
  Activity activity(Channel channel = Channel::main) const {
$activity$
  }
@else

  /// Calls the host's methods for activities, of which this chart has none.
  void act(H&) {}
@end

@unless regions
  /// The deepest active state.
  State leaf() const { return data_.active; }
@end
  bool is_active(State state) const { return state != State::none && holds(data_.active, state); }
  /// Whether the chart has come to a final child of its root, after which it ignores everything.
  bool finished() const { return $finished$; }
  Tick now() const { return data_.now; }
@if senses
  /// After a call has returned false, the sense that was not finite, if that was why.
  std::string_view bad_sense() const { return bad_sense_; }
@end
@if variables
  Variables& variables() { return data_.variables; }
  const Variables& variables() const { return data_.variables; }
@end

  /// For use between events. Restoring runs no action.
  const Snapshot& save() const { return data_; }
  void restore(const Snapshot& snapshot) { data_ = snapshot; }

 private:
$private_enums$
$functions$
)skeleton";
}

}  // namespace evochart::hsm::code
