#include "evolve/store/connection.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include <fmt/format.h>

#include "evolve/store/run_file.hpp"
#include "evolve/store/tables.hpp"
#include "hsm/error.hpp"
#include "platform/files.hpp"

namespace evochart::evolve {
namespace {

namespace fs = std::filesystem;

// A run is made under this name and then renamed, so a folder has a whole run or none.
constexpr std::string_view unfinished_name = "run.db.new";

void remove_unfinished(const fs::path& folder) {
  std::error_code ignored;
  for (const std::string_view suffix : {"", "-journal", "-wal", "-shm"}) {
    fs::remove(folder / fmt::format("{}{}", unfinished_name, suffix), ignored);
  }
}

// Never opens the file: closing it would drop the locks that SQLite holds in this process.
fs::path existing_run(const fs::path& folder) {
  fs::path file = folder / run_file_name;
  std::error_code error;
  if (!fs::is_regular_file(file, error)) {
    throw InputError({folder.string()},
                     fs::exists(folder, error)
                         ? "this is not a run folder: it has no run.db; `evochart run` makes one"
                         : "there is no such run folder");
  }
  // SQLite would take it for a new database, and delete its log.
  if (fs::file_size(file, error) <= 1) {
    throw InputError({file.string()}, "the run is damaged (it is empty); restore it from a copy");
  }
  return file;
}

}  // namespace

void RunConnection::require_vacant(const fs::path& folder) {
  std::error_code error;
  if (!fs::exists(folder, error)) return;
  if (fs::exists(folder / run_file_name, error)) {
    throw InputError({folder.string()},
                     "this folder already holds a run; resume it, or name another folder");
  }
  const auto is_leftover = [](const fs::directory_entry& entry) {
    const std::string name = entry.path().filename().string();
    return name.starts_with(unfinished_name) || name == FolderLock::file_name ||
           name == written_list_name;
  };
  if (!fs::is_directory(folder, error) ||
      !std::all_of(fs::directory_iterator(folder), fs::directory_iterator(), is_leftover)) {
    throw InputError({folder.string()}, "this is not an empty folder; name another");
  }
}

std::unique_ptr<RunConnection> RunConnection::make(const fs::path& folder, const Fill& fill,
                                                   const Log& log) {
  require_vacant(folder);
  const JournalMode mode = journal_mode_for(folder);
  std::error_code error;
  const bool is_new = fs::create_directories(folder, error);
  if (error) throw InputError({folder.string()}, "cannot make this folder: " + error.message());
  std::unique_ptr<FolderLock> lock;
  const auto take_back_folder = [&] {
    fs::remove(folder / FolderLock::file_name, error);
    lock.reset();  // on Windows a file is gone only once it is closed
    if (is_new) fs::remove(folder, error);
  };
  try {
    lock = std::make_unique<FolderLock>(folder);
  } catch (const InputError&) {
    throw;  // the folder is now another writer's
  } catch (...) {
    take_back_folder();
    throw;
  }
  require_vacant(folder);
  try {
    remove_unfinished(folder);
    lock->note(0);
    fill(folder / unfinished_name);
    // The copy of a live run is marked as having a log.
    Database(folder / unfinished_name, Database::Mode::write)
        .execute("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE");
    fs::rename(folder / unfinished_name, folder / run_file_name);
  } catch (...) {
    remove_unfinished(folder);
    take_back_folder();
    throw;
  }
  platform::sync_folder(folder);
  return std::make_unique<RunConnection>(folder, std::move(lock), mode, log);
}

std::unique_ptr<RunConnection> RunConnection::open_to_read(const fs::path& folder, const Log& log) {
  try {
    return std::make_unique<RunConnection>(folder, Database::Mode::read, log);
  } catch (const NoAccess&) {
    // In a read-only folder or on a full disk, SQLite cannot make the files that go with a log.
    std::error_code ignored;
    if (FolderLock::is_held(folder) || fs::exists(folder / "run.db-journal", ignored)) throw;
    return std::make_unique<RunConnection>(folder, Database::Mode::read_at_rest, log);
  }
}

std::unique_ptr<RunConnection> RunConnection::open_to_write(const fs::path& folder,
                                                            const Log& log) {
  existing_run(folder);
  const JournalMode mode = journal_mode_for(folder);
  return std::make_unique<RunConnection>(folder, std::make_unique<FolderLock>(folder), mode, log);
}

RunConnection::RunConnection(const Log& log)
    : database_("the run in memory", Database::Mode::memory, log) {}

RunConnection::RunConnection(fs::path folder, Database::Mode mode, const Log& log)
    : folder_(std::move(folder)),
      noted_writes_(FolderLock::noted(folder_)),
      database_(existing_run(folder_), mode, log) {
  database_.execute("BEGIN");
  check_format(database_);
  if (!FolderLock::is_held(folder_)) warn_of_lost_commits();
}

RunConnection::RunConnection(fs::path folder, std::unique_ptr<FolderLock> lock, JournalMode mode,
                             const Log& log)
    : folder_(std::move(folder)),
      lock_(std::move(lock)),
      noted_writes_(FolderLock::noted(folder_)),
      database_(existing_run(folder_), Database::Mode::write, log) {
  check_format(database_);
  check_contents(database_);
  warn_of_lost_commits();
  // A rollback journal commits by being deleted, which only EXTRA makes outlast a power cut.
  // macOS also needs fullfsync, which other systems ignore.
  database_.execute("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON");
  if (mode == JournalMode::wal) {
    database_.execute("PRAGMA journal_mode = WAL");
  } else if (!leave_log()) {
    database_.execute("PRAGMA journal_mode = DELETE");
  }
  lock_->note(total_writes(database_));
}

// At rest a run is one file. If a reader stays in the way, so does the log, until the next writer.
RunConnection::~RunConnection() {
  if (lock_ && !leave_log()) database_.try_execute("PRAGMA wal_checkpoint(PASSIVE)");
}

// SQLite does not wait for readers here. A viewer's reading is soon over.
bool RunConnection::leave_log() {
  for (int tries = 100; tries > 0; --tries) {
    if (database_.try_execute("PRAGMA journal_mode = DELETE")) return true;
    if (!database_.was_busy()) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

void RunConnection::commit(const std::function<void()>& write) {
  Transaction transaction(database_);
  write();
  const std::int64_t writes = total_writes(database_);
  transaction.commit();
  if (lock_) lock_->note(writes);
}

// SQLite reads a log up to its first bad frame, and says nothing of the rest.
void RunConnection::warn_of_lost_commits() {
  std::string_view loss;
  if (noted_writes_) {
    if (total_writes(database_) >= *noted_writes_) return;
    loss = "its latest commits are lost, as when run.db-wal is damaged or missing";
  } else {
    std::error_code missing;
    const bool has_log = fs::file_size(folder_ / "run.db-wal", missing) > 0 && !missing;
    if (has_log || !database_.expects_log()) return;
    loss = "it was copied without run.db-wal, which may hold later commits";
  }
  database_.log().warn(
      fmt::format("{}: {}; falling back to the last good checkpoint, with {} of its generations",
                  database_.file(), loss, row_count(database_, "generations")));
}

}  // namespace evochart::evolve
