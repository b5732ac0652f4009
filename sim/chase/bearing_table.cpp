#include "sim/chase/bearing_table.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

namespace evochart::sim::chase {
namespace {

// For each cell and each step from it, a bit for each of up to 64 targets that the step nears. One
// search serves them all, and is quick if they are close, since they then reach a cell together.
std::vector<std::array<std::uint64_t, step_count>> find_nearing_steps(
    const Grid& grid, const std::vector<Cell>& targets) {
  std::vector<std::array<std::uint64_t, step_count>> nearing(grid.size());
  std::vector<std::uint64_t> reached(grid.size());
  std::vector<std::uint64_t> arriving(grid.size());
  std::vector<Cell> next(grid.size() + std::size_t{1});
  std::vector<std::pair<Cell, std::uint64_t>> front;
  front.reserve(grid.size());
  for (const Cell target : targets) front.emplace_back(target, std::uint64_t{1} << front.size());
  while (!front.empty()) {
    for (const auto& [cell, bits] : front) reached[cell] |= bits;
    std::size_t end = 0;
    for (const auto& [cell, bits] : front) {
      for (Step step = 1; step < step_count; ++step) {
        const Cell to = grid.after(cell, step);
        const std::uint64_t fresh = bits & ~reached[to];
        const Step back = (step + 1) % 4 + 1;
        nearing[to][back] |= fresh;
        // Written always and kept only if new, as in Distances.
        next[end] = to;
        end += static_cast<std::size_t>(fresh != 0) & static_cast<std::size_t>(arriving[to] == 0);
        arriving[to] |= fresh;
      }
    }
    front.resize(end);
    for (std::size_t i = 0; i < end; ++i) front[i] = {next[i], std::exchange(arriving[next[i]], 0)};
  }
  return nearing;
}

// Returns whether any of `own` was longer than the way through a neighbour.
bool shorten(std::span<std::uint8_t> own, std::span<const std::uint8_t> neighbours) {
  std::uint8_t changes = 0;
  for (std::size_t cell = 0; cell < own.size(); ++cell) {
    const std::uint8_t best = std::min(own[cell], static_cast<std::uint8_t>(neighbours[cell] + 1));
    changes |= best ^ own[cell];
    own[cell] = best;
  }
  return changes != 0;
}

// A table, with the grid that it refers to.
struct Survey {
  explicit Survey(Grid its_grid) : grid(std::move(its_grid)) {}

  Grid grid;
  std::once_flag made;
  std::optional<BearingTable> table;
};

std::shared_ptr<Survey> find_survey(const Grid& grid, const Rules& rules, bool may_add) {
  using Subject = std::tuple<std::int32_t, std::int32_t, int, std::vector<Tile>>;
  static std::mutex mutex;
  static std::map<Subject, std::weak_ptr<Survey>> surveys;

  const std::lock_guard lock(mutex);
  std::erase_if(surveys, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<Survey>& known =
      surveys[{rules.sight, rules.near_steps, grid.map().width, grid.map().tiles}];
  std::shared_ptr<Survey> survey = known.lock();
  if (!survey && may_add) known = survey = std::make_shared<Survey>(grid);
  return survey;
}

}  // namespace

BearingTable::BearingTable(const Grid& grid, const Rules& rules)
    : grid_(grid), cells_(grid.size()), bytes_(bytes_for(cells_)) {
  std::vector<std::vector<Cell>> blocks(SensePatch::block_count(grid));
  for (Cell cell = 0; cell < cells_; ++cell)
    blocks[SensePatch::block_of(grid, cell)].push_back(cell);
  for (const std::vector<Cell>& targets : blocks) {
    if (targets.empty()) continue;
    add_paths(grid, targets);
    add_senses(grid, rules, targets);
  }
}

[[gnu::noinline]] const std::uint8_t* BearingTable::measure_lengths() const {
  std::call_once(measured_, [&] {
    lengths_.assign(cells_ * cells_, most_sensed_steps);
    const auto row = [&](Cell target) {
      return std::span(lengths_).subspan(target * cells_, cells_);
    };
    for (Cell target = 0; target < cells_; ++target) row(target)[target] = 0;
    // A row takes its neighbours' lengths plus one, in vectors. A few sweeps each way settle all.
    for (bool changed = true; std::exchange(changed, false);) {
      for (std::size_t at = 0; at < 2 * cells_; ++at) {
        const auto target = static_cast<Cell>(at < cells_ ? at : 2 * cells_ - 1 - at);
        for (Step step = 1; step < step_count; ++step) {
          const Cell next = grid_.after(target, step);
          if (next != target && shorten(row(target), row(next))) changed = true;
        }
      }
    }
  });
  known_lengths_.store(lengths_.data(), std::memory_order_release);
  return lengths_.data();
}

void BearingTable::add(Plane plane, Cell cell, Cell target, unsigned bits) {
  const std::size_t at = index(plane, cell, target);
  bytes_[1 + at / 2] |= static_cast<std::uint8_t>(bits << at % 2 * 4);
}

void BearingTable::add_paths(const Grid& grid, const std::vector<Cell>& targets) {
  auto nearing = find_nearing_steps(grid, targets);
  for (Cell cell = 0; cell < cells_; ++cell) {
    auto [none, north, east, south, west] = nearing[cell];
    const unsigned exits = grid.exits(cell);
    for (const Cell target : targets) {
      const auto nearer =
          static_cast<unsigned>(north % 2 * 2 + east % 2 * 4 + south % 2 * 8 + west % 2 * 16);
      add(towards_plane, cell, target, (first_step_of(nearer) - 1) % 4);
      add(away_plane, cell, target, first_step_of(exits & ~nearer));
      for (std::uint64_t* bits : {&north, &east, &south, &west}) *bits /= 2;
    }
  }
}

void BearingTable::add_senses(const Grid& grid, const Rules& rules,
                              const std::vector<Cell>& targets) {
  const SensePatch patch(grid, rules, targets.front(), SensePatch::with_hiding);
  const int reach = rules.reach();
  for (const Cell target : targets) {
    const Point centre = grid.place(target);
    for (int y = std::max(centre.y - reach, 0); y <= centre.y + reach && y < grid.map().height;
         ++y) {
      for (int x = std::max(centre.x - reach, 0); x <= centre.x + reach && x < grid.map().width;
           ++x) {
        const unsigned senses = patch.spot({x, y}, centre).sense();
        if (senses == 0) continue;
        add(towards_plane, grid.cell_at(x, y), target, senses);
        add(hiding_plane, grid.cell_at(x, y), target, patch.hiding({x, y}, centre));
      }
    }
  }
}

std::shared_ptr<const BearingTable> shared_table(const Grid& grid, const Rules& rules) {
  const std::shared_ptr<Survey> survey = find_survey(grid, rules, /*may_add=*/true);
  std::call_once(survey->made, [&] { survey->table.emplace(survey->grid, rules); });
  return {survey, &*survey->table};  // NOLINT(bugprone-unchecked-optional-access)
}

bool is_table_shared(const Grid& grid, const Rules& rules) {
  return find_survey(grid, rules, /*may_add=*/false) != nullptr;
}

}  // namespace evochart::sim::chase
