// Bearings for maps too large for a table: patches around targets, surveyed when first asked for.
#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "sim/chase/path_patch.hpp"
#include "sim/chase/sense_patch.hpp"

namespace evochart::sim::chase {

/// One kind of patch, by number. Threads share it. A patch never changes or goes away.
template <typename Patch>
class PatchList {
 public:
  /// Keeps patches while `spare_bytes` lasts, which several lists may draw on.
  PatchList(std::size_t numbers, std::atomic<std::int64_t>& spare_bytes)
      : spare_bytes_(spare_bytes), latest_(numbers) {}

  /// The latest with this number, or null.
  const Patch* find(std::size_t number) const {
    return latest_[number].load(std::memory_order_acquire);
  }

  /// Moves from `patch` and returns its new home, or returns null if there is no room.
  const Patch* keep(std::size_t number, Patch& patch) {
    const auto bytes = static_cast<std::int64_t>(patch.bytes());
    if (spare_bytes_.fetch_sub(bytes) < bytes) {
      spare_bytes_ += bytes;
      return nullptr;
    }
    const std::lock_guard lock(mutex_);
    const Patch* kept = &patches_.emplace_back(std::move(patch));
    latest_[number].store(kept, std::memory_order_release);
    return kept;
  }

 private:
  std::atomic<std::int64_t>& spare_bytes_;
  std::vector<std::atomic<const Patch*>> latest_;
  std::mutex mutex_;
  std::deque<Patch> patches_;
};

/// The patches of one grid.
struct PatchStore {
  PatchStore(const Grid& its_grid, std::atomic<std::int64_t>& spare_bytes)
      : grid(its_grid),
        senses(2 * SensePatch::block_count(grid), spare_bytes),
        paths(grid.size(), spare_bytes) {}

  std::size_t sense_number(Cell target, SensePatch::Kind kind) const {
    return 2 * SensePatch::block_of(grid, target) + kind;
  }

  /// Its `senses` are null if the patch is not here. The cell that comes first serves as target.
  SensePatch::Spot sense_spot(Cell cell, Cell target) const {
    const Cell first = std::min(cell, target);
    const SensePatch* patch = senses.find(sense_number(first, SensePatch::without_hiding));
    return patch != nullptr ? patch->spot(grid.place(std::max(cell, target)), grid.place(first))
                            : SensePatch::Spot{};
  }
  PathPatch::Spot path_spot(Cell cell, Cell target) const {
    const PathPatch* patch = paths.find(target);
    return patch != nullptr ? patch->spot(grid.place(cell)) : PathPatch::nowhere();
  }

  const Grid& grid;
  PatchList<SensePatch> senses;  // by sense_number()
  PatchList<PathPatch> paths;    // by target
};

/// The patches that one thread used last, of those that a store had no room for.
template <typename Patch>
class Overflow {
 public:
  using Key = std::pair<const PatchStore*, std::size_t>;

  /// Forgets a patch only after `least_kept` others have been used since it was.
  explicit Overflow(std::size_t least_kept) : least_kept_(least_kept) {}

  /// These two return a patch that lasts until the next call.
  const Patch* find(Key key) {
    if (const auto found = newer_.find(key); found != newer_.end()) return &found->second;
    auto node = older_.extract(key);
    return node ? &add(key, std::move(node.mapped())) : nullptr;
  }
  const Patch& add(Key key, Patch patch) {
    if (newer_.size() == least_kept_) older_ = std::exchange(newer_, {});
    return newer_.insert_or_assign(key, std::move(patch)).first->second;
  }

 private:
  std::size_t least_kept_;
  std::map<Key, Patch> newer_;
  std::map<Key, Patch> older_;
};

/// Answers as a BearingTable would, whatever the store holds. It serves one thread.
class BearingCache {
 public:
  explicit BearingCache(const Rules& rules) : rules_(rules) {}

  /// Picks the grid that the calls below are about.
  BearingCache& turn_to(PatchStore& store) {
    store_ = &store;
    grid_ = &store.grid;
    return *this;
  }

  /// The cells are at most Rules::reach() apart, both across and down.
  unsigned sense(Cell cell, Cell target) {
    return sense(store_->sense_spot(cell, target), cell, target);
  }
  Step towards(Cell cell, Cell target) {
    return towards(store_->path_spot(cell, target), cell, target);
  }
  Step away(Cell cell, Cell target) { return away(store_->path_spot(cell, target), cell, target); }
  Step hiding(Cell cell, Cell target);
  /// `last` is new, or was last used on this grid.
  std::int32_t steps(Cell cell, Cell target, PathLength& last) {
    if (last.cell != cell || last.target != target) {
      last = {cell, target, measure(cell, target, last)};
    }
    return std::min(last.steps, most_sensed_steps);
  }

  /// The same, for a caller who has the pair's spot from store().
  unsigned sense(SensePatch::Spot spot, Cell cell, Cell target) {
    return (spot.senses != nullptr ? spot : fetch_sense_spot(cell, target)).sense();
  }
  Step towards(PathPatch::Spot spot, Cell cell, Cell target) {
    return first_step_of(nearer_steps(spot, cell, target));
  }
  Step away(PathPatch::Spot spot, Cell cell, Cell target) {
    // On a grid every step changes the path's length by one, so any that is not nearer is farther.
    return first_step_of(grid_->exits(cell) & ~nearer_steps(spot, cell, target));
  }
  const PatchStore& store() const { return *store_; }

 private:
  unsigned nearer_steps(PathPatch::Spot spot, Cell cell, Cell target) {
    const unsigned steps = spot.nearer_steps();
    if (steps != PathPatch::unreached) return steps;
    return fetch_paths(cell, target).spot(grid_->place(cell)).nearer_steps();
  }

  std::int32_t measure(Cell cell, Cell target, const PathLength& last);

  // These look in the store and the overflow before they survey, so a spot may be out of date.
  SensePatch::Spot fetch_sense_spot(Cell cell, Cell target);
  const SensePatch& fetch_senses(Cell target, SensePatch::Kind kind);
  const PathPatch& fetch_paths(Cell cell, Cell target);
  PathPatch survey_paths(Cell cell, Cell target);

  const Rules& rules_;
  PatchStore* store_ = nullptr;
  const Grid* grid_ = nullptr;
  std::optional<Distances> distances_;  // made for the first far search
  // More than all the lanes use at once.
  Overflow<SensePatch> sense_overflow_{96};
  Overflow<PathPatch> path_overflow_{256};
};

}  // namespace evochart::sim::chase
