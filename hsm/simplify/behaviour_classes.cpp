#include "hsm/simplify/behaviour_classes.hpp"

#include <algorithm>

#include "hsm/analysis/work.hpp"
#include "hsm/evaluate.hpp"
#include "hsm/simplify/equivalence.hpp"
#include "hsm/table.hpp"

namespace evochart::hsm {
namespace {

// The step that an event takes while all of the host's guards have one value.
const Table::Node* step_in_table(const Table& table, Table::Row row, EventId event, bool guards) {
  Table::NodeId id = table.cells_of(row)[table.column({Trigger::Kind::event, event})];
  while (const Expression* guard = table.nodes[id].guard) {
    const std::int64_t value = evaluate(*guard, [&](const Expression& leaf) -> std::int64_t {
      if (leaf.kind == Expression::Kind::in_state) return table.configurations[row][leaf.id];
      return guards ? 1 : 0;
    });
    id = value != 0 ? table.nodes[id].if_true : table.nodes[id].if_false;
  }
  return id == Table::ignored ? nullptr : &table.nodes[id];
}

std::vector<std::uint64_t> hash_rows(const Table& table, const std::vector<EventId>& events) {
  std::vector<std::uint64_t> hashes(table.configurations.size());
  std::vector<std::uint32_t> successors;
  for (Table::Row row = 0; row < hashes.size(); ++row) {
    for (const ActivityId activity : std::span(table.activities_of(row), table.channels)) {
      hashes[row] = stirred(hashes[row], activity);
    }
    for (const EventId event : events) {
      for (const bool guards : {false, true}) {
        const Table::Node* step = step_in_table(table, row, event, guards);
        successors.push_back(step != nullptr ? step->next : row);
        hashes[row] = stirred(hashes[row], none);
        if (step == nullptr) continue;
        for (const Effect& effect : table.effects_in(step->plain)) {
          if (effect.kind == Effect::Kind::call) hashes[row] = stirred(hashes[row], effect.id);
        }
      }
    }
  }
  refine_hashes(hashes, successors);
  return hashes;
}

}  // namespace

// A few rounds of Moore's refinement. More would only spare a few failed proofs.
void refine_hashes(std::vector<std::uint64_t>& hashes, std::span<const std::uint32_t> successors) {
  constexpr int rounds = 8;
  const std::size_t width = successors.size() / hashes.size();
  std::vector<std::uint64_t> before;
  for (int round = 0; round < rounds; ++round) {
    before = hashes;
    for (std::size_t row = 0; row < hashes.size(); ++row) {
      for (const std::uint32_t next : successors.subspan(row * width, width)) {
        hashes[row] = stirred(stirred(hashes[row], none), before[next]);
      }
    }
  }
}

std::vector<std::vector<std::uint64_t>> behaviour_classes(const Chart& chart,
                                                          const OutsideEvents& events,
                                                          std::int64_t& budget) {
  if (!is_provable(chart)) return {};
  // Compiling offers a trigger about once for each cell of the table, so its size bounds the work.
  constexpr std::int64_t most_table_bytes = 1 << 20;
  constexpr std::int64_t most_work = 32'000'000;
  constexpr std::int64_t cell_bytes = sizeof(Table::NodeId);
  const std::int64_t cell_work = most_work_to_offer(chart);
  const std::int64_t bytes = std::min(most_table_bytes, most_work / cell_work * cell_bytes);
  const std::optional<Table> table = compile(chart, static_cast<std::size_t>(bytes));
  if (!table) {
    budget -= most_work / 4;
    return {};
  }
  constexpr std::int64_t hashing_work = 20;
  budget -= (std::ssize(table->cells) + std::ssize(table->nodes)) * (cell_work + hashing_work) +
            std::ssize(table->configurations) * std::ssize(chart.states());
  std::vector<EventId> ids;
  for (const std::string& name : events_to_try(chart, chart, events)) {
    ids.push_back(chart.find_event(name));
  }
  const std::vector<std::uint64_t> hashes = hash_rows(*table, ids);
  std::vector<std::vector<std::uint64_t>> classes(chart.states().size());
  for (StateId id = 0; id < classes.size(); ++id) {
    for (Table::Row row = 0; row < hashes.size(); ++row) {
      if (table->configurations[row][id] != 0) classes[id].push_back(hashes[row]);
    }
    std::ranges::sort(classes[id]);
  }
  return classes;
}

}  // namespace evochart::hsm
