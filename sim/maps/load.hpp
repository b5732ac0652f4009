// Reads a map file of any format, with the other files that it names.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "sim/inputs.hpp"
#include "sim/maps/map.hpp"
#include "sim/settings.hpp"

namespace evochart::sim {

/// What counts as wall in a Tiled map: the value of `world.walls`, and where it was set.
struct WallChoice {
  /// Selectors, such as "Collision" or "property:solid" (tiled/walls/selectors.hpp). If there are
  /// none, the walls are detected from the map's names, properties and collision shapes.
  Texts rules;
  Location where;
};

Key walls_key();
WallChoice wall_choice(const Settings& settings);

struct LoadedMap {
  Map map;
  /// For a Tiled map, the value of `world.walls` that gives these walls. Else empty.
  Texts wall_rules;
  /// The same in words, such as "the tile layer 'Collision'".
  std::string walls;
  /// Tiled's coordinates of the top left cell. Only an infinite map's are not 0.
  int left = 0;
  int top = 0;
  /// The other files that were read for the map: its tilesets, templates and project. Each is named
  /// as in Inputs, by the map's folder joined with the relative path from there.
  Texts companions;
  /// What was left out, and why: a sentence each.
  Texts warnings;
  /// If these walls leave no room to play, the end of a message that lists likely selectors.
  std::string other_walls;
};

/// Throws InputError if the walls leave no room to play, and others would.
void require_room(const LoadedMap& loaded);

/// Loads the maps of one run, which share `world.walls`. Each of its entries must make a wall in at
/// least one map, and each Tiled map must get a wall from at least one entry.
class MapLoader {
 public:
  MapLoader(Inputs& inputs, WallChoice walls) : inputs_(inputs), walls_(std::move(walls)) {}

  /// Tells the format by content. If the inputs already hold the map, as in a resumed run, its
  /// companions come from there alone, so one that was missing stays missing. Throws InputError.
  LoadedMap load(const std::string& file, const Location& asked_at = {});
  /// For a file that was read already. Its companions come from the disk.
  LoadedMap load_from(std::string_view bytes, const std::string& file);

  /// After the last map. Throws InputError for an entry that made no wall.
  void finish() const;

 private:
  LoadedMap load_any_format(std::string_view bytes, const std::string& file, bool is_stored);

  Inputs& inputs_;
  WallChoice walls_;
  std::set<std::string> made_walls_;
  std::map<std::string, InputError> made_none_;
};

/// MapLoader for one file that was read already.
LoadedMap load_map_from(std::string_view bytes, const std::string& file, const WallChoice& walls);

/// Whether decoded text is one of Tiled's XML or JSON documents, even a damaged one.
bool is_tiled_document(std::string_view text);

}  // namespace evochart::sim
