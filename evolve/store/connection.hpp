// The files of a run.db: how they are made, opened after a crash, committed to and left at rest.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "evolve/store/database.hpp"
#include "evolve/store/folder_lock.hpp"
#include "evolve/store/journal_mode.hpp"

namespace evochart::evolve {

/// Behaves as the functions of RunFile that have the same names.
class RunConnection {
 public:
  /// Makes a database of the given name.
  using Fill = std::function<void(const std::filesystem::path&)>;

  static void require_vacant(const std::filesystem::path& folder);
  static std::unique_ptr<RunConnection> make(const std::filesystem::path& folder, const Fill& fill,
                                             const Log& log);
  static std::unique_ptr<RunConnection> open_to_read(const std::filesystem::path& folder,
                                                     const Log& log);
  static std::unique_ptr<RunConnection> open_to_write(const std::filesystem::path& folder,
                                                      const Log& log);

  /// In memory, with no folder and no tables yet.
  explicit RunConnection(const Log& log);
  RunConnection(std::filesystem::path folder, Database::Mode mode, const Log& log);
  RunConnection(std::filesystem::path folder, std::unique_ptr<FolderLock> lock, JournalMode mode,
                const Log& log);
  RunConnection(const RunConnection&) = delete;
  RunConnection& operator=(const RunConnection&) = delete;
  ~RunConnection();

  const std::filesystem::path& folder() const { return folder_; }
  Database& database() { return database_; }

  /// Stores all that `write` does, or none of it.
  void commit(const std::function<void()>& write);

 private:
  void warn_of_lost_commits();
  bool leave_log();

  std::filesystem::path folder_;
  std::unique_ptr<FolderLock> lock_;
  /// The last writer's total_writes(), kept outside SQLite's files so that their loss shows.
  /// It is read before them, and written after them.
  std::optional<std::int64_t> noted_writes_;
  Database database_;
};

}  // namespace evochart::evolve
