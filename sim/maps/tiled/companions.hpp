// Opens a map's companions, the other files that it needs: its tilesets, templates and project.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/maps/tiled/level.hpp"
#include "sim/maps/tiled/markup.hpp"

namespace evochart::sim::tiled {

/// The path in an attribute, which is relative to the file that holds it.
std::string path_beside(const Markup& markup, pugi::xml_node node, const char* attribute);

/// Adds the file to the level's companions. Throws InputError, with a clause such as "the tileset
/// 'a.tsx' is missing", and then keeps no file in the inputs that was not there before.
std::unique_ptr<Markup> open_companion(const std::string& path, std::string_view kind,
                                       Sources sources, Level& level);

bool names_a_project(const std::string& path);

/// A map does not name its project. These are the .tiled-project files in its folder, or else in
/// the nearest folder above it that has any, in order of name. Failing those, they are the nearest
/// files of object types, which served as projects before Tiled 1.9.
std::vector<std::string> projects_of(const std::string& map, Sources sources);

/// A project that lists the map's folder but lies in a neighbouring folder, where projects_of()
/// does not look; or null. That link depends on the folders' names, which a stored run lacks, so
/// such a project is only warned of, and never used.
std::unique_ptr<Markup> project_aside(const std::string& map);

}  // namespace evochart::sim::tiled
