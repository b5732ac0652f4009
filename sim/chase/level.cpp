#include "sim/chase/level.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

namespace evochart::sim::chase {
namespace {

constexpr int start_draws = 64;

}  // namespace

Level::Level(Map map, const Rules& rules, Allowance& allowance)
    : grid_(std::move(map)), rules_(rules), allowance_(allowance) {
  Starts whole{cells_for(Tile::bob), cells_for(Tile::ann), cells_for(Tile::coin)};
  Distances distances(grid_);
  if (grid_.size() > most_small_map_cells && rules.spread_steps > 0) {
    add_neighbourhoods(whole, distances);
  } else {
    add_starts(std::move(whole), distances, Distances::unreached);
  }
  if (grid_.size() > most_small_map_cells) return;
  const auto bytes = static_cast<std::int64_t>(BearingTable::bytes_for(grid_.size()));
  has_table_ = (allowance.table_bytes -= bytes) >= 0;
  if (has_table_) return;
  allowance.table_bytes += bytes;
  has_table_ = allowance.borrows_tables && is_table_shared(grid_, rules_);
}

PatchStore& Level::patches() const {
  std::call_once(store_made_, [&] { store_.emplace(grid_, allowance_.patch_bytes); });
  return *store_;  // NOLINT(bugprone-unchecked-optional-access)
}

const BearingTable* Level::table() const {
  if (!has_table_) return nullptr;
  std::call_once(surveyed_, [&] { table_ = shared_table(grid_, rules_); });
  return table_.get();
}

// The cells with a mark, or all cells if the map has none of that kind.
std::vector<Cell> Level::cells_for(Tile mark) const {
  const Map& map = grid_.map();
  std::vector<Cell> cells;
  for (Cell cell = 0; cell < grid_.size(); ++cell) {
    const Point place = grid_.place(cell);
    if (map.tiles[map.index(place.x, place.y)] == mark) cells.push_back(cell);
  }
  if (cells.empty()) {
    cells.resize(grid_.size());
    std::iota(cells.begin(), cells.end(), Cell{0});
  }
  return cells;
}

// Fixed neighbourhoods keep episodes chases, and bring them back to the same targets' patches.
void Level::add_neighbourhoods(const Starts& whole, Distances& distances) {
  const auto is_marked = [&](const std::vector<Cell>& cells) {
    return cells.size() < grid_.size();
  };
  const std::vector<Cell>& centres =
      is_marked(whole.bob) ? whole.bob : (is_marked(whole.ann) ? whole.ann : whole.coins);
  const std::size_t count =
      std::min(centres.size(), static_cast<std::size_t>(rules_.neighbourhoods));
  Random random(grid_.size(), Purpose::map);
  for (std::size_t band = 0; band < count; ++band) {
    const std::size_t first = band * centres.size() / count;
    const std::size_t end = (band + 1) * centres.size() / count;
    distances.from(centres[first + random.below(end - first)],
                   std::max(rules_.spread_steps / 2, 1));
    // Marks outrank the spread: with too few of a kind here, all of that kind serve.
    const auto here = [&](const std::vector<Cell>& allowed, std::size_t least) {
      std::vector<Cell> cells;
      std::ranges::copy_if(distances.reached(), std::back_inserter(cells),
                           [&](Cell cell) { return std::ranges::binary_search(allowed, cell); });
      return cells.size() < least ? allowed : cells;
    };
    add_starts({here(whole.bob, 1), here(whole.ann, 1), here(whole.coins, 2)}, distances,
               rules_.start_steps);
  }
}

void Level::add_starts(Starts starts, Distances& distances, std::int32_t search_limit) {
  const bool from_bob = starts.bob.size() <= starts.ann.size();
  std::int32_t farthest = 0;
  for (const Cell one : from_bob ? starts.bob : starts.ann) {
    const std::vector<std::int32_t>& steps = distances.from(one, search_limit);
    for (const Cell other : from_bob ? starts.ann : starts.bob) {
      if (steps[other] <= farthest) continue;
      farthest = steps[other];
      starts.distant_bob = from_bob ? one : other;
      starts.distant_ann = from_bob ? other : one;
    }
    if (farthest >= rules_.start_steps) break;
  }
  // Asking for all that a small map allows would leave it only a few starts.
  starts.steps_apart = farthest >= rules_.start_steps ? rules_.start_steps : (farthest + 1) / 2;
  starts_.push_back(std::move(starts));
}

bool Level::far_enough(Cell bob, Cell ann, std::int32_t steps_apart, BearingCache& cache) const {
  if (grid_.open_steps(bob, ann) >= steps_apart) return true;
  const auto walk = [&](auto& bearings) {
    const bool near_is_too_near =
        grid_.open_steps(bob, ann) <= rules_.near_steps && rules_.near_steps < steps_apart;
    if (near_is_too_near && (bearings.sense(ann, bob) & nearby_bit) != 0) return false;
    for (std::int32_t steps = 0; steps + grid_.open_steps(bob, ann) < steps_apart; ++steps) {
      if (ann == bob) return false;
      ann = grid_.after(ann, bearings.towards(ann, bob));
    }
    return true;
  };
  if (const BearingTable* bearings = table()) return walk(*bearings);
  return walk(cache.turn_to(patches()));
}

Episode Level::draw_episode(Random& random, BearingCache& cache) const {
  const Starts& starts = starts_[draw_neighbourhood(random)];
  Episode episode{.bob = starts.distant_bob, .ann = starts.distant_ann, .luck = random.next()};
  for (int draw = 0; draw < start_draws; ++draw) {
    const Cell bob = random.pick(starts.bob);
    const Cell ann = random.pick(starts.ann);
    if (!far_enough(bob, ann, starts.steps_apart, cache)) continue;
    episode.bob = bob;
    episode.ann = ann;
    break;
  }
  for (Cell& coin : std::span(episode.coins).first(static_cast<std::size_t>(rules_.coins))) {
    coin = random.pick(starts.coins);
  }
  // They are drawn last, so that a squad's episode is a lone Bob's with more Bobs in it.
  for (Cell& bob : std::span(episode.fellows).first(static_cast<std::size_t>(rules_.bobs) - 1)) {
    bob = episode.bob;
    for (int draw = 0; draw < start_draws; ++draw) {
      const Cell cell = random.pick(starts.bob);
      if (!far_enough(cell, episode.ann, starts.steps_apart, cache)) continue;
      bob = cell;
      break;
    }
  }
  return episode;
}

}  // namespace evochart::sim::chase
