// One running instance of a chart: its active states, timers, variables and queues.
// It runs events to completion the same way on either engine.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "hsm/evaluate.hpp"
#include "hsm/program.hpp"
#include "hsm/snapshot.hpp"
#include "hsm/walker.hpp"

namespace evochart::hsm {

/// Answers a chart's guards and carries out its actions, by their ids in the chart's index.
template <typename T>
concept Host = requires(T& host, std::uint32_t id) {
  { host.guard(id) } -> std::convertible_to<bool>;
  host.action(id);
};

/// A host that also answers senses, as that of a chart with any must.
template <typename T>
concept SensingHost = requires(T& host, std::uint32_t id) {
  { host.sense(id) } -> std::convertible_to<double>;
};

/// A host that is also told of each state exited, transition fired and state entered.
template <typename T>
concept Observer = requires(T& host, std::uint32_t id) {
  host.exited(id);
  host.fired(id);
  host.entered(id);
};

/// A machine that takes this many steps on one event or timer is in a loop.
inline constexpr std::uint32_t max_steps = 100'000;
/// So is one with more delayed sends than this waiting.
inline constexpr std::uint32_t max_waiting_sends = 1'000;

/// If a host's action throws, a sense is not finite (an InputError), or the chart loops (a
/// LoopError), the rest of that step's actions and the waiting events are dropped, and the machine
/// stays in the states it was going to.
class Machine {
 public:
  /// Travels with an event, so that a host can find the event's payload. 0 is for none.
  using Tag = std::uint32_t;

  explicit Machine(Program program);

  /// Enters the chart's defaults at tick 0, forgetting all that went before.
  template <Host H>
  void start(H& host);

  /// Handles an event and all that it sets off. Called from inside an action, it only queues it.
  template <Host H>
  void send(H& host, EventId event, Tag tag = 0) {
    if (busy_) {
      external_.push_back({event, tag});
    } else if (!skips_ignored_) {
      complete(host, {Trigger::Kind::event, event}, tag);
    } else if (const Table::NodeId node = cells_[1 + event]; node != Table::ignored) {
      // What complete() comes to for a table with no eventless transitions or sequences.
      const Turn turn(*this);
      tag_ = tag;
      follow(host, node);
      if (!internal_.empty() || !external_.empty()) settle(host);
    }
  }

  /// Lets time pass, firing each timer and delayed send at its own tick. Each tick ends with an
  /// offer to the `when` rules.
  template <Host H>
  void advance(H& host, Tick ticks = 1) {
    if (busy_) refuse_reentry();
    const Tick until = ticks < never - now_ ? now_ + ticks : never - 1;
    while (next_due_ <= until) {
      if (const std::optional<Trigger> due = take_due()) complete(host, *due, 0);
    }
    now_ = until;
  }

  /// Lets `seconds` pass: runs the ticks that are due, and keeps what is left over for the next
  /// call. Throws InputError if the chart has no tick length, or `seconds` is not from 0 up.
  template <Host H>
  void update(H& host, double seconds) {
    advance(host, take_ticks(seconds));
  }

  /// For use inside an action: queues an event ahead of those from outside, as `raise` does.
  void raise(EventId event) { internal_.push_back(event); }

