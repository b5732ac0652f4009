// One frame of a recording as lines of text: the map beside the chart.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/terminal/paint.hpp"
#include "hsm/chart.hpp"
#include "sim/palette.hpp"
#include "sim/recording.hpp"

namespace evochart::app {

struct Extent {
  int columns = 0;
  int rows = 0;
};

/// A recording, with the chart that played it and the senses of its world.
struct Replay {
  const sim::Recording& recording;
  const hsm::Chart& chart;
  std::span<const sim::Sense> senses;
};

/// The part of the map that fits in `room`, around the frame's last entity.
std::vector<std::string> draw_map(const sim::Recording& recording, const sim::Frame& frame,
                                  Extent room, const Paint& paint);

/// The map, with the senses, the chart and the latest events to its right. It has at most
/// `room.rows` lines.
std::vector<std::string> draw_scene(const Replay& replay, std::size_t tick, Extent room,
                                    const Paint& paint);

/// "  12  ann_seen -> Hunt (hunt, upright)", or nothing for a tick on which the chart had no news.
/// It gives the senses that the fired transitions read: "  15  when; ann_steps = 4 -> Pounce".
std::string log_line(const Replay& replay, std::size_t tick);

}  // namespace evochart::app
