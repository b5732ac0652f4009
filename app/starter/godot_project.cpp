// What `init --godot` adds to a game.
#include <fmt/format.h>

#include "app/starter/starter.hpp"
#include "sim/godot/godot.hpp"

namespace evochart::app {
namespace {

std::string godot_config(const std::filesystem::path& project, const Overrides& given,
                         Worlds worlds) {
  // A few minutes on two cores, and an enemy who keeps his mind for a third of a second or so.
  Overrides overrides = {{std::string(kind_key), std::string(sim::godot_kind_name), "--godot"},
                         {"evolution.steps", "10000000"},
                         {"objective.at_most.switches", "5"}};
  overrides.insert(overrides.end(), given.begin(), given.end());
  sim::Settings settings = config_in("", "", worlds, overrides);
  if (settings.text(kind_key) != sim::godot_kind_name) {
    throw InputError("--godot makes a config for a Godot game; drop it, or --set world.kind");
  }
  sim::Texts in_force = repoint_files(settings, [&](std::string& file) {
    if (!file.empty()) file = proximate(std::filesystem::absolute(file), project).generic_string();
  });
  settings.set("world.project", std::string("."));
  in_force.insert(in_force.end(), {"seed", "world.project"});
  for (const Override& one : overrides) in_force.push_back(one.key);
  return starter_config(settings, in_force);
}

}  // namespace

std::vector<NewFile> godot_project_files(const std::filesystem::path& project,
                                         const Overrides& overrides, Worlds worlds) {
  std::error_code ignored;
  if (!exists(project / "project.godot", ignored)) {
    throw InputError({project.string()},
                     "this has no project.godot; --godot adds to a game that you have, and "
                     "--examples writes one to try");
  }
  std::vector<NewFile> files;
  for (NewFile& file : example_files()) {
    const std::filesystem::path path = file.path.lexically_relative("godot");
    // Godot would take a run's CSV files for translations.
    if (!path.generic_string().starts_with(sim::godot_addon_folder) && path != "runs/.gdignore") {
      continue;
    }
    if (!exists(project / path, ignored)) {
      files.push_back({path, std::move(file.bytes)});
    } else if (path.extension() == ".gd" &&
               hsm::decode_text(hsm::read_file(project / path), path.string()) != file.bytes) {
      throw InputError({(project / path).string()},
                       fmt::format("this is not this version's, and init overwrites nothing; to "
                                   "replace the addon, first delete {}",
                                   (project / sim::godot_addon_folder).string()));
    }
  }
  // With one there, options would be lost, so they lead to the refusal to overwrite it.
  if (!exists(project / starter_config_name, ignored) || overrides.size() > 1) {
    files.push_back({starter_config_name, godot_config(absolute(project), overrides, worlds)});
  }
  return files;
}

}  // namespace evochart::app
