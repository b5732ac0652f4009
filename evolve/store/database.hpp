// A connection to an SQLite file, with rows as plain values and failures as exceptions.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "evolve/log.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace evochart::evolve {

using Cell = std::variant<std::int64_t, double, std::string>;
using Row = std::vector<Cell>;

/// SQLite may not open or write one of the files that it needs.
struct NoAccess : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Throws InputError for a file that is damaged or no database, else std::runtime_error.
/// Closing never folds a write-ahead log into the file, which may have been found damaged. Only one
/// thread may use it at a time.
class Database {
 public:
  enum class Mode : std::uint8_t {
    read,
    /// For a file that nobody is writing: takes no lock, and makes no file beside it.
    read_at_rest,
    /// Waits for readers however long they take.
    write,
    create,
    /// Has no file, and takes the one that it is given only as a name.
    memory
  };

  Database(const std::filesystem::path& file, Mode mode, Log log = {});
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  const std::string& file() const { return file_; }
  const Log& log() const { return log_; }

  /// Runs statements that take no parameters.
  void execute(const std::string& sql);
  /// The same, where failing is harmless.
  bool try_execute(const std::string& sql) noexcept;
  /// Whether the last statement failed only because of another connection.
  bool was_busy() const;
  /// Whether the file is marked as having a write-ahead log.
  bool expects_log() const;

  std::vector<Row> select(const std::string& sql, const Row& parameters = {});
  /// Holds one row in memory at a time.
  void visit(const std::string& sql, const Row& parameters, const std::function<void(Row)>& take);

  /// Copies what this connection sees to a new file.
  void copy_to(const std::filesystem::path& file);

  [[noreturn]] void damaged(std::string_view how) const;

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepare(const std::string& sql, const Row& parameters);
  void check(int status) const;

  std::string file_;
  Log log_;
  std::unique_ptr<sqlite3, Closer> connection_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, Closer>> statements_;
};

/// Rolls back unless committed.
class Transaction {
 public:
  explicit Transaction(Database& database) : database_(database) {
    database.execute("BEGIN IMMEDIATE");
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    if (!committed_) database_.try_execute("ROLLBACK");
  }

  void commit() {
    database_.execute("COMMIT");
    committed_ = true;
  }

 private:
  Database& database_;
  bool committed_ = false;
};

}  // namespace evochart::evolve
