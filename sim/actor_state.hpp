// The inside of an Actor, which the recorder and live episodes also work on. It is not installed.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "sim/actor.hpp"
#include "sim/binding.hpp"
#include "sim/wrappers/conduct.hpp"

namespace evochart::sim {

class Recorder;

/// A program and its binding to a palette: all that the actors of one chart share.
struct BoundChart {
  BoundChart(const Palette& its_palette, hsm::Program its_program);
  BoundChart(const BoundChart&) = delete;

  /// The first actor of an episode that nobody watches.
  static Actor new_actor(std::shared_ptr<const BoundChart> chart);

  const Palette& palette;
  hsm::Program program;
  Binding binding;
  /// Null for the chart that is being scored.
  std::shared_ptr<const Rival> rival;
  /// The replies to the first event, if the chart is one whose steps only call actions, as an ant's
  /// is. Such a chart takes one look-up an event, and its machine is used only to start.
  std::span<const Actor::Reply> first_replies;

 private:
  std::vector<Actor::Reply> replies_;  // by configuration and event
  std::vector<std::uint32_t> calls_;   // by the table's effect: its action's position
};

/// What the stopped actors of one squad did, in one episode.
struct SquadTotals {
  explicit SquadTotals(const Palette& palette) : clock(palette) {}

  ActivityClock clock;
  Trace trace{0, 0, 0};
  /// Whether Roles::actor_for() has handed the episode's first actor out.
  bool first_is_taken = false;
};

/// It stays in place when its Actor moves. Lists are by position in the palette.
struct Actor::State {
  /// `its_recorder` is null unless the episode is watched.
  State(std::shared_ptr<const BoundChart> its_chart, Recorder* its_recorder);

  void require_start() const;
  /// As require_start(), for the whole episode. Any of a squad may be the first to start.
  void require_any_start() const;
  /// Makes `squad` if there is none yet.
  SquadTotals& totals();
  void read_activities();
  /// Of the channel's activity, by the palette's position.
  double argument(std::size_t position, std::size_t channel) const;
  /// Sends an event between two ticks. Its actions wait in `held_actions`.
  void send_between_ticks(hsm::EventId event);

  std::shared_ptr<const BoundChart> chart;
  hsm::Machine machine;
  Recorder* recorder;
  std::uint32_t number = 0;
  bool running = false;
  /// Whether it has been running at any time since the recorder's last frame.
  bool has_run_in_frame = false;
  /// Null while it is alone and has never stopped.
  std::shared_ptr<SquadTotals> squad;
  std::vector<std::uint8_t> guards;
  std::vector<double> senses;
  std::vector<Extent> extents;
  std::vector<std::uint32_t> activities;
  ActivityClock clock;
  std::vector<std::uint32_t> actions;
  /// All of `actions`, for the actor to point at.
  std::span<const std::uint32_t> listed_actions;
  /// These become the first actions of the next tick.
  std::vector<std::uint32_t> held_actions;
  /// What the actor's count of quiet ticks was last set to. The machine's clock is behind by as
  /// many as it has counted since.
  std::int64_t quiet_ticks = 0;
};

/// Throws std::logic_error, which blames the world, unless `position` is under `count`.
void require_position(std::string_view kind, std::size_t position, std::size_t count);

}  // namespace evochart::sim
