// A valid, immutable statechart in flat arrays. Copies share their data.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "hsm/error.hpp"
#include "hsm/model.hpp"
#include "hsm/names.hpp"
#include "hsm/recogniser.hpp"

namespace evochart::hsm {

/// The id of "*", and so of every event that a chart does not name.
inline constexpr EventId any_event = 0;

/// One countdown, shared by a state's transitions with the same `after`.
struct Timer {
  StateId state = none;
  Tick delay = 0;
};

/// What Chart derives from a draft: its names of each kind, numbered by the ids that machines use.
struct Index {
  Names states;
  Names events;
  Names guards;
  Names actions;
  Names activities;
  Names channels;
  Names variables;
  Names labels;  // of delayed sends
  /// By activity.
  std::vector<ChannelId> channel_of;
  Names senses;
  Names numbers;

  // What follows serves the engines. It is not API, and may change in any version.

  /// By event: the longest other event that is a dotted prefix of it, else `any_event`.
  std::vector<EventId> broader_event;
  /// By sequence.
  std::vector<Recogniser> recognisers;
  std::vector<Timer> timers;
  /// Deepest state first, then document order: the order in which timers due together fire.
  std::vector<TimerId> timer_order;
  std::uint32_t configuration_size = 0;
  bool has_eventless = false;
  bool has_when = false;
  bool has_arguments = false;
  /// Where the first delay in seconds stands, if there is one.
  std::optional<Origin> first_seconds;
  /// Whether an action, as opposed to a transition's guard, asks In(state).
  bool actions_ask_states = false;
};

class Chart {
 public:
  /// Puts the states in document order and the transitions in order of source, so ids may differ
  /// from the draft's. Throws InputError, located by origin, if the draft is not a valid chart.
  explicit Chart(Draft draft);

  /// A copy to edit.
  Draft draft() const { return data_->parts; }

  std::span<const State> states() const { return data_->parts.states; }
  std::span<const Transition> transitions() const { return data_->parts.transitions; }
  std::span<const Variable> variables() const { return data_->parts.variables; }
  std::span<const Sequence> sequences() const { return data_->parts.sequences; }
  std::span<const Sense> senses() const { return data_->parts.senses; }
  std::span<const NamedNumber> numbers() const { return data_->parts.numbers; }
  const TickLength& tick() const { return data_->parts.tick; }
  const Index& index() const { return data_->index; }

  /// A chart may leave the length of a tick to its world, and cannot be run until it has one. This
  /// throws InputError if it has a delay in seconds and no tick length.
  void require_tick_length() const;

  const State& state(StateId id) const { return data_->parts.states[id]; }
  const Transition& transition(TransitionId id) const { return data_->parts.transitions[id]; }
  std::span<const Transition> transitions_of(StateId id) const {
    const State& source = state(id);
    return transitions().subspan(source.first_transition,
                                 source.end_transition - source.first_transition);
  }
  /// In document order, history states included.
  std::vector<StateId> children(StateId id) const;

  bool is_leaf(StateId id) const { return state(id).end == id + 1; }
  /// Whether exactly one of the state's children is active while it is.
  bool is_compound(StateId id) const { return state(id).kind == StateKind::normal && !is_leaf(id); }
  /// Whether `inner` is a proper descendant of `outer`. `none` contains every state.
  bool contains(StateId outer, StateId inner) const {
    return outer == none ? inner != none : outer < inner && inner < state(outer).end;
  }
  /// The deepest state that is, or contains, both.
  StateId common_ancestor(StateId a, StateId b) const;

  /// Returns `none` if there is no such state.
  StateId find_state(std::string_view name) const { return index().states.find(name); }
  /// The id under which machines take an event: that of its longest dotted prefix in the chart.
  EventId find_event(std::string_view name) const;
  /// Whether a transition on `descriptor` hears `event`, as one on "door" or "*" hears "door.open".
  bool matches(EventId descriptor, EventId event) const;

  Location locate(Origin origin) const { return {data_->parts.file, origin.line, origin.column}; }

  friend bool operator==(const Chart& a, const Chart& b);

 private:
  struct Data {
    Draft parts;
    Index index;
  };

  std::shared_ptr<const Data> data_;
};

}  // namespace evochart::hsm
