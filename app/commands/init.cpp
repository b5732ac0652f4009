// `evochart init`: makes a folder to start from.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "app/commands/command.hpp"
#include "app/console.hpp"
#include "app/program_name.hpp"
#include "app/starter/starter.hpp"
#include "app/text.hpp"
#include "evolve/options/editions.hpp"
#include "platform/files.hpp"

namespace evochart::app {
namespace {

constexpr const char* godot_steps = R"(In Godot:
  1. Add an EvochartAgent node to your enemy, and a const PALETTE to the enemy's script.
  2. Add an EvochartArena node to the scene's root, and a func reset(episode_seed) to its script.
  3. Call the arena's finish(score) when the fight is over.
Godot's help on the two nodes has examples.
)";

void require_room_for(const std::filesystem::path& folder, const std::vector<NewFile>& files) {
  for (const NewFile& file : files) {
    std::filesystem::path path = folder / file.path;
    std::error_code ignored;
    if (exists(symlink_status(path, ignored))) {
      throw InputError({path.string()},
                       "this exists, and init overwrites nothing; name another folder");
    }
    while (path.has_relative_path() && !exists(path, ignored)) path = path.parent_path();
    if (!path.empty() && !is_directory(path, ignored)) {
      throw InputError({path.string()}, "this is a file, where init needs a folder");
    }
  }
}

// If one cannot be written, those before it are taken back, so that the command can be repeated.
void write_new_files(const std::filesystem::path& folder, const std::vector<NewFile>& files) {
  require_room_for(folder, files);
  try {
    for (const NewFile& file : files) {
      create_directories((folder / file.path).parent_path());
      platform::replace_file(folder / file.path, file.bytes);
    }
  } catch (const std::system_error&) {
    std::error_code ignored;
    for (const NewFile& file : files) remove(folder / file.path, ignored);
    throw;
  }
}

Overrides init_overrides(const Arguments& arguments) {
  Overrides overrides = arguments.assignments();
  const sim::Texts maps = arguments.all("--map");
  if (!maps.empty()) overrides.push_back({"world.maps", evolve::toml_text(maps), "--map"});
  return overrides;
}

void perform_init(const Arguments& arguments, Worlds worlds) {
  const std::filesystem::path folder = *arguments.text("DIR");
  Overrides overrides = init_overrides(arguments);
  std::filesystem::path config = folder / starter_config_name;
  std::vector<NewFile> files;
  std::vector<std::string> description;
  const bool is_godot = arguments.flag("--godot");
  if (arguments.flag("--examples")) {
    if (!overrides.empty() || is_godot) {
      throw InputError(fmt::format("--examples are written as they are; drop it, or {}",
                                   is_godot ? "--godot" : "--map and --set"));
    }
    files = example_files();
    config = folder / "chase.toml";
  } else {
    overrides.insert(overrides.begin(),
                     {std::string(evolve::edition_key), std::to_string(evolve::editions().size())});
    if (is_godot) {
      files = godot_project_files(folder, overrides, worlds);
    } else {
      const Setup setup = set_up(config_in("", "", worlds, overrides), worlds);
      files = starter_files(setup, overrides, folder);
      description = setup.world->describe();
    }
  }
  write_new_files(folder, files);

  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const NewFile& file : files) paths.push_back((folder / file.path).make_preferred().string());
  if (arguments.json) return print_json({{"config", config.string()}, {"files", paths}});
  for (const std::string& line : description) print(line + '\n');
  print(paths.empty() ? "The addon and the config are there already.\n"
                      : fmt::format("Wrote:\n  {}\n", fmt::join(paths, "\n  ")));
  if (is_godot) print(godot_steps);
  print(fmt::format("Next: {} {} {}\n", program_path(), is_godot ? "check" : "run",
                    shell_path(config.string())));
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .summary = "Write a config and a starting chart, or the examples",
          .parameters = {{"DIR", "", "Made if need be; no file in it is overwritten", Count::one},
                         {"--map", "FILE", "A level to play on; repeatable", Count::any},
                         set_parameter(),
                         {"--godot", "", "Add the addon and a config to the Godot project in DIR"},
                         {"--examples", "", "Write the example configs, charts and games instead"}},
          .details = R"(A map is copied, with its tilesets, so that the folder runs on its own.
To follow a level that you are still editing, name the original in world.maps.

Examples:
  evochart init guard --map levels/cellar.tmx
  evochart init guard --map levels/town.tmj --set world.walls=Buildings
  evochart init my-game --godot
  evochart init configs --examples)",
          .perform = perform_init};
}

}  // namespace evochart::app
