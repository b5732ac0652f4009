#include "app/runs/folder.hpp"

#include <system_error>

#include <fmt/format.h>

#include "app/runs/plain_files.hpp"
#include "evolve/store/folder_lock.hpp"
#include "evolve/store/journal_mode.hpp"

namespace evochart::app {
namespace {

constexpr std::string_view run_file_name = "run.db";

}  // namespace

std::filesystem::path run_folder(const std::string& argument) {
  std::filesystem::path path = argument;
  std::error_code ignored;
  if (path.filename() != run_file_name || !is_regular_file(path, ignored)) return path;
  return path.has_parent_path() ? path.parent_path() : ".";
}

std::string run_file_in(const std::filesystem::path& folder) {
  return (folder / run_file_name).string();
}

bool holds_run(const std::filesystem::path& folder) {
  std::error_code ignored;
  return exists(folder / run_file_name, ignored);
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
  return holds_run(file.parent_path()) &&
         (name.starts_with(run_file_name) || name == evolve::FolderLock::file_name ||
          name == evolve::written_list_name || name == config_file || name == history_file ||
          name == champion_file);
}

}  // namespace evochart::app
