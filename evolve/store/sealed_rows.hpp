// Tables that show any damage. A row's checksum shows a change to it. The table's seal, which is
// the count of its rows and the sum of their checksums, shows one that is hidden, stale or
// repeated.
//
// Rows come and go here without their last column, the checksum. Their first is an integer key.
#pragma once

#include "evolve/store/database.hpp"

namespace evochart::evolve {

/// Takes a row's cells in order. A missing cell, or one of another type, means a damaged run.
class RowReader {
 public:
  RowReader(const Database& database, const Row& row) : database_(database), row_(row) {}

  const std::string& file() const { return database_.file(); }
  bool done() const { return column_ == row_.size(); }

  std::int64_t integer() { return next<std::int64_t>(); }
  std::uint32_t count() { return static_cast<std::uint32_t>(integer()); }
  std::uint64_t total() { return static_cast<std::uint64_t>(integer()); }
  double number() { return next<double>(); }
  const std::string& text() { return next<std::string>(); }

 private:
  template <typename T>
  const T& next() {
    const T* value = column_ < row_.size() ? std::get_if<T>(&row_[column_++]) : nullptr;
    if (value == nullptr) database_.damaged("a table has the wrong columns");
    return *value;
  }

  const Database& database_;
  const Row& row_;
  std::size_t column_ = 0;
};

inline std::int64_t key_of(const Row& row) { return std::get<std::int64_t>(row.front()); }

/// These four must be called within a Transaction.
void start_seal(Database& database, std::int64_t number, std::string_view table);
/// Replaces a row of the same key.
void put_row(Database& database, std::string_view table, Row row);
/// The same for `count` rows, with one change of the seal.
void put_rows(Database& database, std::string_view table, std::size_t count,
              const std::function<Row(std::size_t at)>& make_row);
void erase_rows_from(Database& database, std::string_view table, std::int64_t first_key);

/// For a row that must be there. The seal is not checked, so it must be one that never changes.
Row row_at(Database& database, std::string_view table, std::int64_t key);
/// In the order of their keys. The seal is checked last, so use nothing until this has returned.
void visit_rows(Database& database, std::string_view table,
                const std::function<void(const Row&)>& take);
std::vector<Row> all_rows(Database& database, std::string_view table);

std::int64_t row_count(Database& database, std::string_view table);
/// How many rows were ever put or erased. It grows with every commit.
std::int64_t total_writes(Database& database);

}  // namespace evochart::evolve
