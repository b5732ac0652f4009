#include "evolve/store/database.hpp"

#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <sqlite3.h>

#include "evolve/store/folder_lock.hpp"
#include "hsm/error.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"

namespace evochart::evolve {
namespace {

constexpr int reader_patience_milliseconds = 30'000;

// Days of work must not end because someone left a query open.
int wait_for_readers(void* database, int tries) {
  constexpr int pause_milliseconds = 10;
  constexpr int tries_in_silence = 500;
  if (tries == tries_in_silence) {
    const Database& waiting = *static_cast<const Database*>(database);
    waiting.log().warn("waiting for another program to finish with " + waiting.file());
  }
  sqlite3_sleep(pause_milliseconds);
  return 1;
}

// SQLite does not pass on the cause of a failed commit, and rolling back may have changed errno.
std::error_code system_error_of(sqlite3* connection) {
  if (platform::tells_of_no_room(errno)) return {errno, std::generic_category()};
  int cause = sqlite3_system_errno(connection);
  if (cause == 0) sqlite3_file_control(connection, "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
  return {cause, std::system_category()};
}

std::string address_of(const std::filesystem::path& file, Database::Mode mode) {
  if (mode == Database::Mode::memory) return ":memory:";
  const std::string path = std::filesystem::absolute(file).string();
  std::string address = path.starts_with('/') ? "file://" : "file:";
  for (const char letter : path) {
    const bool is_special = letter == '%' || letter == '?' || letter == '#';
    address += is_special ? fmt::format("%{:02x}", int{letter}) : std::string(1, letter);
  }
  if (mode != Database::Mode::read_at_rest) return address;
  // An immutable file's log would be ignored.
  std::error_code ignored;
  const bool has_log = std::filesystem::exists(file.string() + "-wal", ignored);
  if (!has_log) return address + "?immutable=1";
  return address + "?mode=ro&vfs=" + (platform::is_windows ? "win32-none" : "unix-none");
}

Cell cell_at(sqlite3_stmt* statement, int column) {
  const int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_INTEGER) return std::int64_t{sqlite3_column_int64(statement, column)};
  if (type == SQLITE_FLOAT) return sqlite3_column_double(statement, column);
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
  if (bytes == nullptr) return std::string();
  return std::string(bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement, column)));
}

int bind_cell(sqlite3_stmt* statement, int place, const Cell& cell) {
  if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
    return sqlite3_bind_int64(statement, place, *integer);
  }
  if (const auto* number = std::get_if<double>(&cell)) {
    return sqlite3_bind_double(statement, place, *number);
  }
  const auto& bytes = std::get<std::string>(cell);
  if (bytes.find('\0') != std::string::npos) {
    return sqlite3_bind_blob64(statement, place, bytes.data(), bytes.size(), nullptr);
  }
  return sqlite3_bind_text64(statement, place, bytes.data(), bytes.size(), nullptr, SQLITE_UTF8);
}

}  // namespace

void Database::Closer::operator()(sqlite3* connection) const { sqlite3_close_v2(connection); }

void Database::Closer::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(const std::filesystem::path& file, Mode mode, Log log)
    : file_(file.string()), log_(std::move(log)) {
  // A reader opens for writing too, where it may, so that SQLite can recover from a crash.
  const int flags = SQLITE_OPEN_URI | SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX |
                    (mode == Mode::create ? SQLITE_OPEN_CREATE : 0);
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(address_of(file, mode).c_str(), &connection, flags, nullptr);
  connection_.reset(connection);
  check(status);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  // The file may come from a stranger.
  sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  execute("PRAGMA cell_size_check = ON");
  if (mode != Mode::read && mode != Mode::read_at_rest) {
    sqlite3_busy_handler(connection, wait_for_readers, this);
    return;
  }
  sqlite3_busy_timeout(connection, reader_patience_milliseconds);
  execute("PRAGMA query_only = ON");
  // The log's index is then kept in memory.
  if (mode == Mode::read_at_rest) execute("PRAGMA locking_mode = EXCLUSIVE");
}

