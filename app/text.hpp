// Text for people: counts, tables, and what is safe for a terminal or a shell.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "evolve/log.hpp"
#include "evolve/results/history.hpp"
#include "sim/quoting.hpp"

namespace evochart::app {

using evolve::counted;
using evolve::fingerprint_text;
using sim::printable;
using sim::shell_quoted;

/// As shell_quoted(), for a path, which must not pass for an option.
std::string shell_path(const std::string& path);

/// Whether it is ASCII letters, digits, '_', '-' and '.', which no shell needs quoted.
bool is_plain_word(std::string_view word);

/// "0:07" or "1:02:03", rounded up.
std::string clock_text(double seconds);

/// To two or three digits: "950", "12,000", "3.4 million".
std::string rough_count(double count);

/// Lines of at most 79 columns, where the words allow. `lead` starts the first, and the others are
/// indented by `indent`.
std::string wrapped(std::string_view lead, std::string_view text, std::size_t indent);

using Row = std::vector<std::string>;

/// One line a row. The first `left_columns` are aligned left, and the others right.
std::string tabulate(const std::vector<Row>& rows, std::size_t left_columns);

}  // namespace evochart::app
