// The compiled engine: every step that a chart can take, worked out once.
//
// Not API: it is installed only because API headers include it, and may change in any version.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "hsm/chart.hpp"
#include "hsm/step.hpp"

namespace evochart::hsm {

/// Maps (configuration, trigger, guard values) to the next configuration and its effects. Guards
/// are asked one at a time, in the reference engine's order, down a tree of nodes.
/// It points into its chart, which must outlive it.
struct Table {
  using Row = std::uint32_t;
  using NodeId = std::uint32_t;

  /// The node of a trigger that fires nothing.
  static constexpr NodeId ignored = 0;
  /// The row of a machine that has not started: nothing is active, and all is ignored.
  static constexpr Row unstarted = 0;

  struct Range {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
  };

  /// A question if it has a guard, else a step.
  struct Node {
    const Expression* guard = nullptr;
    NodeId if_true = ignored;
    NodeId if_false = ignored;
    Row next = unstarted;
    Range marked;  // the effects, with marks
    Range plain;   // the same without
  };

  /// A row's columns are: eventless, each event, each timer, and `when` if the chart has any.
  std::uint32_t column(Trigger trigger) const {
    if (trigger.kind == Trigger::Kind::eventless) return 0;
    if (trigger.kind == Trigger::Kind::when) return columns - 1;
    return trigger.id + (trigger.kind == Trigger::Kind::event ? 1 : first_timer_column);
  }
  const NodeId* cells_of(Row row) const { return cells.data() + std::size_t{row} * columns; }
  const ActivityId* activities_of(Row row) const {
    return activities.data() + std::size_t{row} * channels;
  }
  std::span<const Effect> effects_in(Range range) const {
    return {effects.data() + range.first, range.size};
  }

  std::uint32_t columns = 0;
  std::uint32_t first_timer_column = 0;
  std::uint32_t channels = 0;
  NodeId start = ignored;
  std::vector<NodeId> cells;
  std::vector<Node> nodes;
  std::vector<Effect> effects;
  std::vector<Configuration> configurations;  // by row
  std::vector<ActivityId> activities;         // by row and channel
};

inline constexpr std::size_t default_table_bytes = std::size_t{4} << 20;

/// Explores the reachable configurations. Returns nothing if the table would pass `max_bytes`.
std::optional<Table> compile(const Chart& chart, std::size_t max_bytes = default_table_bytes);

}  // namespace evochart::hsm
