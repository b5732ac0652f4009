#include "sim/chase/level_set.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "sim/maps/generate.hpp"

namespace evochart::sim::chase {
namespace {

// Bounds the memory of all grids together, at about 50 bytes a cell.
constexpr std::size_t max_cells_of_all_maps = 8 * max_map_cells;
// A generated map of this size is sure to have room to play, so it can wait for its first episode.
constexpr std::size_t fewest_cells_with_room = 256;

std::string_view uses_of(const std::vector<Split>& splits) {
  if (splits.size() == 1) return "test";
  return splits.size() == 2 ? "training and validation" : "training, validation and test";
}

}  // namespace

std::vector<Key> map_keys() {
  return {
      {.name = "world.maps",
       .fallback = Texts{"generate:rooms:32x32"},
       .help = "map files (Tiled, plain text or Moving AI), or generate:rooms|maze|pillars:WxH; "
               "each episode is played on one entry, picked at random",
       .names_files = true,
       .built_in_prefix = std::string(recipe_prefix)},
      {.name = "world.test_maps",
       .fallback = Texts{},
       .help = "maps held back for test episodes; with none, tests use world.maps",
       .names_files = true,
       .built_in_prefix = std::string(recipe_prefix)},
      walls_key(),
      {.name = "world.generated_maps",
       .fallback = std::int64_t{8},
       .help = "how many maps a generate: entry yields for training",
       .lowest = 1,
       .highest = 1000,
       .is_rule = false},
      {.name = "world.held_out_maps",
       .fallback = std::int64_t{0},
       .help =
           "how many it yields for each of validation and test; 0 for as many, auto for up to 32",
       .lowest = 0,
       .highest = 1000,
       .automatic = Automatic::allowed,
       .is_rule = false},
      {.name = "world.map_seed",
       .fallback = std::int64_t{1},
       .help = "picks the generated maps, which do not depend on the run's seed",
       .lowest = 0,
       .is_rule = false},
  };
}

LevelSet::LevelSet(const Settings& settings, const Rules& rules, Inputs& inputs)
    : rules_(rules),
      map_seed_(static_cast<std::uint64_t>(settings.integer("world.map_seed"))),
      training_maps_(static_cast<std::uint32_t>(settings.integer("world.generated_maps"))),
      spare_cells_(max_cells_of_all_maps) {
  if (settings.texts("world.maps").empty()) {
    throw InputError(settings.where("world.maps"),
                     "world.maps is empty; name a map file or \"generate:rooms:32x32\"");
  }
  if (!settings.is_automatic("world.held_out_maps")) {
    const auto asked = static_cast<std::uint32_t>(settings.integer("world.held_out_maps"));
    held_out_maps_ = asked > 0 ? asked : training_maps_;
  }
  MapLoader loader(inputs, wall_choice(settings));
  const auto add_entries = [&](std::string_view key, const std::vector<Split>& splits) {
    const Texts& names = settings.texts(key);
    std::uint32_t recipes = 0;
    for (std::size_t item = 0; item < names.size(); ++item) {
      const std::string& name = names[item];
      const Location& where = settings.where(key, item);
      if (name.starts_with(recipe_prefix)) {
        add_generated(name, recipes++, splits, where);
      } else {
        add_file(name, loader.load(name, where), splits, where);
      }
    }
  };
  std::vector<Split> splits{Split::training, Split::validation};
  if (settings.texts("world.test_maps").empty()) splits.push_back(Split::test);
  add_entries("world.maps", splits);
  add_entries("world.test_maps", {Split::test});
  loader.finish();
}

void LevelSet::add_file(const std::string& file, LoadedMap loaded, const std::vector<Split>& splits,
                        const Location& where) {
  require_room(loaded);
  const std::uint32_t number = add_slot(loaded.map.tiles.size(), 1, where);
  cells_of_entries_ += loaded.map.tiles.size();
  slots_.back().map = std::move(loaded.map);
  for (const Split split : splits) entries_[static_cast<std::size_t>(split)].push_back({number});
  const Grid& grid = level(number).grid();
  description_.push_back(fmt::format("{}: {}x{}, {} cells in play, for {}", file, grid.map().width,
                                     grid.map().height, grid.size(), uses_of(splits)));
  if (!loaded.walls.empty()) description_.back() += "; walls from " + loaded.walls;
  for (const std::string& warning : loaded.warnings) {
    description_.push_back(located({file}, warning));
  }
}

// Surveying a map takes time by the square of its cells, so larger ones come in smaller numbers.
std::uint32_t LevelSet::maps_for(Split split, std::size_t cells) const {
  constexpr std::uint64_t most_maps = 32;
  constexpr std::uint64_t cells_of_the_most = 1024;
  if (split == Split::training) return training_maps_;
  const std::uint64_t affordable =
      most_maps * cells_of_the_most / cells * cells_of_the_most / cells;
  return held_out_maps_.value_or(
      std::max(training_maps_, static_cast<std::uint32_t>(std::min(affordable, most_maps))));
}

void LevelSet::add_generated(const std::string& recipe, std::uint32_t position,
                             const std::vector<Split>& splits, const Location& where) {
  const std::size_t cells = generate_map(recipe, {map_seed_, Purpose::map}, where).tiles.size();
  cells_of_entries_ += cells;
  std::size_t to_come = 0;
  for (const Split split : splits) to_come += maps_for(split, cells);
  for (const Split split : splits) {
    Entry& entry = entries_[static_cast<std::size_t>(split)].emplace_back();
    const std::uint32_t count = maps_for(split, cells);
    for (std::uint32_t slot = position * count; slot < (position + 1) * count; ++slot) {
      const Random random(map_seed_, Purpose::map, static_cast<std::uint32_t>(split), slot);
      entry.push_back(add_slot(cells, to_come--, where));
      slots_.back().generate = [=] { return generate_map(recipe, random, where); };
      if (cells < fewest_cells_with_room) level(entry.back());
    }
  }
  const std::uint32_t first = maps_for(splits.front(), cells);
  const std::uint32_t last = maps_for(splits.back(), cells);
  std::string uses = fmt::format("{}{}", splits.size() > 1 ? "each of " : "", uses_of(splits));
  if (first != last) {
    uses = fmt::format("training, and {} for {}", last,
                       splits.size() > 2 ? "each of validation and test" : "validation");
  }
  description_.push_back(
      fmt::format("{}: {} {} for {}", recipe, first, first == 1 ? "map" : "maps", uses));
}

// `copies` counts the maps of this size still to come, so that too many are refused at once.
std::uint32_t LevelSet::add_slot(std::size_t cells, std::size_t copies, const Location& where) {
  if (cells * copies > spare_cells_) {
    throw InputError(where, fmt::format("a run's maps may have at most {} cells together; use "
                                        "fewer or smaller maps, or lower world.generated_maps",
                                        max_cells_of_all_maps));
  }
  spare_cells_ -= cells;
  slots_.emplace_back();
  return static_cast<std::uint32_t>(slots_.size() - 1);
}

const Level& LevelSet::level(std::uint32_t number) const {
  Slot& slot = slots_[number];
  std::call_once(slot.made, [&] {
    slot.level.emplace(slot.generate ? slot.generate() : std::move(slot.map), rules_, allowance_);
  });
  return *slot.level;  // NOLINT(bugprone-unchecked-optional-access)
}

}  // namespace evochart::sim::chase
