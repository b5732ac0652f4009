// Plays a batch's episodes side by side in vector lanes, with the results that Game would give.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "sim/chase/lanes/cache.hpp"
#include "sim/chase/lanes/chart.hpp"
#include "sim/chase/level.hpp"
#include "sim/world.hpp"

namespace evochart::sim::chase {

/// A batch's episodes as the lanes begin them.
struct LaneEpisodes {
  struct Start {
    const BearingTable* table = nullptr;
    PatchStore* patches = nullptr;  // for a level with no table
    const std::int32_t* links = nullptr;
    std::size_t column = 0;
    std::size_t first_coin = 0;
    Cell bob = 0;
    Cell ann = 0;
    std::int32_t across = 0;  // from Bob to Ann
    std::int32_t down = 0;
    std::uint32_t luck = 0;
    bool warms = false;  // whether to bring its table into the cache first
  };

  std::size_t bytes() const { return starts.size() * sizeof(Start) + coins.size() * sizeof(Cell); }

  std::vector<Start> starts;
  std::vector<Cell> coins;
};

/// What a world's lanes keep from one batch to the next. Threads share it.
class LaneStore {
 public:
  /// The level's links (see lanes/tick.hpp), made on first use.
  const std::int32_t* links_of(const Level& level);

  /// A chart plays several batches in a generation. Each holds its table, so no key is reused.
  BoundedCache<const hsm::Table*, FlatChart> charts{std::size_t{4} << 20};
  /// By their seeds. Unlike other episodes, these are played again and again.
  BoundedCache<std::vector<std::uint64_t>, LaneEpisodes> validation{std::size_t{4} << 20};

 private:
  std::mutex mutex_;
  std::map<const Level*, std::vector<std::int32_t>> links_;
};

/// The part of a batch that the lanes can play: each chart that it takes, on each episode.
class LaneBatch {
 public:
  LaneBatch(const Rules& rules, const Batch& batch, LaneStore& store);

  /// These return whether the lanes will play it. `row` and `column` are its place in the batch.
  bool take_chart(std::size_t row, const Palette& palette);
  bool take_episode(std::size_t column, const Level& level, const Episode& episode);

  /// Plays the whole batch and returns true, if it took every chart and the store has the episodes.
  bool play_from_store(const Results& results) const;
  /// Plays what it took.
  void play(const Results& results);

 private:
  class Pool;

  struct Row {
    std::size_t position = 0;  // among the batch's programs
    FlatStep start;            // the chart's, at hand
    std::shared_ptr<const FlatChart> chart;
  };

  std::vector<std::uint64_t> seeds() const {
    return {batch_.episodes.begin(), batch_.episodes.end()};
  }

  const Rules& rules_;
  const Batch& batch_;
  LaneStore& store_;
  std::vector<Row> rows_;
  LaneEpisodes taken_;
};

}  // namespace evochart::sim::chase
