// Reads a table of named event sequences, one a row.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hsm/formats/formats.hpp"

namespace evochart::hsm {

/// Takes decoded text, in the layouts that docs/reference/charts/sequences.md lists. Names may
/// repeat. `notes` is told of each guess that could be wrong. Throws InputError for a row that
/// lacks a part.
std::vector<Sequence> read_sequence_table(std::string_view text, const std::string& file,
                                          Notes& notes);

}  // namespace evochart::hsm
