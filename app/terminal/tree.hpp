// A chart drawn as a tree of lines, with its changes and its running parts marked.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/terminal/paint.hpp"
#include "hsm/analysis/difference.hpp"

namespace evochart::app {

struct TreeMarks {
  const hsm::Difference* difference = nullptr;
  /// Leaf states.
  std::span<const hsm::StateId> active;
  std::span<const hsm::TransitionId> fired;
  bool states_only = false;
};

std::vector<std::string> draw_tree(const hsm::Chart& chart, const TreeMarks& marks,
                                   const Paint& paint);

}  // namespace evochart::app
