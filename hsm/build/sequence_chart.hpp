// Builds states and transitions that recognise many event sequences at once, overlaps included. For
// the one sequence "a, b" the states are Start, a and a_b, and entering a_b calls an action with
// the sequence's name.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "hsm/build/outline.hpp"

namespace evochart::hsm {

/// A group of events that those states treat as one input, such as "q" and "Q" if case is ignored.
struct Symbol {
  /// Its part in the names of states.
  std::string label;
  /// The events that the chart takes as this symbol. No other symbol may hear them.
  std::vector<std::string> events;
  /// The sequences' events that it counts as. With none, it breaks every sequence.
  std::vector<std::string> counts_as;
};

/// One symbol for each distinct event, in sorted order. Case is that of the letters A to Z; where
/// it is ignored, a symbol hears every spelling in the sequences, and a lone letter in both cases.
std::vector<Symbol> symbols_of(std::span<const Sequence> sequences, bool ignore_case);

/// Gives `parent` one child for each combination of partly matched sequences that can occur.
/// Entering a child calls an action for each sequence just completed, the longest first. `prefix`
/// goes before the names of the children and of the actions. Throws InputError if the chart would
/// pass its limits.
void add_recogniser(Outline& outline, StateId parent, std::span<const Sequence> sequences,
                    std::span<const Symbol> symbols, const std::string& prefix = {});

/// A root with one recogniser in it. `file` is the one that the sequences' origins refer to.
Chart sequence_chart(std::span<const Sequence> sequences, std::span<const Symbol> symbols,
                     const std::string& file = {});

}  // namespace evochart::hsm
