// The files that `init` gives a new user: a config and a chart for their world, or the examples.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "app/setup.hpp"

namespace evochart::app {

inline constexpr std::string_view starter_config_name = "evochart.toml";

struct NewFile {
  /// Relative to the folder that it goes into.
  std::filesystem::path path;
  std::string bytes;
};

/// A config with the values of `overrides`, a starting chart, and copies of the files that the
/// world reads, so that `folder` runs wherever it is moved to. An external game is not copied.
std::vector<NewFile> starter_files(const Setup& setup, const Overrides& overrides,
                                   const std::filesystem::path& folder);

/// The addon and a config, but for what the project has already. The first override is the edition.
/// Throws InputError if it is no Godot project, or has another version of the addon.
std::vector<NewFile> godot_project_files(const std::filesystem::path& project,
                                         const Overrides& overrides, Worlds worlds);

/// Sets the keys `in_force`, and shows the defaults of those that people most often change.
std::string starter_config(const sim::Settings& settings, const sim::Texts& in_force);

/// Passes each file that the settings name through `repoint`, and returns the keys that changed.
sim::Texts repoint_files(sim::Settings& settings, const std::function<void(std::string&)>& repoint);

/// The example configs, with their charts, maps and programs.
std::vector<NewFile> example_files();

}  // namespace evochart::app
