// Loads or generates the maps that a config names, and draws one for an episode of any split.
#pragma once

#include <array>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "sim/chase/level.hpp"
#include "sim/maps/load.hpp"
#include "sim/world.hpp"

namespace evochart::sim::chase {

std::vector<Key> map_keys();

class LevelSet {
 public:
  /// Throws InputError for a map that cannot be read, made or played on. `rules` must outlive it.
  LevelSet(const Settings& settings, const Rules& rules, Inputs& inputs);

  /// Each entry of the config is as likely, however many maps it yields.
  std::uint32_t draw_level(Split split, Random& random) const {
    return random.pick(random.pick(entries_[static_cast<std::size_t>(split)]));
  }
  const Level& level(std::uint32_t number) const;

  /// A line for each entry, and for each warning about it.
  const std::vector<std::string>& description() const { return description_; }

 private:
  using Entry = std::vector<std::uint32_t>;

  /// Holds a map until it is made into a level.
  struct Slot {
    Map map;
    std::once_flag made;
    std::optional<Level> level;
  };

  void add_file(const std::string& file, LoadedMap loaded, const std::vector<Split>& splits,
                const Location& where);
  void add_generated(const std::string& recipe, std::uint32_t first_slot,
                     const std::vector<Split>& splits, const Location& where);
  std::uint32_t keep(Map map, std::size_t copies, const Location& where);

  const Rules& rules_;
  std::uint64_t map_seed_;
  std::uint32_t maps_a_recipe_;  // for each split
  mutable Allowance allowance_;
  mutable std::deque<Slot> slots_;
  std::array<std::vector<Entry>, 3> entries_;  // by split
  std::vector<std::string> description_;
  std::size_t spare_cells_;
};

}  // namespace evochart::sim::chase
