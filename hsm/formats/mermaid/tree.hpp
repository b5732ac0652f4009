// Turns a Mermaid diagram's boxes, blocks and sections into a chart's states.
#pragma once

#include <map>

#include "hsm/formats/mermaid/diagram.hpp"

namespace evochart::hsm::mermaid {

struct Tree {
  /// Parents come first. States have their depths, and all that descriptions give them.
  Draft draft;
  /// By node: its state, or the one it stands for. Forks and joins have none.
  std::vector<StateId> state_of;
  /// The state whose default a section's start gives.
  std::map<Section, StateId> owner_of;
  /// By statement: the transition without a target that a description holds.
  std::map<std::size_t, Transition> described;
};

Tree build_tree(const Diagram& diagram, const Problems& problems);

}  // namespace evochart::hsm::mermaid
