// How one chart differs from another. States are told apart by their names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

enum class Mark : std::uint8_t { same, added, moved, redirected, changed };

/// The enumerator's own name.
std::string_view mark_name(Mark mark);

struct Difference {
  struct RemovedState {
    std::string name;
    /// Its nearest ancestor that is in the later chart, else that chart's root.
    std::string parent;
  };
  struct RemovedTransition {
    std::string source;
    std::vector<std::string> targets;
    std::string label;
  };

  /// By the later chart's ids.
  std::vector<Mark> states;
  std::vector<Mark> transitions;
  std::vector<RemovedState> removed_states;
  std::vector<RemovedTransition> removed_transitions;
  /// The changes in words. A removed state's own transitions go without saying. Empty only for
  /// equal charts.
  std::vector<std::string> summary;
};

Difference difference(const Chart& before, const Chart& after);

// Quick tests on parts of different charts. Each may deny a likeness, but never claims a false one.

/// Whether the notation writes the two alike, but for their targets.
bool has_same_label(const Transition& a, const Transition& b);
/// Whether they have one kind and the same lines, but for transitions and the default's targets.
bool has_same_lines(const Chart& chart, StateId id, const Chart& other, StateId other_id);

}  // namespace evochart::hsm
