// The plain values that a chart is made of. A Draft holds them for editing; a Chart checks them.
//
// Terms used throughout hsm/ (docs/reference/charts/notation.md has the full semantics):
//   host             the program that runs a chart: it answers guards and senses, and acts
//   configuration    the states that are active together, and what history states remember
//   region           a child of a parallel state; all its regions are active at once
//   document order   each state before its children, and siblings as they were written
//   hears            a transition hears the events that trigger it: "door" hears "door.open"
//
// Members under "Set by Chart" are derived: whatever a draft holds there is overwritten. Those that
// only the engines read (`memory`, `label` and the ids of timers) are not API.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace evochart::hsm {

// Each id is an index into the chart's list of that kind.
using StateId = std::uint32_t;
using TransitionId = std::uint32_t;
using TimerId = std::uint32_t;
using EventId = std::uint32_t;
using GuardId = std::uint32_t;
using ActionId = std::uint32_t;
using ActivityId = std::uint32_t;
using ChannelId = std::uint32_t;
using VariableId = std::uint32_t;
using SenseId = std::uint32_t;

/// The id of nothing, such as the root's parent.
inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
inline constexpr StateId root = 0;

using Tick = std::uint64_t;

inline constexpr std::size_t max_states = 10'000;
inline constexpr std::size_t max_transitions = 100'000;
/// Bounds the distinct events, guards, actions, activities, variables, senses and named numbers,
/// each on its own.
inline constexpr std::size_t max_names = 100'000;
/// Bounds the nesting of states, of expressions and of branches, each on its own.
inline constexpr std::uint32_t max_depth = 100;
/// Bounds both the number of a chart's sequences and the length of each.
inline constexpr std::size_t max_sequences = 100;
inline constexpr Tick max_delay = 2'000'000'000;
/// Bounds the size of a named number and of an argument, so that a whole one is exact as a double.
inline constexpr double max_number = 1e15;
/// Of one activity.
inline constexpr std::size_t max_arguments = 100;

/// Where a part was written. It serves messages alone, so it never makes two charts unequal.
struct Origin {
  int line = 0;
  int column = 0;

  friend bool operator==(Origin /*left*/, Origin /*right*/) { return true; }
};

/// Values are 64-bit integers that wrap round; false is 0 and true is 1. A sum or a comparison that
/// holds a sense or a fraction is instead worked out in doubles, all of it, in written order.
struct Expression {
  /// Stored hashes hold these values, so a new kind goes last.
  enum class Kind : std::uint8_t {
    integer,   // `value`
    boolean,   // `value`
    guard,     // the host's condition `name`
    variable,  // `name`; Chart picks `guard`, this, `sense` or `number` by how the name is declared
    in_state,  // whether the state `name` is active
    logical_not,
    negate,
    multiply,
    add,
    subtract,
    less,
    less_equal,
    greater,
    greater_equal,
    equal,
    not_equal,
    logical_and,
    logical_or,
    fraction,  // `real`
    sense,     // the host's number `name`
    number,    // the named number `name`; Chart copies its value to `real`, and if whole to `value`
  };

  Kind kind = Kind::boolean;
  std::int64_t value = 0;
  std::string name;
  std::vector<Expression> operands;

  // Set by Chart.
  std::uint32_t id = none;  // of the guard, variable, state, sense or named number
  bool in_doubles = false;  // whether this term's value is taken as a double

  double real = 0;

  friend bool operator==(const Expression&, const Expression&) = default;
};

/// A delay or an argument as it was written: a literal, or the name of a number.
struct Constant {
  /// If there is a `number`, Chart copies these two from it.
  double value = 0;
  bool in_seconds = false;
  std::string number;

  friend bool operator==(const Constant&, const Constant&) = default;
};

struct Action {
  enum class Kind : std::uint8_t {
    call,    // the host's action `name`
    raise,   // the event `name`, handled before any event from outside
    send,    // the event `name`, as if from outside, after `delay`; `text` labels it for cancel
    cancel,  // every delayed send labelled `name`
    assign,  // `value` to the variable `name`
    branch,  // `then_actions` if `value` holds, else `else_actions`
    log,     // the label `name` and the unevaluated `text`; it does nothing
  };

  Kind kind = Kind::call;
  std::string name;
  std::string text;
  Tick delay = 0;
  std::optional<Expression> value;
  std::vector<Action> then_actions;
  std::vector<Action> else_actions;
  Origin origin;

  // Set by Chart.
  std::uint32_t id = none;     // of the action, event or variable
  std::uint32_t label = none;  // shared by a send and the cancels that name it

  /// A delay in seconds or by name. Chart sets `delay` from it.
  std::optional<Constant> written_delay = {};

  friend bool operator==(const Action&, const Action&) = default;
};

/// A value that an activity is run with, as in "- do charge(speed = 0.8)".
struct Argument {
  std::string name;
  Constant constant;

