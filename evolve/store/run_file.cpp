#include "evolve/store/run_file.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "evolve/search/state.hpp"
#include "evolve/store/connection.hpp"
#include "evolve/store/tables.hpp"
#include "hsm/formats/notation.hpp"

namespace evochart::evolve {
namespace {

namespace fs = std::filesystem;

// States and transitions, of about 400 bytes each.
constexpr std::size_t most_appended_parts = 80'000;

void store_recipe(Database& database, std::int64_t first_generation, const Recipe& recipe) {
  put_row(database, "recipes", {first_generation, recipe.config});
  for (const auto& [path, bytes] : recipe.files) {
    put_row(database, "files", {row_count(database, "files"), first_generation, path, bytes});
  }
}

void store_operator_counts(Database& database, const std::vector<OperatorCount>& counts) {
  put_rows(database, "operators", counts.size(),
           [&](std::size_t at) { return to_row(static_cast<std::int64_t>(at), counts[at]); });
  erase_rows_from(database, "operators", std::ssize(counts));
}

// The recipe that `generation` was made from.
Row recipe_row(Database& database, std::int64_t generation) {
  Row found;
  visit_rows(database, "recipes", [&](const Row& row) {
    if (key_of(row) <= generation) found = row;
  });
  if (found.empty()) database.damaged("it has no config");
  return found;
}

// Newest first. Damage may hide some, which only makes a replay longer.
std::vector<std::int64_t> checkpoints_up_to(Database& database, std::int64_t generation) {
  std::set<std::int64_t> numbers;
  database.visit("SELECT generation FROM checkpoints", {}, [&](const Row& row) {
    if (const std::int64_t number = key_of(row); number <= generation) numbers.insert(number);
  });
  return {numbers.rbegin(), numbers.rend()};
}

std::optional<Row> sound_checkpoint(Database& database, std::int64_t generation) {
  try {
    return row_at(database, "checkpoints", generation);
  } catch (const InputError&) {
    database.log().warn(fmt::format(
        "{}: the checkpoint of generation {} is damaged; falling back to the one before",
        database.file(), generation));
    return std::nullopt;
  }
}

Checkpoint checkpoint_in(RowReader cells) {
  const std::uint32_t generation = cells.count();
  cells.integer();
  return {generation, cells.text()};
}

// Visits a generation's row, then those of its best chart's line that are not among `seen`.
void visit_generation(Database& database, std::int64_t number, std::set<std::int64_t>& seen,
                      const std::function<void(std::string_view table, const Row&)>& take) {
  const Generation generation = generation_in(database, row_at(database, "generations", number));
  take("generations", to_row(generation));
  for (std::int64_t id = generation.best_id; id != no_parent && seen.insert(id).second;) {
    const Row chart = row_at(database, "charts", id);
    take("charts", chart);
    RowReader cells(database, chart);
    cells.integer();
    id = cells.integer();
  }
}

// Of its checkpoints, those of every `kept_every`-th generation outlast the next.
void store_increment(Database& database, const Increment& increment, std::uint32_t kept_every) {
  if (increment.generations.empty()) return;
  upgrade_format(database);
  put_rows(database, "generations", increment.generations.size(),
           [&](std::size_t at) { return to_row(increment.generations[at]); });
  put_rows(database, "charts", increment.ancestors.size(),
           [&](std::size_t at) { return to_row(increment.ancestors[at]); });
  store_operator_counts(database, increment.operator_counts);
  for (const auto& [generation, state] : increment.checkpoints) {
    put_row(database, "checkpoints", {generation, generation % kept_every == 0 ? 1 : 0, state});
  }
}

// Reads no row of a later generation, so that a run which is damaged there can be saved.
void copy_generations(Database& from, Database& to, std::int64_t last) {
  std::set<std::int64_t> copied;
  for (std::int64_t number = 0; number <= last; ++number) {
    visit_generation(from, number, copied,
                     [&](std::string_view table, const Row& row) { put_row(to, table, row); });
  }
  // Other lines are stored too when they grow long, and a later best may come of one.
  for (const Row& id :
       from.select("SELECT id FROM charts WHERE id < ?", {(last + 1) * ids_a_generation})) {
    if (!copied.contains(key_of(id))) put_row(to, "charts", row_at(from, "charts", key_of(id)));
  }
  for (const std::int64_t number : checkpoints_up_to(from, last - 1)) {
    const std::optional<Row> row = sound_checkpoint(from, number);
    if (row) put_row(to, "checkpoints", *row);
  }
}

RunConnection::Fill with_tables(const std::function<void(Database&)>& fill) {
  return [fill](const fs::path& file) {
    Database database(file, Database::Mode::create);
    Transaction transaction(database);
    create_tables(database);
    fill(database);
    transaction.commit();
  };
}

Row chart_row(Database& database, std::int64_t id) {
  Row row = row_at(database, "charts", id);
  if (parent_in({database, row}) >= id) database.damaged("a chart is older than its parent");
  return row;
}

}  // namespace

std::string run_file_in(const fs::path& folder) { return (folder / run_file_name).string(); }

bool holds_run(const fs::path& folder) {
  std::error_code ignored;
  return exists(folder / run_file_name, ignored);
}

RunFile::RunFile(std::unique_ptr<RunConnection> connection) : connection_(std::move(connection)) {}
RunFile::RunFile(RunFile&&) noexcept = default;
RunFile& RunFile::operator=(RunFile&&) noexcept = default;
RunFile::~RunFile() = default;

void RunFile::require_vacant(const fs::path& folder) { RunConnection::require_vacant(folder); }

RunFile RunFile::create(const fs::path& folder, const Recipe& recipe, const Log& log) {
  const auto fill = [&](Database& database) { store_recipe(database, 0, recipe); };
  if (!folder.empty()) return RunFile(RunConnection::make(folder, with_tables(fill), log));
  RunFile file(std::make_unique<RunConnection>(log));
  create_tables(file.database());
  fill(file.database());
  return file;
}

RunFile RunFile::fork(const fs::path& folder, const RunFile& source, const Increment& at,
                      const Recipe& recipe, const Increment& first) {
  const Checkpoint& checkpoint = at.checkpoints.back();
  const std::int64_t last = checkpoint.generation;
  const auto fill = [&](Database& database) {
    for (const Row& row : all_rows(source.database(), "recipes")) {
      const auto start = static_cast<std::uint32_t>(key_of(row));
      if (start <= last) store_recipe(database, start, source.recipe_of(start));
    }
    store_recipe(database, last + 1, recipe);
    copy_generations(source.database(), database, last);
    put_row(database, "checkpoints", {last, 1, checkpoint.state});
    store_operator_counts(database, at.operator_counts);
    store_increment(database, first, 1);
  };
  return RunFile(RunConnection::make(folder, with_tables(fill), source.database().log()));
}

RunFile RunFile::copy(const fs::path& folder, const RunFile& source) {
  require_vacant(folder);
  check_contents(source.database());
  return RunFile(RunConnection::make(
      folder, [&](const fs::path& file) { source.database().copy_to(file); },
      source.database().log()));
}

RunFile RunFile::open_to_read(const fs::path& folder, const Log& log) {
  return RunFile(RunConnection::open_to_read(folder, log));
}

RunFile RunFile::open_to_write(const fs::path& folder, const Log& log) {
  return RunFile(RunConnection::open_to_write(folder, log));
}

const fs::path& RunFile::folder() const { return connection_->folder(); }

Database& RunFile::database() const { return connection_->database(); }

Recipe RunFile::recipe() const { return recipe_of(generations()); }

Recipe RunFile::recipe_of(std::uint32_t generation) const {
  const Row row = recipe_row(database(), generation);
  RowReader cells(database(), row);
  const std::int64_t first = cells.integer();
  Recipe recipe{.config = cells.text()};
  visit_rows(database(), "files", [&](const Row& file) {
    RowReader file_cells(database(), file);
    file_cells.integer();
    if (file_cells.integer() != first) return;
    const std::string& path = file_cells.text();
    recipe.files.emplace(path, file_cells.text());
  });
  return recipe;
}

std::uint32_t RunFile::recipe_start(std::uint32_t generation) const {
  return static_cast<std::uint32_t>(key_of(recipe_row(database(), generation)));
}

std::uint32_t RunFile::generations() const {
  const std::int64_t count = row_count(database(), "generations");
  if (database().select("SELECT ifnull(max(generation) + 1, 0) FROM generations") !=
      std::vector<Row>{{count}}) {
    database().damaged("its generations do not match their seal");
  }
  return static_cast<std::uint32_t>(count);
}

Generation RunFile::generation(std::uint32_t number) const {
  if (const std::uint32_t count = generations(); number >= count) {
    throw InputError({folder().string()},
                     count == 0 ? "this run has no generation yet; resume it"
                                : fmt::format("there is no generation {}; this run has 0 to {}",
                                              number, count - 1));
  }
  return generation_in(database(), row_at(database(), "generations", number));
}

std::vector<Generation> RunFile::history() const { return generations_in(database()); }

hsm::Chart RunFile::best_chart(std::uint32_t number) const {
  return ancestor_in({database(), chart_row(database(), generation(number).best_id)}).chart;
}

Generation RunFile::champion() const {
  return generation(generation(std::max(generations(), 1U) - 1).champion);
}

double RunFile::champion_validation() const {
  const Generation last = generation(std::max(generations(), 1U) - 1);
  if (last.episodes > 0) return last.champion_validation;
  // In format 1, only a checkpoint has the score that a champion got after a fork.
  const Generation row = champion();
  if (row.number >= recipe_start(generations() - 1)) return row.validation;
  const double again = read_state(last_checkpoint()->state, database().file()).champion->validation;
  return std::isnan(again) ? row.validation : again;
}

std::vector<hsm::Chart> RunFile::past_final_champions() const {
  std::vector<hsm::Chart> charts;
  for (const Row& row : all_rows(database(), "champions")) {
    RowReader cells(database(), row);
    cells.count();
    charts.push_back(hsm::read_notation(cells.text(), cells.file()));
  }
  return charts;
}

std::optional<FinalChampion> RunFile::final_champion() const {
  const std::vector<Row> rows = all_rows(database(), "champions");
  if (rows.empty()) return std::nullopt;
  RowReader cells(database(), rows.back());
  if (cells.count() != generations()) return std::nullopt;
  return FinalChampion{hsm::read_notation(cells.text(), cells.file()), cells.number()};
}

void RunFile::store_final_champion(const FinalChampion& champion) {
  connection_->commit([&] {
    put_row(database(), "champions",
            {generations(), hsm::write_notation(champion.chart), champion.validation});
  });
}

Ancestor RunFile::ancestor(std::int64_t id) const {
  if (const auto found = appended_.find(id); found != appended_.end()) return found->second;
  return ancestor_in({database(), chart_row(database(), id)});
}

// A parent's id is below its child's.
std::int64_t RunFile::common_ancestor(std::int64_t one, std::int64_t other) const {
  while (one != other && std::min(one, other) != no_parent) {
    std::int64_t& younger = one > other ? one : other;
    const auto found = appended_.find(younger);
    younger = found != appended_.end() ? found->second.parent
                                       : parent_in({database(), chart_row(database(), younger)});
  }
  return std::min(one, other);
}

std::vector<Ancestor> RunFile::ancestry(std::uint32_t number) const {
  std::vector<Ancestor> line;
  for (std::int64_t id = generation(number).best_id; id != no_parent; id = line.back().parent) {
    line.push_back(ancestor(id));
  }
  std::ranges::reverse(line);
  return line;
}

std::vector<OperatorCount> RunFile::operator_counts() const {
  std::vector<OperatorCount> counts;
  visit_rows(database(), "operators", [&](const Row& row) {
    counts.push_back(operator_count_in({database(), row}));
  });
  return counts;
}

std::optional<Checkpoint> RunFile::last_checkpoint() const {
  const std::uint32_t count = generations();
  if (count == 0) return std::nullopt;
  return checkpoint_in({database(), row_at(database(), "checkpoints", count - 1)});
}

std::optional<Checkpoint> RunFile::checkpoint_at(std::uint32_t generation) const {
  try {
    return checkpoint_in({database(), row_at(database(), "checkpoints", generation)});
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<Checkpoint> RunFile::checkpoint(std::uint32_t generation) const {
  // Generations before a fork were made under other settings, so no replay may cross it.
  const std::int64_t earliest = key_of(recipe_row(database(), generation)) - 1;
  for (const std::int64_t number : checkpoints_up_to(database(), generation)) {
    if (number < earliest) break;
    const std::optional<Row> row = sound_checkpoint(database(), number);
    if (row) return checkpoint_in({database(), *row});
  }
  if (earliest >= 0) database().damaged("no checkpoint since its fork is sound");
  return std::nullopt;
}

Documents RunFile::documents() const {
  Documents documents;
  visit_rows(database(), "exhibits", [&](const Row& row) {
    RowReader cells(database(), row);
    cells.integer();
    const std::string& name = cells.text();
    documents.generations = cells.count();
    documents.texts.emplace(name, cells.text());
  });
  return documents;
}

std::optional<std::uint32_t> RunFile::last_sound_generation() const {
  std::optional<std::uint32_t> last;
  try {
    std::set<std::int64_t> seen;
    recipe();
    for (std::uint32_t number = 0, count = generations(); number < count; ++number) {
      visit_generation(database(), number, seen,
                       [](std::string_view /*table*/, const Row& /*row*/) {});
      last = number;
    }
  } catch (const InputError&) {
    // This is where the damage begins.
  }
  return last;
}

void RunFile::store_documents(const std::map<std::string, std::string>& texts) {
  connection_->commit([&] {
    const std::uint32_t count = generations();
    erase_rows_from(database(), "exhibits", 0);
    for (std::int64_t number = 0; const auto& [name, text] : texts) {
      put_row(database(), "exhibits", {number++, name, count, text});
    }
  });
}

void RunFile::replace_config(const std::string& config) {
  connection_->commit([&] {
    put_row(database(), "recipes", {key_of(recipe_row(database(), generations())), config});
  });
}

void RunFile::branch(const Recipe& recipe, const Increment& first) {
  connection_->commit([&] {
    const std::int64_t next = generations();
    // The files of a recipe that made no generation are the table's last rows.
    const auto is_earlier = [&](const Row& file) { return file.at(1) != Cell(next); };
    erase_rows_from(database(), "files",
                    std::ranges::count_if(all_rows(database(), "files"), is_earlier));
    store_recipe(database(), next, recipe);
    if (const std::optional<Checkpoint> last = last_checkpoint()) {
      put_row(database(), "checkpoints", {last->generation, 1, last->state});
    }
    store_increment(database(), first, 1);
  });
}

void RunFile::append(const Increment& increment, std::uint32_t checkpoint_every) {
  connection_->commit([&] {
    Database& tables = database();
    const std::int64_t last = row_count(tables, "generations") - 1;
    if (!tables.select("SELECT 1 FROM checkpoints WHERE generation = ? AND NOT kept", {last})
             .empty()) {
      erase_rows_from(tables, "checkpoints", last);
    }
    store_increment(tables, increment, checkpoint_every);
  });
  for (const Ancestor& ancestor : increment.ancestors) {
    appended_parts_ += ancestor.chart.states().size() + ancestor.chart.transitions().size();
    if (appended_parts_ <= most_appended_parts) appended_.insert_or_assign(ancestor.id, ancestor);
  }
}

}  // namespace evochart::evolve
