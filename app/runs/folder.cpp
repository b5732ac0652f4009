#include "app/runs/folder.hpp"

#include <system_error>

#include <fmt/format.h>

#include "app/setup.hpp"
#include "evolve/run/plain_files.hpp"
#include "evolve/store/folder_lock.hpp"
#include "evolve/store/journal_mode.hpp"

namespace evochart::app {

std::filesystem::path run_folder(const std::string& argument) {
  std::filesystem::path path = argument;
  std::error_code ignored;
  if (exists(path / duel_file, ignored)) {
    throw InputError({argument},
                     "this is a duel's folder; name one of the runs or charts in it, open its "
                     "duel.html in a browser, or go on with the same `duel` command");
  }
  if (path.filename() != evolve::run_file_name || !is_regular_file(path, ignored)) return path;
  return path.has_parent_path() ? path.parent_path() : ".";
}

evolve::RunFile read_run(const std::filesystem::path& folder) {
  return evolve::RunFile::open_to_read(folder, command_log());
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code failure;
  create_directories(folder, failure);
  if (failure) throw InputError({folder.string()}, "cannot make this folder: " + failure.message());
}

std::filesystem::path claim_fresh_folder(const std::string& name,
                                         const std::filesystem::path& parent) {
  evolve::journal_mode_for(parent);  // throws before there is a folder to leave behind
  std::error_code failure;
  create_directories(parent, failure);
  // Making the folder is the test, so that runs started together never pick the same one.
  for (std::uint64_t number = 1; !failure; ++number) {
    std::filesystem::path folder = parent / fmt::format("{}-{}", name, number);
    if (create_directory(folder, failure)) return folder;
    if (failure == std::errc::file_exists) failure.clear();
  }
  throw InputError(fmt::format("cannot make a folder under {}/ ({}){}", parent.string(),
                               failure.message(),
                               parent.is_relative() ? "; name another with --out" : ""));
}

bool is_run_data(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  return evolve::holds_run(file.parent_path()) &&
         (name.starts_with(evolve::run_file_name) || name == evolve::FolderLock::file_name ||
          name == evolve::written_list_name || name == evolve::config_file ||
          name == evolve::history_file || name == evolve::champion_file);
}

}  // namespace evochart::app
