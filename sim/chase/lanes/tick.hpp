// The rules of game.hpp a second time, as one tick of many episodes side by side. They cover only a
// lone Bob who hears everything, against the scripted Ann.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/chase/bearing_table.hpp"
#include "sim/chase/conduct.hpp"
#include "sim/chase/lanes/chart.hpp"
#include "sim/chase/patches.hpp"

namespace evochart::sim::chase {

/// Several vectors' worth, so that their look-ups overlap.
inline constexpr std::size_t lane_count = 64;
/// A bit for each lane.
using LaneSet = std::uint64_t;

/// A cell's links are one word: how far off the cells to the north and south are numbered (0 for a
/// wall), whether east and west are open, and its first four exits as Grid::random_exit has them.
inline constexpr int link_bits = 11;
inline constexpr int south_shift = link_bits;
inline constexpr int east_shift = 2 * link_bits;
inline constexpr int west_shift = east_shift + 1;
inline constexpr int exits_shift = west_shift + 1;

/// What the lanes need besides, if any chart of theirs is sensing. Each holds its chart's
/// thresholds and sums in the first slots, and never asks about the facts of the others.
struct LaneFacts {
  template <typename Value>
  using ByLane = std::array<Value, lane_count>;

  struct alignas(64) Thresholds {
    ByLane<std::int32_t> mask{};
    ByLane<std::int32_t> above{};
  };
  struct alignas(64) Sums {
    std::array<ByLane<std::int32_t>, 2> masks{};
    std::array<ByLane<double>, 2> weights{};
    ByLane<double> below{};
  };

  /// All that a chart did in one tick, and what that depended on. Charts with `when` rules have
  /// something to decide on every tick, and often decide as they did a tick or two before.
  struct alignas(64) Reactions {
    ByLane<std::int32_t> situation{};  // a stance with the triggers in its low bits; -1 for none
    ByLane<std::int32_t> heard{};      // the bits of that which mattered
    ByLane<std::int32_t> facts{};
    ByLane<std::int32_t> asked{};   // likewise
    ByLane<std::int32_t> stance{};  // these three are as in FlatStep
    std::array<ByLane<std::int32_t>, timer_words> kept{};
    std::array<ByLane<std::int32_t>, timer_words> started{};
  };

  /// Each lane's latest, and which of them is the oldest.
  std::array<Reactions, 3> reactions;
  ByLane<std::uint8_t> oldest{};
  /// As many as any of the charts has.
  std::vector<Thresholds> thresholds;
  std::vector<Sums> sums;
  /// How many of `sums` are its own chart's.
  ByLane<std::uint8_t> sum_counts{};
  /// Whether any reads Sense::ann_steps, and Sense::noise_steps.
  std::array<bool, 2> measures{};
  ByLane<const std::uint8_t*> lengths{};           // of their tables
  ByLane<std::array<PathLength, 2>> last_paths{};  // for patches
};

/// Where a Scene or a part of one has a member of the same name, it means the same.
struct LaneState {
  enum Field : std::uint8_t {
    tick,
    outcome,
    ann,
    coin,
    coins_taken,
    shots_fired,
    ready_at,
    reloaded_at,
    bob,
    hits,
    heading,
    stepped_at,
    arrived,  // as a trigger
    senses,
    last_seen,
    last_noise,
    ticks_seen,
    distance,
    seen_at,
    heard_at,
    last_seen_steps,  // these two are as last measured
    last_noise_steps,
    last_seen_entry,  // and these are where a table has them
    last_noise_entry,
    sensed_ann,  // the pair that patches were last asked about, and their answer
    sensed_bob,
    sensed,
    luck,    // as it is mixed for this tick's dice
    cells,   // of the level
    across,  // from Bob to Ann
    down,
    stance,
    low_timers,
    high_timers,
    senses_read,  // by the chart, as in Conditions
    // The rest pass from one stage of a tick to the next.
    roll,
    triggers,
    facts,
    fights,  // these four are masks
    shoots,
    wanders,
    approaches,  // whether the step that is looked up is towards its target
    arrives_at,  // the cell that Bob seeks, or `no_cell`
    asker,       // the two cells of a look-up in patches
    target,
    entry_number,  // of a look-up in a table
    byte_number,
    entry,
    mover_links,   // of whoever is about to step
    first_senses,  // these three are for LaneFacts
    second_senses,
    sum_facts,
    // The rest are as in Conduct, and count only if `counts_conduct`.
    doing,  // the bits of a stance that hold the activities
    switches,
    crouch_ticks,
    still_ticks,
    longest_stop,
    stop,
    move_ticks,  // the first of one for each Move
    field_count = move_ticks + move_count,
  };

  alignas(64) std::array<std::array<std::int32_t, lane_count>, field_count> fields{};
  std::array<const std::uint8_t*, lane_count> tables{};  // their entries
  std::array<const std::int32_t*, lane_count> links{};
  std::array<const FlatChart*, lane_count> charts{};
  /// Null if each lane has a table. Otherwise all play on the one level that this is turned to.
  BearingCache* patches = nullptr;
  /// Null unless a chart is sensing.
  LaneFacts* sensing = nullptr;
  /// The lanes in play are the first so many.
  std::size_t live = 0;
  bool counts_conduct = false;

  LaneSet in_play() const { return live == lane_count ? ~LaneSet{0} : (LaneSet{1} << live) - 1; }
};

/// One of some fields that stand together. Of two, the first is for Ann and the second for the
/// noise.
constexpr LaneState::Field field_for(LaneState::Field first, std::size_t place) {
  return static_cast<LaneState::Field>(first + place);
}

/// Ticks until an episode ends or Ann takes a coin, and returns the lanes where that happened.
/// At least one lane is live.
LaneSet tick_lanes(const Rules& rules, LaneState& state);

}  // namespace evochart::sim::chase
