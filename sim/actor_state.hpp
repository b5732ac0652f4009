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

  const Palette& palette;
  hsm::Program program;
  Binding binding;
  /// The replies to the first event, if the chart is one whose steps only call actions, as an ant's
  /// is. Such a chart takes one look-up an event, and its machine is used only to start.
  std::span<const Actor::Reply> first_replies;

 private:
  std::vector<Actor::Reply> replies_;  // by configuration and event
  std::vector<std::uint32_t> calls_;   // by the table's effect: its action's position
};

/// It stays in place when its Actor moves. Lists are by position in the palette.
struct Actor::State {
  /// `its_recorder` is null unless the episode is watched.
  State(std::shared_ptr<const BoundChart> its_chart, Recorder* its_recorder);

  void require_start() const;
  void read_activities();
  /// Of the channel's activity, by the palette's position.
  double argument(std::size_t position, std::size_t channel) const;
  /// Sends an event between two ticks. Its actions wait in `held_actions`.
  void send_between_ticks(hsm::EventId event);

  std::shared_ptr<const BoundChart> chart;
  hsm::Machine machine;
  Recorder* recorder;
  bool shown = false;  // whether the recorder's frames show this actor's chart
  bool started = false;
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