  const Chart& chart() const { return program_.chart(); }
  Tick now() const { return now_; }
  /// No timer, delayed send or `when` rule fires before this tick. Not API.
  Tick next_due() const { return next_due_; }
  /// True only if sending the event now would do nothing at all. Not API.
  bool surely_ignores(EventId event) const {
    return skips_ignored_ && cells_[1 + event] == Table::ignored;
  }
  /// Does what advance() does for one tick, and returns true, if all that comes of that is an offer
  /// which no `when` rule takes. Else it changes nothing, but may have asked guards. Not API.
  template <Host H>
  bool passes_idly(H& host) {
    const Tick then = now_ + 1;
    if (next_offer_ != then || !skips_ignored_ || !delayed_.empty() ||
        std::ranges::count(timers_, then) > 0 ||
        decide(host, cells_[table_->column({Trigger::Kind::when})]) != Table::ignored) {
      return false;
    }
    now_ = then;
    next_due_ = next_offer_ = then + 1;
    return true;
  }
  /// The tag of the event being handled.
  Tag tag() const { return tag_; }
  /// Whether an event is being handled: true inside guards and actions.
  bool busy() const { return busy_; }
  /// Not API.
  const Configuration& configuration() const {
    return walker_ ? walker_->configuration() : table_->configurations[row_];
  }
  /// Inside an action, this and the queries below tell of the states that the step ends in.
  bool is_active(StateId state) const { return configuration()[state] != 0; }
  /// In document order.
  std::vector<StateId> active_leaves() const;
  bool finished() const { return is_finished(chart(), configuration()); }
  /// The activity that runs on a channel, or `none`.
  ActivityId activity(ChannelId channel) const { return activities_[channel]; }
  /// Those that the channel's activity is run with.
  std::span<const Argument> arguments(ChannelId channel) const;
  std::int64_t variable(VariableId id) const { return variables_[id]; }

  /// These two are for use between events. Restoring runs no action, and takes a snapshot from
  /// either engine. If it does not suit the chart, it throws InputError and changes nothing.
  Snapshot save() const;
  void restore(const Snapshot& snapshot);

 private:
  struct Waiting {
    EventId event = none;
    Tag tag = 0;
  };
  struct Delayed {
    Tick due = 0;
    EventId event = none;
    std::uint32_t label = none;
  };
  // Marks the machine busy, and leaves it ready for the next event however the scope ends.
  class Turn {
   public:
    explicit Turn(Machine& machine);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

   private:
    Machine& machine_;
  };

  static constexpr Tick never = std::numeric_limits<Tick>::max();
  // The last steps before `max_steps`, whose transitions' sources name the loop.
  static constexpr std::uint32_t watched_steps = 1'000;

  template <Host H>
  void complete(H& host, Trigger trigger, Tag tag);
  template <Host H>
  void settle(H& host);
  template <Host H>
  void handle(H& host, Trigger trigger);
  template <Host H>
  bool step(H& host, Trigger trigger);
  template <Host H>
  bool walk(H& host, Trigger trigger);
  template <Host H>
  Table::NodeId decide(H& host, Table::NodeId id);
  template <Host H>
  bool follow(H& host, Table::NodeId id);
  template <Host H>
  void take(H& host, const Table::Node& node);
  template <Host H>
  void carry_out(H& host, std::span<const Effect> effects);
  template <Host H>
  void carry_out_rarer(H& host, std::span<const Effect> rest);
  template <Host H>
  void run(H& host, const Action& action, std::span<const Effect> rest);
  template <Host H>
  std::int64_t value(H& host, const Expression& expression, std::span<const Effect> rest = {});

  void reset();
  void start_offers();
  Tick take_ticks(double seconds);
  void use_walker();
  void place_in(const Configuration& configuration);
  void follow_sequences(EventId event);
  void move_to(Table::Row row) {
    row_ = row;
    cells_ = table_->cells_of(row);
    activities_ = table_->activities_of(row);
  }
  std::span<const Effect> after_walk(std::span<const Effect> effects);
  void start_timer(TimerId timer) {
    timers_[timer] = now_ + chart().index().timers[timer].delay;
    if (timers_[timer] < next_due_) next_due_ = timers_[timer];
  }
  void schedule(const Action& send);
  void cancel(std::uint32_t label);
  std::optional<Trigger> take_due();
  bool is_active_before(StateId state, std::span<const Effect> rest) const;
  bool near_limit() const { return steps_ > max_steps - watched_steps; }
  void watch_loop(std::span<const Effect> effects);
  [[noreturn]] static void refuse_reentry();
  [[noreturn]] void refuse_sense(SenseId id, std::optional<double> reading) const;

