// The plain values that a chart is made of. A Draft holds them for editing; a Chart checks them.
//
// Terms used throughout hsm/ (docs/charts.md has the full semantics):
//   host             the program that runs a chart: it answers guards and carries out actions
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

/// The id of nothing, such as the root's parent.
inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
inline constexpr StateId root = 0;

using Tick = std::uint64_t;

inline constexpr std::size_t max_states = 10'000;
inline constexpr std::size_t max_transitions = 100'000;
/// Bounds the distinct events, guards, actions, activities and variables, each on its own.
inline constexpr std::size_t max_names = 100'000;
/// Bounds the nesting of states, of expressions and of branches, each on its own.
inline constexpr std::uint32_t max_depth = 100;
/// Bounds both the number of a chart's sequences and the length of each.
inline constexpr std::size_t max_sequences = 100;
inline constexpr Tick max_delay = 2'000'000'000;

/// Where a part was written. It serves messages alone, so it never makes two charts unequal.
struct Origin {
  int line = 0;
  int column = 0;

  friend bool operator==(Origin /*left*/, Origin /*right*/) { return true; }
};

/// Values are 64-bit integers that wrap round; false is 0 and true is 1.
struct Expression {
  enum class Kind : std::uint8_t {
    integer,   // `value`
    boolean,   // `value`
    guard,     // the host's condition `name`
    variable,  // `name`; Chart picks this kind or `guard` by whether the name is declared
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
  };

  Kind kind = Kind::boolean;
  std::int64_t value = 0;
  std::string name;
  std::vector<Expression> operands;

  // Set by Chart.
  std::uint32_t id = none;  // of the guard, variable or state

  friend bool operator==(const Expression&, const Expression&) = default;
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

  friend bool operator==(const Action&, const Action&) = default;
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

/// Fires on one of `events`, or `after` some ticks, or, with neither, as soon as its guard holds.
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

  bool is_eventless() const { return events.empty() && after == 0; }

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

/// A chart open for editing. The root comes first; other states may stand in any order, and
/// siblings keep theirs. So do the transitions of one source, where the first that matches wins.
struct Draft {
  std::vector<State> states;
  std::vector<Transition> transitions;
  std::vector<Variable> variables;
  std::vector<Sequence> sequences;
  /// The file that origins refer to.
  std::string file;
};

}  // namespace evochart::hsm
