#include "evolve/store/sealed_rows.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>

#include <fmt/format.h>

#include "hsm/analysis/hash.hpp"

namespace evochart::evolve {
namespace {

std::uint64_t checksum_of(const Row& row) {
  hsm::Hasher hasher;
  for (const Cell& cell : row) {
    hasher.add(cell.index());
    if (const auto* integer = std::get_if<std::int64_t>(&cell)) {
      hasher.add(static_cast<std::uint64_t>(*integer));
    } else if (const auto* number = std::get_if<double>(&cell)) {
      // SQLite does not keep the sign of a zero, and adding 0 drops it.
      hasher.add(std::bit_cast<std::uint64_t>(*number + 0.0));
    } else {
      hasher.add(std::get<std::string>(cell));
    }
  }
  return hasher.digest();
}

// Returns the checksum. `insertion` is the statement, which is worded when first needed.
std::uint64_t write_with_checksum(Database& database, std::string_view table, Row row,
                                  std::string& insertion) {
  if (insertion.empty()) {
    std::string places = "?";
    for (std::size_t i = 0; i < row.size(); ++i) places += ", ?";
    insertion = fmt::format("INSERT OR REPLACE INTO {} VALUES ({})", table, places);
  }
  const std::uint64_t checksum = checksum_of(row);
  row.emplace_back(static_cast<std::int64_t>(checksum));
  database.select(insertion, row);
  return checksum;
}

std::uint64_t take_checksum(const Database& database, std::string_view table, Row& row) {
  const Cell stored = std::move(row.back());
  row.pop_back();
  const std::uint64_t checksum = checksum_of(row);
  if (stored != Cell(static_cast<std::int64_t>(checksum))) {
    database.damaged(fmt::format("row {} of its {} does not match its checksum",
                                 RowReader(database, row).integer(), table));
  }
  return checksum;
}

struct Seal {
  std::int64_t number = 0;
  std::string table;
  std::int64_t count = 0;
  std::uint64_t sum = 0;
  std::int64_t writes = 0;
};

Seal seal_in(const Database& database, Row row) {
  take_checksum(database, "seals", row);
  RowReader cells(database, row);
  return {cells.integer(), cells.text(), cells.integer(), cells.total(), cells.integer()};
}

Seal seal_of(Database& database, std::string_view table) {
  std::vector<Row> rows =
      database.select("SELECT * FROM seals WHERE name = ?", {std::string(table)});
  if (rows.size() != 1) database.damaged(fmt::format("the seal of its {} is missing", table));
  return seal_in(database, std::move(rows.front()));
}

void store_seal(Database& database, const Seal& seal) {
  std::string insertion;
  write_with_checksum(
      database, "seals",
      {seal.number, seal.table, seal.count, static_cast<std::int64_t>(seal.sum), seal.writes},
      insertion);
}

// The seal is never worked out afresh from the rows, which would put it on their damage too.
void erase_sealed(Database& database, Seal& seal, std::int64_t first_key, std::int64_t last_key) {
  const std::string rows = fmt::format("FROM {} WHERE rowid BETWEEN ? AND ?", seal.table);
  const std::vector<Row> old = database.select("SELECT checksum " + rows, {first_key, last_key});
  for (const Row& row : old) {
    --seal.count;
    seal.sum -= RowReader(database, row).total();
    ++seal.writes;
  }
  if (!old.empty()) database.select("DELETE " + rows, {first_key, last_key});
}

}  // namespace

void start_seal(Database& database, std::int64_t number, std::string_view table) {
  store_seal(database, {.number = number, .table = std::string(table)});
}

void put_row(Database& database, std::string_view table, Row row) {
  put_rows(database, table, 1, [&](std::size_t /*at*/) { return row; });
}

void put_rows(Database& database, std::string_view table, std::size_t count,
              const std::function<Row(std::size_t)>& make_row) {
  Seal seal = seal_of(database, table);
  std::int64_t last_key =
      key_of(database.select(fmt::format("SELECT ifnull(max(rowid), -1) FROM {}", table)).at(0));
  std::string insertion;
  for (std::size_t at = 0; at < count; ++at) {
    Row row = make_row(at);
    const std::int64_t key = key_of(row);
    if (key <= last_key) erase_sealed(database, seal, key, key);
    last_key = std::max(last_key, key);
    ++seal.count;
    seal.sum += write_with_checksum(database, table, std::move(row), insertion);
    ++seal.writes;
  }
  store_seal(database, seal);
}

void erase_rows_from(Database& database, std::string_view table, std::int64_t first_key) {
  Seal seal = seal_of(database, table);
  erase_sealed(database, seal, first_key, std::numeric_limits<std::int64_t>::max());
  store_seal(database, seal);
}

Row row_at(Database& database, std::string_view table, std::int64_t key) {
  std::vector<Row> rows =
      database.select(fmt::format("SELECT * FROM {} WHERE rowid = ?", table), {key});
  if (rows.size() != 1 || rows.front().front() != Cell(key)) {
    database.damaged(fmt::format("row {} of its {} is missing", key, table));
  }
  take_checksum(database, table, rows.front());
  return std::move(rows.front());
}

void visit_rows(Database& database, std::string_view table,
                const std::function<void(const Row&)>& take) {
  std::int64_t count = 0;
  std::uint64_t sum = 0;
  std::optional<std::int64_t> last_key;
  database.visit(fmt::format("SELECT * FROM {} ORDER BY rowid", table), {}, [&](Row row) {
    ++count;
    sum += take_checksum(database, table, row);
    if (last_key >= key_of(row)) database.damaged(fmt::format("its {} are out of order", table));
    last_key = key_of(row);
    take(row);
  });
  if (const Seal seal = seal_of(database, table); count != seal.count || sum != seal.sum) {
    database.damaged(fmt::format("its {} do not match their seal", table));
  }
}

std::vector<Row> all_rows(Database& database, std::string_view table) {
  std::vector<Row> rows;
  visit_rows(database, table, [&](const Row& row) { rows.push_back(row); });
  return rows;
}

std::int64_t row_count(Database& database, std::string_view table) {
  return seal_of(database, table).count;
}

std::int64_t total_writes(Database& database) {
  std::uint64_t writes = 0;
  database.visit("SELECT * FROM seals", {}, [&](Row row) {
    writes += static_cast<std::uint64_t>(seal_in(database, std::move(row)).writes);
  });
  return static_cast<std::int64_t>(writes);
}

}  // namespace evochart::evolve
