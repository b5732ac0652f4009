// The tables of run.db, and each record as a row of its table. This is the stored format.
#pragma once

#include "evolve/search/records.hpp"
#include "evolve/store/sealed_rows.hpp"

namespace evochart::evolve {

void create_tables(Database& database);

/// Throws InputError for another program's database, that of a newer release, or a changed schema.
void check_format(Database& database);

/// Reads the whole file, and throws InputError if any of it is damaged.
void check_contents(Database& database);

/// Brings the file to the newest format, within a Transaction. Generations are added only to that.
void upgrade_format(Database& database);

Row to_row(const Generation& generation);
Row to_row(const Ancestor& ancestor);
Row to_row(std::int64_t number, const OperatorCount& count);

/// Takes a row of any format.
Generation generation_in(Database& database, const Row& row);
std::vector<Generation> generations_in(Database& database);
Ancestor ancestor_in(RowReader cells);
/// The same row's parent, without reading its chart.
std::int64_t parent_in(RowReader cells);
OperatorCount operator_count_in(RowReader cells);

}  // namespace evochart::evolve
