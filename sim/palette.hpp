// What a world offers to charts. Variation, validation and the views all work from this alone.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::sim {

/// An event, a guard or an action.
struct Word {
  std::string name;
  std::string help;
};

/// A number that the world reports. Evolution looks for thresholds from `low` to `high`, and a
/// value outside them is no error.
struct Sense {
  std::string name;
  double low = 0;
  double high = 1;
  bool whole = false;
  std::string help;
};

/// A number that a chart gives an activity, which must lie from `low` to `high`.
struct Argument {
  std::string name;
  double low = 0;
  double high = 1;
  /// Its value where a chart gives none.
  double fallback = 0;
  bool whole = false;
  std::string help;
};

struct Activity {
  std::string name;
  std::string colour;  // "#rrggbb"
  std::string help;
  std::vector<Argument> arguments = {};
};

/// Runs one activity at a time: its first, while no active state names another.
struct Channel {
  std::string name;
  std::vector<Activity> activities;
};

/// An episode reports an integer, and people see the mean over episodes divided by `scale`.
struct Metric {
  std::string name;
  std::int32_t scale = 1;
  std::string help;
};

struct Palette {
  std::vector<Word> events;
  std::vector<Word> guards;
  std::vector<Word> actions;
  /// The first is the main channel, which charts leave unnamed.
  std::vector<Channel> channels;
  std::vector<Metric> metrics;
  /// People see scores divided by this.
  std::int32_t score_scale = 1;
  /// The longest timer worth trying. 0 for a world in which charts have no timers.
  hsm::Tick longest_timer = 0;
  /// Whether charts are held to their states: no timers, delayed sends or variables.
  bool states_only = false;
  /// Those of `events` that charts recognise for themselves. They come from the config, so a world
  /// leaves this empty.
  std::vector<hsm::Sequence> sequences;
  /// No sense may have a guard's name.
  std::vector<Sense> senses = {};
  /// How long a tick lasts, if the world knows. It replaces a chart's own tick length.
  double tick_seconds = 0;
};

/// The chart with each activity on the palette's channel for it, and with its sequences, senses and
/// tick length declared, as World::play requires. Throws InputError for a name that the palette
/// lacks, an argument outside its range, seconds with no tick length, or if the chart and the
/// palette give one name to different sequences.
hsm::Chart adopt(const Palette& palette, const hsm::Chart& chart);

}  // namespace evochart::sim
