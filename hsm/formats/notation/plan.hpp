// Which lines a chart needs, and which line of an earlier text each of them carries on.
#pragma once

#include "hsm/formats/notation/lines.hpp"
#include "hsm/formats/notation/rewriter.hpp"

namespace evochart::hsm {

struct PlannedLine {
  LineKind kind = LineKind::heading;
  /// As the writer spells it.
  std::string body;
  /// Null for a new line.
  const SourceLine* old = nullptr;
  /// Whether `old` already says this, in whatever spelling.
  bool unchanged = false;
  /// Other old lines that have become one with it.
  std::vector<const SourceLine*> merged = {};
};

struct PlannedState {
  /// Its id in the earlier chart, or `none`.
  StateId old = none;
  PlannedLine heading;
  /// In order of kind. Those of one kind must be written in this order.
  std::vector<PlannedLine> items;
};

/// By the ids of `after`. `source` is the text of `before`.
std::vector<PlannedState> plan_lines(const SplitText& source, const Chart& before,
                                     const Chart& after, const NewNames& new_names);

}  // namespace evochart::hsm