  friend bool operator==(const Argument&, const Argument&) = default;
};

/// What the host keeps doing while a state is active, written "- do hunt". A channel, such as
/// "posture", runs one activity at a time. The channel with the empty name is the main one.
struct Activity {
  std::string name;
  std::string channel;
  Origin origin;

  // Set by Chart.
  ActivityId id = none;
  ChannelId channel_id = none;

  std::vector<Argument> arguments = {};

  friend bool operator==(const Activity&, const Activity&) = default;
};

enum class StateKind : std::uint8_t { normal, parallel, final, history, deep_history };

struct State {
  /// Unique in its chart. It is the state's identity through mutation.
  std::string name;
  StateKind kind = StateKind::normal;
  StateId parent = none;
  /// The default child, or descendants in different regions; for a history state, where to go
  /// before anything is remembered. Chart fills in the first child where a draft names none.
  std::vector<StateId> initial;
  /// Run when `initial` is followed.
  std::vector<Action> initial_actions;
  std::vector<Action> entry;
  std::vector<Action> exit;
  std::vector<Activity> activities;
  Origin origin;

  // Set by Chart.
  std::uint32_t depth = 0;
  StateId end = 0;  // the state's descendants have the ids between its own and this
  TransitionId first_transition = 0;
  TransitionId end_transition = 0;
  TimerId first_timer = 0;
  TimerId end_timer = 0;
  EventId done_event = none;  // raised when the state completes
  std::uint32_t memory = 0;   // a history state's offset in a Configuration

  bool is_history() const { return kind == StateKind::history || kind == StateKind::deep_history; }

  friend bool operator==(const State&, const State&) = default;
};

/// How much a transition exits. `external` and `internal` are SCXML's. A `local` one exits only
/// what lies below the deepest active compound state that contains its target.
enum class TransitionKind : std::uint8_t { local, external, internal };

/// Fires on one of `events`, or `after` some ticks, or `when` its guard holds at the end of a tick.
/// With none of these it is eventless, and fires as soon as its guard holds.
struct Transition {
  StateId source = root;
  /// "door" also matches "door.open", and "*" matches every event.
  std::vector<std::string> events;
  Tick after = 0;
  std::optional<Expression> guard;
  std::vector<Action> actions;
  /// With none, the transition only runs its actions.
  std::vector<StateId> targets;
  TransitionKind kind = TransitionKind::local;
  Origin origin;

  // Set by Chart.
  std::vector<EventId> event_ids;
  TimerId timer = none;

  /// Makes it a "when rule": it is offered once a tick, and `guard` is its condition. If it wins
  /// while its targets are all active, nothing happens.
  bool when = false;
  /// A delay in seconds or by name. Chart sets `after` from it.
  std::optional<Constant> written_delay = {};

  bool is_eventless() const { return events.empty() && after == 0 && !when; }

  friend bool operator==(const Transition&, const Transition&) = default;
};

struct Variable {
  std::string name;
  /// Evaluated in order of declaration when a machine starts. Without it the value is 0.
  std::optional<Expression> initial;
  Origin origin;

  friend bool operator==(const Variable&, const Variable&) = default;
};

/// Raises the event `name` whenever `events` have come in this order, overlaps included. Events
/// that are not among them are skipped. It is raised after the actions of the last one's step.
struct Sequence {
  std::string name;
  std::vector<std::string> events;
  Origin origin;

  friend bool operator==(const Sequence&, const Sequence&) = default;
};

/// A finite number that the host reports, such as a distance.
struct Sense {
  std::string name;
  Origin origin;

  friend bool operator==(const Sense&, const Sense&) = default;
};

/// Both ends belong to it.
struct Interval {
  double low = 0;
  double high = 0;

  bool contains(double value) const { return low <= value && value <= high; }

  friend bool operator==(const Interval&, const Interval&) = default;
};

/// A constant that stands wherever a literal may. One with a whole value counts as an integer.
struct NamedNumber {
  std::string name;
  double value = 0;
  /// Where it may be tuned.
  std::optional<Interval> range;
  /// Whether, as a delay, it counts seconds and not ticks.
  bool in_seconds = false;
  Origin origin;

  friend bool operator==(const NamedNumber&, const NamedNumber&) = default;
};

struct TickLength {
  /// 0 if the chart gives none.
  double seconds = 0;
  Origin origin;

  friend bool operator==(const TickLength&, const TickLength&) = default;
};

/// A chart open for editing. The root comes first; other states may stand in any order, and
/// siblings keep theirs. So do the transitions of one source, where the first that matches wins.
struct Draft {
  std::vector<State> states;
  std::vector<Transition> transitions;
  std::vector<Variable> variables;
  std::vector<Sequence> sequences;
  /// The file that origins refer to.
  std::string file;
  std::vector<Sense> senses = {};
  std::vector<NamedNumber> numbers = {};
  TickLength tick = {};
};

}  // namespace evochart::hsm
