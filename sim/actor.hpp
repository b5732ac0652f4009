// One agent that a chart drives. It is how every world runs a chart: the world sets guards and
// senses and sends events, then reads back the activities and actions.
//
//   actor.start();
//   while (playing) {
//     actor.set_guard(loaded, bag == capacity);
//     actor.set_sense(depth, shaft.depth);
//     actor.advance();
//     if (rumbles) actor.send(rumble);
//     work(actor.activity());
//   }
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "hsm/program.hpp"
#include "sim/palette.hpp"
#include "sim/recording.hpp"
#include "sim/trace.hpp"

namespace evochart::sim {

struct Results;

/// Events, guards, senses, actions, channels and activities are positions in the palette. Misuse,
/// such as a position past the end, throws std::logic_error.
class Actor {
 public:
  /// An actor that nobody watches, for a world that overrides World::play(). The palette must
  /// outlive it, and the chart must have been through adopt().
  Actor(const Palette& palette, const hsm::Program& program);
  Actor(Actor&&) = default;
  Actor& operator=(Actor&& other) noexcept;
  ~Actor();

  /// Another actor for this episode, which runs the same chart with states, timers, guards and
  /// senses of its own. It has not started. Together they are a *squad*. It may be dropped at any
  /// time, and must not be used after the episode.
  Actor spawn() const;
  /// Ends its part, as when its agent dies, unless it is started again. So does dropping it.
  void stop();
  /// For Entity::agent. In a watched episode the first is 0, and the rest count on as they are
  /// made.
  std::uint32_t number() const;

  /// Every guard is false when an episode begins, and keeps the value that it was last given.
  void set_guard(std::size_t guard, bool holds) {
    if (guard >= guards_.size()) refuse_guard(guard);
    guards_[guard] = holds ? 1 : 0;
    met_.note_guard(guard, holds);
  }
  /// Likewise, every sense is 0 at first. The value must be finite.
  void set_sense(std::size_t sense, double value) {
    if (sense >= senses_.size() || !std::isfinite(value)) refuse_sense(sense, value);
    senses_[sense] = value;
    extents_[sense] = {std::min(extents_[sense].low, value), std::max(extents_[sense].high, value)};
  }
  /// Enters the chart's defaults. Only spawn() and the calls that set something may come before it.
  void start();
  /// Begins a tick: forgets the actions so far, fires the timers that are due, and then a `when`
  /// rule that holds. So set the guards and senses first.
  void advance() {
    ++ticks_;
    actions_ = &no_actions;
    if (--quiet_ticks_ < 0) [[unlikely]] {
      advance_machine();
    }
  }
  void send(std::size_t event) {
    met_.note_event(event);
    if (event < reply_count_ && actions_ == &no_actions) [[likely]] {
      actions_ = &replies_[event].actions;
      replies_ = replies_[event].next;
    } else {
      check_and_send(event);
    }
  }

  std::uint32_t activity(std::size_t channel = 0) const {
    if (channel >= activities_.size()) refuse_channel(channel);
    return activities_[channel];
  }
  /// The value of an argument of the channel's activity, by its position in the palette's list for
  /// that activity. It is the palette's `fallback` where the chart gives none.
  double argument(std::size_t argument, std::size_t channel = 0) const;
  /// What the chart has called since the tick began, in order. The span lasts until this actor's
  /// next start(), advance() or send().
  std::span<const std::uint32_t> actions() const { return *actions_; }

  /// For a world that overrides World::play(): tells the search how many ticks the episode at `at`
  /// took, what the chart met in it, and how long each activity ran. It counts this actor's whole
  /// life, and those of its squad's stopped actors.
  void report(const Results& results, std::size_t at) const;

  /// Whether this episode is for a replay. If not, the next two do nothing. All the actors of an
  /// episode draw on one replay.
  bool watched() const { return watched_; }
  /// The looks of all that is drawn, and each cell's look, row by row.
  void set_scenery(std::vector<Look> looks, int width, int height, std::vector<std::uint32_t> grid);
  /// Adds a frame. Call it after start(), and at the end of each tick.
  void draw(std::vector<Entity> entities, std::vector<Line> lines = {});

  struct State;  // not API

 private:
  friend class EpisodeWorld;
  friend class Recorder;
  friend class Roles;
  friend struct BoundChart;

  using Positions = std::span<const std::uint32_t>;

  // All that one event does in one configuration, for a chart whose steps only call actions.
  struct Reply {
    Positions actions;
    const Reply* next = nullptr;  // the replies of the configuration that it leads to
  };

  // The events and guards that a trace tells of.
  struct Met {
    void note_guard(std::size_t guard, bool holds) {
      holding = holds ? holding | Trace::bit_of(guard) : holding & ~Trace::bit_of(guard);
      guards |= holding;
    }
    void note_event(std::size_t event) {
      const std::uint64_t hash =
          (holding * 0x10001 + last_event * 0x101 + event + 1) * 0x9e3779b97f4a7c15 >> 56;
      situations[hash / 64] |= Trace::bit_of(hash);
      events |= Trace::bit_of(event);
      last_event = event;
    }

    std::uint64_t events = 0;
    std::uint64_t guards = 0;
    // By a hash of an event, the one before it and the guards that held.
    std::array<std::uint64_t, 4> situations{};
    std::uint64_t holding = 0;
    std::uint64_t last_event = 0;
  };

  // The least and the most that a sense has been.
  struct Extent {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
  };

  static constexpr Positions no_actions{};

  // Makes the state ready for a new episode.
  explicit Actor(std::shared_ptr<State> state);

  Trace own_trace() const;
  // With those of its squad's stopped actors.
  Trace trace() const;
  template <typename Step>
  void run(Step step);
  void gather_actions();
  void read_machine();
  void advance_machine();
  void catch_up();
  void check_and_send(std::size_t event);
  void run_event(std::size_t event);
  [[noreturn]] void refuse_guard(std::size_t guard) const;
  [[noreturn]] void refuse_sense(std::size_t sense, double value) const;
  [[noreturn]] void refuse_channel(std::size_t channel) const;

  std::shared_ptr<State> state_;
  // What most ticks need, so that they touch neither the state nor its machine.
  std::span<std::uint8_t> guards_;
  std::span<double> senses_;
  Positions activities_;  // empty before the start
  const Positions* actions_ = &no_actions;
  std::int64_t quiet_ticks_ = 0;    // how many more may pass before anything is due
  const Reply* replies_ = nullptr;  // by event
  std::size_t reply_count_ = 0;     // 0 if events go to the machine
  std::span<Extent> extents_;
  Met met_;
  std::uint32_t ticks_ = 0;
  bool watched_ = false;
};

}  // namespace evochart::sim
