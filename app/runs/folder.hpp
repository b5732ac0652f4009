// A run's folder: finding it, and naming a new one.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "evolve/store/run_file.hpp"

namespace evochart::app {

/// Marks a duel's folder, and holds its settings.
inline constexpr std::string_view duel_file = "duel-config.toml";

/// The folder that an argument means: people also name the run.db inside it. Throws InputError for
/// a duel's folder, which is not itself a run.
std::filesystem::path run_folder(const std::string& argument);

/// Opens it to read, with any warnings logged.
evolve::RunFile read_run(const std::filesystem::path& folder);

/// With its parents, unless it is there. Throws InputError.
void make_folder(const std::filesystem::path& folder);

/// Makes the first of runs/NAME-1, runs/NAME-2, ... that does not exist.
std::filesystem::path claim_fresh_folder(const std::string& name,
                                         const std::filesystem::path& parent = "runs");

/// Whether `file` is, or would be taken for, one that a run keeps in its folder. A report is not.
bool is_run_data(const std::filesystem::path& file);

}  // namespace evochart::app
