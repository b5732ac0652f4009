// One episode as frames of generic things, which any view can draw without knowing the world.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "hsm/model.hpp"
#include "sim/palette.hpp"

namespace evochart::sim {

/// How to draw one kind of cell, entity or line.
struct Look {
  std::string name;
  char glyph = '?';    // in a terminal
  std::string colour;  // "#rrggbb"
};

struct Point {
  int x = 0;
  int y = 0;

  friend bool operator==(Point, Point) = default;
};

/// How far something lies from the middle of its cell: from -0.5 to 0.5 each way.
struct Offset {
  double x = 0;
  double y = 0;

  friend bool operator==(Offset, Offset) = default;
};

struct Entity {
  std::uint32_t look = 0;
  Point at;
  std::string label;  // a few words on its condition, such as "2 hit points"
  Offset offset = {};
  /// The Actor::number() of the agent that this draws, so that a click on it picks his chart.
  std::optional<std::uint32_t> agent = {};
};

struct Line {
  std::uint32_t look = 0;
  Point from;
  Point to;
  Offset from_offset = {};
  Offset to_offset = {};
};

/// The world and the chart at the end of a tick.
struct Frame {
  std::vector<Entity> entities;
  std::vector<Line> lines;
  /// What the world sent to the chart during the tick, in order.
  std::vector<std::string> events;
  std::vector<hsm::TransitionId> fired;
  /// Leaf states.
  std::vector<hsm::StateId> active;
  /// What ran, one for each of the palette's channels.
  std::vector<std::string> activities;
  /// One for each of the palette's senses.
  std::vector<double> senses = {};
  /// For each of `fired`, the senses as they were when it fired. Empty if the palette has none.
  std::vector<std::vector<double>> senses_when_fired = {};
};

/// A fixed chart that plays another role than the one being scored.
struct Rival {
  Palette palette;
  hsm::Chart chart;
};

/// One of several actors of an episode.
struct RecordedAgent {
  /// Empty in a world without roles.
  std::string role;
  /// Empty, unless the world has a name for him.
  std::string name;
  /// Null if he runs the chart that is being scored.
  std::shared_ptr<const Rival> rival;
  /// His chart's part of the frames, from the one that he started in to the one that he stopped
  /// in. The first agent has none here, as Recording::frames hold his.
  std::size_t first_frame = 0;
  std::vector<Frame> frames;
};

struct Recording {
  std::vector<Look> looks;
  int width = 0;
  int height = 0;
  /// Each cell's look, row by row.
  std::vector<std::uint32_t> grid;
  /// The first is the start, before any tick.
  std::vector<Frame> frames;
  /// How it ended, in words.
  std::string outcome;
  /// What World::play gives for the same episode.
  std::int32_t score = 0;
  std::vector<std::int32_t> metrics;
  /// By Actor::number(). Empty if the episode had only one.
  std::vector<RecordedAgent> agents = {};
};

}  // namespace evochart::sim
