// Loads or generates the maps that a config names, and draws one for an episode of any split.
#pragma once

#include <array>
#include <deque>
#include <functional>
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
  bool is_generated(std::uint32_t number) const { return bool(slots_[number].generate); }

  /// Of one map from each entry of the config.
  std::size_t cells_of_entries() const { return cells_of_entries_; }
  /// Levels that are not yet made use patches, unless another world has their table.
  void build_no_tables() {
    allowance_.table_bytes = 0;
    allowance_.borrows_tables = true;
  }

  /// A line for each entry, and for each warning about it.
  const std::vector<std::string>& description() const { return description_; }

 private:
  using Entry = std::vector<std::uint32_t>;

  /// Holds a map, or the way to generate it, until it is made into a level.
  struct Slot {
    Map map;
    std::function<Map()> generate;
    std::once_flag made;
    std::optional<Level> level;
  };

  void add_file(const std::string& file, LoadedMap loaded, const std::vector<Split>& splits,
                const Location& where);
  void add_generated(const std::string& recipe, std::uint32_t position,
                     const std::vector<Split>& splits, const Location& where);
  std::uint32_t maps_for(Split split, std::size_t cells) const;
  std::uint32_t add_slot(std::size_t cells, std::size_t copies, const Location& where);

  const Rules& rules_;
  std::uint64_t map_seed_;
  // What a recipe yields: for training, and for each other split unless that is automatic.
  std::uint32_t training_maps_;
  std::optional<std::uint32_t> held_out_maps_;
  mutable Allowance allowance_;
  mutable std::deque<Slot> slots_;
  std::array<std::vector<Entry>, 3> entries_;  // by split
  std::vector<std::string> description_;
  std::size_t spare_cells_;
  std::size_t cells_of_entries_ = 0;
};

}  // namespace evochart::sim::chase