  Program program_;
  // The table engine's place, unused where there is a walker.
  const Table* table_ = nullptr;
  const Table::NodeId* cells_ = nullptr;
  const ActivityId* activities_ = nullptr;
  Table::Row row_ = Table::unstarted;
  bool skips_ignored_ = false;  // whether an event that fires nothing can have no other effect
  // The reference engine's place.
  std::unique_ptr<Walker> walker_;
  std::vector<ActivityId> walked_activities_;

  Tick now_ = 0;
  Tick next_due_ = never;     // nothing is due before this; something may have been stopped since
  Tick next_offer_ = never;   // to the `when` rules
  double spare_seconds_ = 0;  // what update() has left over
  std::vector<Tick> timers_;  // when each is due, or `never`
  std::vector<Delayed> delayed_;  // in the order they were sent
  std::vector<std::int64_t> variables_;
  std::vector<Recogniser::Progress> progress_;

  // What follows is empty between events.
  bool busy_ = false;
  Tag tag_ = 0;
  std::uint32_t steps_ = 0;
  std::vector<EventId> internal_;
  std::vector<Waiting> external_;
  std::vector<TransitionId> looping_;
};

inline Machine::Turn::Turn(Machine& machine) : machine_(machine) {
  if (machine.busy_) refuse_reentry();
  machine.busy_ = true;
}

inline Machine::Turn::~Turn() {
  machine_.busy_ = false;
  machine_.tag_ = 0;
  machine_.steps_ = 0;
  machine_.internal_.clear();
  machine_.external_.clear();
  machine_.looping_.clear();
}

template <Host H>
void Machine::start(H& host) {
  const Turn turn(*this);
  reset();
  start_offers();
  for (VariableId id = 0; id < variables_.size(); ++id) {
    if (const auto& initial = chart().variables()[id].initial) {
      variables_[id] = value(host, *initial);
    }
  }
  if (walker_) {
    carry_out(host, after_walk(walker_->start()));
  } else {
    take(host, table_->nodes[table_->start]);
  }
  settle(host);
}

template <Host H>
void Machine::complete(H& host, Trigger trigger, Tag tag) {
  const Turn turn(*this);
  tag_ = tag;
  handle(host, trigger);
  if (chart().index().has_eventless || !internal_.empty() || !external_.empty()) settle(host);
}

// Eventless transitions come first, then raised events, and only then events from outside.
template <Host H>
void Machine::settle(H& host) {
  std::size_t next_internal = 0;
  std::size_t next_external = 0;
  while (true) {
    if (chart().index().has_eventless && step(host, {})) continue;
    if (next_internal < internal_.size()) {
      handle(host, {Trigger::Kind::event, internal_[next_internal++]});
    } else if (next_external < external_.size()) {
      const Waiting waiting = external_[next_external++];
      tag_ = waiting.tag;
      handle(host, {Trigger::Kind::event, waiting.event});
    } else {
      return;
    }
  }
}

template <Host H>
void Machine::handle(H& host, Trigger trigger) {
  step(host, trigger);
  if (!progress_.empty() && trigger.kind == Trigger::Kind::event) follow_sequences(trigger.id);
}

template <Host H>
inline bool Machine::step(H& host, Trigger trigger) {
  return walker_ ? walk(host, trigger) : follow(host, cells_[table_->column(trigger)]);
}

template <Host H>
bool Machine::walk(H& host, Trigger trigger) {
  const auto holds = [this, &host](const Expression& guard) { return value(host, guard) != 0; };
  if (!walker_->select(trigger, holds)) return false;
  carry_out(host, after_walk(walker_->take()));
  return true;
}

template <Host H>
inline Table::NodeId Machine::decide(H& host, Table::NodeId id) {
  while (const Expression* guard = table_->nodes[id].guard) {
    const bool holds = guard->kind == Expression::Kind::guard
                           ? static_cast<bool>(host.guard(guard->id))
                           : value(host, *guard) != 0;
    // Arithmetic, since a guard's value is as a rule too random for a branch.
    const Table::Node& node = table_->nodes[id];
    id = node.if_false + (node.if_true - node.if_false) * static_cast<Table::NodeId>(holds);
  }
  return id;
}

template <Host H>
inline bool Machine::follow(H& host, Table::NodeId id) {
  id = decide(host, id);
  if (id == Table::ignored) return false;
  take(host, table_->nodes[id]);
  return true;
}

template <Host H>
inline void Machine::take(H& host, const Table::Node& node) {
  move_to(node.next);
  carry_out(host, table_->effects_in(Observer<H> || near_limit() ? node.marked : node.plain));
}

template <Host H>
inline void Machine::carry_out(H& host, std::span<const Effect> effects) {
  if (near_limit()) [[unlikely]] {
    watch_loop(effects);
  }
  ++steps_;
  for (; !effects.empty(); effects = effects.subspan(1)) {
    const Effect& effect = effects.front();
    if (effect.kind == Effect::Kind::call) {
      host.action(effect.id);
    } else if (effect.kind == Effect::Kind::start_timer) {
      start_timer(effect.id);
    } else if (effect.kind == Effect::Kind::stop_timer) {
      timers_[effect.id] = never;
    } else {
      carry_out_rarer(host, effects);
    }
  }
}

// The first of `rest`. It stands apart so that the common effects are small enough to inline.
template <Host H>
[[gnu::noinline]] void Machine::carry_out_rarer(H& host, std::span<const Effect> rest) {
  const auto& [kind, id, action] = rest.front();
  if (kind == Effect::Kind::run) {
    run(host, *action, rest);
  } else if (kind == Effect::Kind::raise) {
    raise(id);
  } else if constexpr (Observer<H>) {
    if (kind == Effect::Kind::exited) host.exited(id);
    if (kind == Effect::Kind::fired) host.fired(id);
    if (kind == Effect::Kind::entered) host.entered(id);
  }
}

template <Host H>
void Machine::run(H& host, const Action& action, std::span<const Effect> rest) {
  switch (action.kind) {
    case Action::Kind::call:
      host.action(action.id);
      break;
    case Action::Kind::raise:
      raise(action.id);
      break;
    case Action::Kind::send:
      schedule(action);
      break;
    case Action::Kind::cancel:
      cancel(action.label);
      break;
    case Action::Kind::assign:
      variables_[action.id] = value(host, *action.value, rest);
      break;
    case Action::Kind::branch: {
      const bool holds = value(host, *action.value, rest) != 0;
      for (const Action& inner : holds ? action.then_actions : action.else_actions) {
        run(host, inner, rest);
      }
      break;
    }
    case Action::Kind::log:
      break;
  }
}

// `rest` is what remains of the step under way, if any. Inlined into a flattened caller, the
// recursions of evaluate() would take minutes to compile.
template <Host H>
[[gnu::noinline]] std::int64_t Machine::value(H& host, const Expression& expression,
                                              std::span<const Effect> rest) {
  const auto look_up = [&](const Expression& leaf) -> std::int64_t {
    if (leaf.kind == Expression::Kind::guard) return host.guard(leaf.id) ? 1 : 0;
    if (leaf.kind == Expression::Kind::variable) return variables_[leaf.id];
    return is_active_before(leaf.id, rest) ? 1 : 0;
  };
  return evaluate(expression, look_up, [&](const Expression& sense) -> double {
    if constexpr (SensingHost<H>) {
      const auto reading = static_cast<double>(host.sense(sense.id));
      if (!std::isfinite(reading)) refuse_sense(sense.id, reading);
      return reading;
    } else {
      refuse_sense(sense.id, std::nullopt);
    }
  });
}

}  // namespace evochart::hsm
