// Reads and writes single parts of a chart as the notation spells them, which diagrams do too.
#pragma once

#include <string>

#include "hsm/chart.hpp"
#include "hsm/formats/syntax/scanner.hpp"

namespace evochart::hsm {

// Each starts after its keyword.
Variable read_variable(Scanner& scanner, Origin origin);
Sequence read_sequence(Scanner& scanner, Origin origin);
Activity read_activity(Scanner& scanner);

// Each is without its indentation, its "- " and, for an activity, its "do ".
std::string write_heading(const State& state);
std::string write_variable(const Variable& variable);
std::string write_sequence(const Sequence& sequence);
std::string write_init(const Chart& chart, const State& state, bool with_targets = true);
std::string write_activity(const Activity& activity);
/// A transition without its targets.
std::string transition_label(const Chart& chart, const Transition& transition);

/// Whether a reader would take this default if the text named none.
bool has_implied_default(const Chart& chart, StateId id);

}  // namespace evochart::hsm
