// A map made ready for the chase, and the episodes that can be drawn on it.
#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <vector>

#include "sim/chase/bearing_table.hpp"
#include "sim/chase/patches.hpp"
#include "sim/random.hpp"

namespace evochart::sim::chase {

/// A map with more cells in play is large. A table for this many takes 48 MB.
inline constexpr std::size_t most_small_map_cells = 5792;

/// All of an episode that the chart does not decide.
struct Episode {
  Cell bob = 0;
  Cell ann = 0;
  /// In the order they appear.
  std::array<Cell, max_coins> coins{};
  /// Keys the dice.
  std::uint32_t luck = 0;
  /// Where the rest of a squad start.
  std::array<Cell, max_bobs - 1> fellows{};
};

/// The memory that a run's levels may still take. It decides their speed, never a result.
struct Allowance {
  std::atomic<std::int64_t> table_bytes = std::int64_t{256} << 20;
  std::atomic<std::int64_t> patch_bytes = std::int64_t{384} << 20;
  /// Whether a level past `table_bytes` may still use a table that another world holds.
  bool borrows_tables = false;
};

class Level {
 public:
  /// Keeps a table of bearings if that is small and fits `allowance`, which must outlive it.
  Level(Map map, const Rules& rules, Allowance& allowance);

  const Grid& grid() const { return grid_; }
  /// Built on first use. Without one, the caller turns a BearingCache to patches().
  const BearingTable* table() const;
  PatchStore& patches() const;

  /// It may turn `cache` to this level.
  Episode draw_episode(Random& random, BearingCache& cache) const;
  /// The part of the map that draw_episode() would start in, with the same stream.
  std::size_t draw_neighbourhood(Random& random) const {
    return starts_.size() == 1 ? 0 : random.below(starts_.size());
  }

 private:
  /// Where episodes start: the whole of a small map, or one neighbourhood of a large one.
  struct Starts {
    std::vector<Cell> bob;
    std::vector<Cell> ann;
    std::vector<Cell> coins;
    std::int32_t steps_apart = 0;  // what these cells allow
    Cell distant_bob = 0;          // a pair that is far enough apart
    Cell distant_ann = 0;
  };

  std::vector<Cell> cells_for(Tile mark) const;
  void add_neighbourhoods(const Starts& whole, Distances& distances);
  void add_starts(Starts starts, Distances& distances, std::int32_t search_limit);
  bool far_enough(Cell bob, Cell ann, std::int32_t steps_apart, BearingCache& cache) const;

  Grid grid_;
  Rules rules_;
  Allowance& allowance_;
  std::vector<Starts> starts_;

  bool has_table_ = false;
  mutable std::once_flag surveyed_;
  mutable std::shared_ptr<const BearingTable> table_;
  mutable std::once_flag store_made_;
  mutable std::optional<PatchStore> store_;
};

}  // namespace evochart::sim::chase
