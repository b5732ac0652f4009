#include "evolve/store/tables.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/format.h>

#include "evolve/search/state.hpp"
#include "hsm/formats/notation.hpp"

namespace evochart::evolve {
namespace {

constexpr std::int64_t application_id = 0x45564f43;  // "EVOC"
constexpr int run_format_version = 2;
// Format 2 adds these to `generations`, and changes nothing else.
constexpr std::string_view columns_of_format_2 =
    ", ticks INTEGER, validation_ticks INTEGER, episodes INTEGER, champion_validation REAL, "
    "validation_episodes INTEGER";

struct TableLayout {
  std::string_view name;
  std::string_view key;
  std::string_view columns;
};

// Every key is the row's own id, so there is no index that could disagree with its table.
constexpr std::array<TableLayout, 9> table_layouts = {{
    {"seals", "number", "name TEXT, count INTEGER, sum INTEGER, writes INTEGER"},
    // A recipe holds from its first generation until the next recipe's. Only a fork has several.
    {"recipes", "first_generation", "config TEXT"},
    {"files", "number", "first_generation INTEGER, path TEXT, bytes BLOB"},
    {"generations", "generation",
     "best REAL, mean REAL, training REAL, validation REAL, states INTEGER, transitions INTEGER, "
     "best_id INTEGER, champion INTEGER, evaluations INTEGER, fingerprint INTEGER"},
    {"charts", "id", "parent INTEGER, generation INTEGER, score REAL, changes TEXT, chart TEXT"},
    {"operators", "number", "name TEXT, tried INTEGER, applied INTEGER, helped INTEGER"},
    // The pruned champion at each stop. A row holds only while the run has that many generations.
    {"champions", "generations", "chart TEXT, validation REAL"},
    // The Documents of run_file.hpp.
    {"exhibits", "number", "name TEXT, generations INTEGER, document TEXT"},
    // A checkpoint that is not kept gives way to the next.
    {"checkpoints", "generation", "kept INTEGER, state TEXT"},
}};
constexpr auto sealed_layouts = std::span(table_layouts).subspan<1>();

std::string definition_of(const TableLayout& table, std::int64_t version = run_format_version) {
  const bool has_more = table.name == "generations" && version >= 2;
  return fmt::format("CREATE TABLE {} ({} INTEGER PRIMARY KEY, {}{}, checksum INTEGER)", table.name,
                     table.key, table.columns, has_more ? columns_of_format_2 : "");
}

std::int64_t pragma_value(Database& database, const std::string& name) {
  return RowReader(database, database.select("PRAGMA " + name).at(0)).integer();
}

std::int64_t stored(std::uint64_t number) { return static_cast<std::int64_t>(number); }

Generation own_cells(RowReader cells) {
  Generation found{cells.count(),  cells.number(), cells.number(), cells.number(),
                   cells.number(), cells.count(),  cells.count(),  cells.integer(),
                   cells.count(),  cells.total(),  cells.total()};
  found.champion_validation = found.validation;
  if (cells.done()) return found;
  found.ticks = cells.total();
  found.validation_ticks = cells.total();
  found.episodes = cells.count();
  found.champion_validation = cells.number();
  found.validation_episodes = cells.count();
  return found;
}

// A generation that was made in format 1 takes it from the champion's own row.
bool lacks_champions_score(const Generation& generation) {
  return generation.episodes == 0 && generation.champion < generation.number;
}

}  // namespace

void create_tables(Database& database) {
  database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                               application_id, run_format_version));
  for (const TableLayout& table : table_layouts) database.execute(definition_of(table));
  for (std::int64_t number = 0; const TableLayout& table : sealed_layouts) {
    start_seal(database, number++, table.name);
  }
}

void check_format(Database& database) {
  if (pragma_value(database, "application_id") != application_id) {
    throw InputError({database.file()},
                     "this is not an evochart run file, or its header is damaged");
  }
  const std::int64_t version = pragma_value(database, "user_version");
  if (version < 1) database.damaged("it has no format version");
  if (version > run_format_version) {
    throw InputError({database.file()},
                     fmt::format("this run has format {}, and this evochart reads format {}; open "
                                 "it with a newer release",
                                 version, run_format_version));
  }
  const std::vector<Row> definitions = database.select("SELECT sql FROM sqlite_master");
  for (const TableLayout& table : table_layouts) {
    if (std::ranges::count(definitions, Row{definition_of(table, version)}) == 1) continue;
    database.damaged(fmt::format("the table of {} is missing or altered", table.name));
  }
  if (database.select("SELECT number FROM seals").size() != sealed_layouts.size()) {
    database.damaged("a seal is missing");
  }
}

void check_contents(Database& database) {
  for (const TableLayout& table : sealed_layouts) {
    visit_rows(database, table.name, [](const Row& /*sound*/) {});
  }
  // Writing would turn damage to the list of free pages into damage to rows.
  if (database.select("PRAGMA integrity_check(1)") != std::vector<Row>{{"ok"}}) {
    database.damaged("its pages do not fit together");
  }
}

void upgrade_format(Database& database) {
  if (pragma_value(database, "user_version") == run_format_version) return;
  const std::vector<Generation> history = generations_in(database);
  erase_rows_from(database, "generations", 0);
  database.execute(fmt::format(
      "DROP TABLE generations; {}; PRAGMA user_version = {}",
      definition_of(*std::ranges::find(table_layouts, "generations", &TableLayout::name)),
      run_format_version));
  put_rows(database, "generations", history.size(),
           [&](std::size_t at) { return to_row(history[at]); });
}

Row to_row(const Generation& generation) {
  return {generation.number,
          generation.best,
          generation.mean,
          generation.training,
          generation.validation,
          generation.states,
          generation.transitions,
          generation.best_id,
          generation.champion,
          stored(generation.evaluations),
          stored(generation.fingerprint),
          stored(generation.ticks),
          stored(generation.validation_ticks),
          generation.episodes,
          generation.champion_validation,
          generation.validation_episodes};
}

Generation generation_in(Database& database, const Row& row) {
  Generation found = own_cells({database, row});
  if (lacks_champions_score(found)) {
    found.champion_validation =
        own_cells({database, row_at(database, "generations", found.champion)}).validation;
  }
  return found;
}

std::vector<Generation> generations_in(Database& database) {
  std::vector<Generation> history;
  visit_rows(database, "generations", [&](const Row& row) {
    Generation& found = history.emplace_back(own_cells({database, row}));
    if (found.number != history.size() - 1) database.damaged("a generation is missing");
    if (lacks_champions_score(found))
      found.champion_validation = history[found.champion].validation;
  });
  return history;
}

Row to_row(const Ancestor& ancestor) {
  return {ancestor.id,
          ancestor.parent,
          ancestor.generation,
          ancestor.score,
          write_changes(ancestor.changes),
          hsm::write_notation(ancestor.chart)};
}

Ancestor ancestor_in(RowReader cells) {
  return {cells.integer(),
          cells.integer(),
          cells.count(),
          cells.number(),
          read_changes(cells.text(), cells.file()),
          hsm::read_notation(cells.text(), cells.file())};
}

std::int64_t parent_in(RowReader cells) {
  cells.integer();
  return cells.integer();
}

Row to_row(std::int64_t number, const OperatorCount& count) {
  return {number, count.name, stored(count.tried), stored(count.applied), stored(count.helped)};
}

OperatorCount operator_count_in(RowReader cells) {
  cells.integer();
  return {cells.text(), cells.total(), cells.total(), cells.total()};
}

}  // namespace evochart::evolve