void Database::execute(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

bool Database::try_execute(const std::string& sql) noexcept {
  return sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK;
}

bool Database::was_busy() const { return sqlite3_errcode(connection_.get()) == SQLITE_BUSY; }

// From the header, as the pragma does not tell of a file that is opened as immutable.
bool Database::expects_log() const {
  constexpr int read_version_offset = 19;
  sqlite3_file* file = nullptr;
  check(sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_FILE_POINTER, &file));
  char version = 0;
  return file->pMethods->xRead(file, &version, 1, read_version_offset) == SQLITE_OK && version == 2;
}

sqlite3_stmt* Database::prepare(const std::string& sql, const Row& parameters) {
  auto& cached = statements_[sql];
  if (!cached) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
    cached.reset(statement);
  }
  int place = 0;
  for (const Cell& cell : parameters) check(bind_cell(cached.get(), ++place, cell));
  return cached.get();
}

std::vector<Row> Database::select(const std::string& sql, const Row& parameters) {
  std::vector<Row> rows;
  visit(sql, parameters, [&](Row row) { rows.push_back(std::move(row)); });
  return rows;
}

void Database::visit(const std::string& sql, const Row& parameters,
                     const std::function<void(Row)>& take) {
  // A statement left half way would keep its lock.
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> running(prepare(sql, parameters),
                                                                      sqlite3_reset);
  int status = SQLITE_OK;
  while ((status = sqlite3_step(running.get())) == SQLITE_ROW) {
    Row row(static_cast<std::size_t>(sqlite3_column_count(running.get())));
    for (int column = 0; Cell & cell : row) cell = cell_at(running.get(), column++);
    take(std::move(row));
  }
  check(status);
}

void Database::copy_to(const std::filesystem::path& file) {
  const Database copy(file, Mode::create);
  sqlite3* target = copy.connection_.get();
  sqlite3_backup* backup = sqlite3_backup_init(target, "main", connection_.get(), "main");
  if (backup == nullptr) copy.check(sqlite3_errcode(target));
  const int status = sqlite3_backup_step(backup, -1);
  copy.check(sqlite3_backup_finish(backup));
  copy.check(status);
}

void Database::damaged(std::string_view how) const {
  throw InputError({file_}, fmt::format("the run is damaged ({}); restore it from a copy, or try "
                                        "to resume it, which says how to save its sound part",
                                        how));
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_DONE) return;
  const char* cause = sqlite3_errmsg(connection_.get());
  if (status == SQLITE_NOTADB) {
    throw InputError({file_}, "this is not an evochart run file, or its header is damaged");
  }
  // Our statements are fixed, so one that cannot be compiled has met a broken schema.
  if (status == SQLITE_CORRUPT || status == SQLITE_ERROR) damaged(cause);
  const int detail = sqlite3_extended_errcode(connection_.get());
  if (detail == SQLITE_READONLY_ROLLBACK) {
    throw InputError({file_},
                     "the run was stopped in the middle of a commit, which cannot be undone in a "
                     "read-only folder; copy the whole folder to where you may write");
  }
  const bool from_system = status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
  const std::error_code system_error =
      from_system ? system_error_of(connection_.get()) : std::error_code();
  const std::string message = fmt::format("{}: {}{}{}", file_, cause, system_error ? ": " : "",
                                          system_error ? system_error.message() : "");
  if (status == SQLITE_CANTOPEN || status == SQLITE_READONLY || detail == SQLITE_IOERR_SHMOPEN ||
      detail == SQLITE_IOERR_SHMSIZE) {
    throw NoAccess(message);
  }
  if (detail == SQLITE_IOERR_LOCK || detail == SQLITE_IOERR_RDLOCK ||
      detail == SQLITE_IOERR_CHECKRESERVEDLOCK || detail == SQLITE_IOERR_SHMLOCK) {
    throw std::runtime_error(fmt::format("cannot lock {}{}", message, no_locks_mend));
  }
  throw std::runtime_error(message);
}

}  // namespace evochart::evolve
