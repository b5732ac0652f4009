// How one side's champions of a duel do against all of the other's, on the same test episodes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "evolve/duel/plan.hpp"

namespace evochart::evolve {

struct CrossPlay {
  struct Row {
    /// A turn's, or "hand-designed".
    std::string name;
    hsm::Chart chart;
    /// By rival.
    std::vector<Assessment> tests = {};
  };

  sim::Palette palette;
  /// The other side's scripts, then its champions, and last its best reply to the last row.
  std::vector<std::string> rivals;
  /// The world's hand-designed chart if it has one, and then the champions.
  std::vector<Row> rows;
  /// What the last champion scores against the first script, less what it does against that reply.
  double loss = 0;
  std::optional<Interval> loss_ci95;
};

/// Is given each cell's world and chart, while that world is at hand.
using OnMatch = std::function<void(const Setup& setup, const hsm::Chart& chart, std::size_t row,
                                   std::size_t rival)>;

/// The plan has all its champions. Throws Interrupted, and whatever the world does.
CrossPlay cross_play(const DuelPlan& plan, std::size_t side, std::uint32_t episodes, Worlds worlds,
                     const Resources& resources, const OnMatch& on_match);

}  // namespace evochart::evolve
