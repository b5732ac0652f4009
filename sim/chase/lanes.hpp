// Plays a batch's episodes side by side in vector lanes, with the results that Game would give.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "sim/chase/lanes_chart.hpp"
#include "sim/chase/level.hpp"
#include "sim/world.hpp"

namespace evochart::sim::chase {

/// Each level's links (see lanes_tick.hpp), made on first use. Threads share it.
class LinkStore {
 public:
  const std::int32_t* of(const Level& level);

 private:
  std::mutex mutex_;
  std::map<const Level*, std::vector<std::int32_t>> links_;
};

/// The part of a batch that the lanes can play: each chart that it takes, on each episode.
class LaneBatch {
 public:
  LaneBatch(const Rules& rules, const Batch& batch);

  /// These return whether the lanes will play it. `row` and `column` are its place in the batch.
  bool take_chart(std::size_t row, const Palette& palette);
  bool take_episode(std::size_t column, const Level& level, const Episode& episode);

  void play(LinkStore& links, const Results& results);

 private:
  class Pool;

  struct Row {
    std::size_t position = 0;  // among the batch's programs
    FlatChart chart;
  };
  struct Start {
    const Level* level = nullptr;
    BearingTable table;
    const std::int32_t* links = nullptr;
    std::size_t column = 0;
    std::size_t first_coin = 0;
    Cell bob = 0;
    Cell ann = 0;
    std::uint32_t luck = 0;
    bool warms = false;  // whether to bring its table into the cache first
  };

  const Rules& rules_;
  const Batch& batch_;
  std::vector<Row> rows_;
  std::vector<Start> starts_;
  std::vector<Cell> coins_;
};

}  // namespace evochart::sim::chase
