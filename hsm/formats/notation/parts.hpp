// Reads and writes single parts of a chart as the notation spells them, which diagrams do too.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/chart.hpp"
#include "hsm/formats/syntax/scanner.hpp"

namespace evochart::hsm {

/// The keyword of the line that the scanner stands at, past its bullet. Empty for a transition on
/// an event, which may be called "when", "sense", "number" or "tick" where no more is said of it.
std::string_view keyword_at(const Scanner& scanner);

// Each starts after its keyword.
std::vector<Sense> read_senses(Scanner& scanner, Origin origin);
NamedNumber read_named_number(Scanner& scanner, Origin origin);
Variable read_variable(Scanner& scanner, Origin origin);
Sequence read_sequence(Scanner& scanner, Origin origin);
Activity read_activity(Scanner& scanner);

// Each is without its indentation, its "- " and, for an activity, its "do ".
std::string write_heading(const State& state);
std::string write_senses(std::span<const Sense> senses);
std::string write_named_number(const NamedNumber& number);
std::string write_tick(const TickLength& tick);
std::string write_variable(const Variable& variable);
std::string write_sequence(const Sequence& sequence);
std::string write_init(const Chart& chart, const State& state, bool with_targets = true);
std::string write_activity(const Activity& activity);
/// The lines that declare the chart's senses, numbers, tick length, variables and sequences.
std::vector<std::string> write_declarations(const Chart& chart);
/// A transition without its targets.
std::string transition_label(const Chart& chart, const Transition& transition);

/// Whether a reader would take this default if the text named none.
bool has_implied_default(const Chart& chart, StateId id);

}  // namespace evochart::hsm
