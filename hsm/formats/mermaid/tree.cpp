#include "hsm/formats/mermaid/tree.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "hsm/formats/mermaid/text.hpp"

namespace evochart::hsm::mermaid {
namespace {

class TreeBuilder {
 public:
  TreeBuilder(const Diagram& diagram, const Problems& problems)
      : diagram_(diagram), problems_(problems) {}

  Tree run() && {
    tree_.draft.file = problems_.file;
    tree_.state_of.assign(diagram_.nodes.size(), none);
    for (NodeId id = 0; id < diagram_.nodes.size(); ++id) register_node(id);
    for (std::size_t i = 0; i < diagram_.statements.size(); ++i) register_statement(i);
    if (diagram_.root != none) {
      add_node(diagram_.root, none);
      tree_.owner_of[{}] = root;
    } else if (diagram_.nodes.empty()) {
      problems_.refuse(diagram_.origin, "the diagram is empty; add a state, as in: [*] --> Idle");
    } else {
      fill_block(none, add({.name = fresh_name("Root"), .origin = diagram_.origin}));
    }
    for (NodeId id = 0; id < diagram_.nodes.size(); ++id) {
      const Node& node = diagram_.nodes[id];
      if (node.is_bar()) continue;
      if (node.stands_for != none) tree_.state_of[id] = tree_.state_of[node.stands_for];
      if (tree_.state_of[id] != none) continue;
      problems_.refuse(node.origin,
                       fmt::format("'{}' lies in, or stands for, a box that is no state", node.id));
    }
    return std::move(tree_);
  }

 private:
  void register_node(NodeId id) {
    const Node& node = diagram_.nodes[id];
    if (node.is_bar() || node.stands_for != none) return;
    if (node.shape != Shape::end && !names_.insert(node.name).second) {
      problems_.refuse(node.origin,
                       fmt::format("there is already a state named '{}'; rename one", node.name));
    }
    states_[id] = {.name = node.name, .origin = node.origin};
    if (id == diagram_.root) return;
    // A state that an added arrow brings lies outside the root's box, but belongs to the chart.
    const bool outside = node.section.block == none;
    members_[outside ? Section{diagram_.root} : node.section].push_back(id);
  }

  bool is_prose(const Statement& description) const {
    State state;
    Draft draft{.file = problems_.file};
    return !read_description(description.text, description.origin, diagram_.dialect, state,
                             draft) &&
           state == State() && draft.variables.empty() && draft.sequences.empty() &&
           draft.senses.empty() && draft.numbers.empty() && draft.tick.seconds == 0;
  }

  void register_statement(std::size_t index) {
    const Statement& statement = diagram_.statements[index];
    if (statement.from == none) started_.insert(statement.section);
    if (statement.to != none) return;
    const NodeId other = diagram_.nodes[statement.from].stands_for;
    const auto state = states_.find(other == none ? statement.from : other);
    if (state == states_.end() || (problems_.losses != nullptr && is_prose(statement))) {
      return problems_.ignore(statement.origin, "a description");
    }
    if (auto transition = read_description(statement.text, statement.origin, diagram_.dialect,
                                           state->second, tree_.draft)) {
      tree_.described.emplace(index, std::move(*transition));
    }
  }

  std::string fresh_name(std::string name) {
    while (!names_.insert(name).second) name += '_';
    return name;
  }

  StateId add(State state) {
    std::vector<State>& states = tree_.draft.states;
    state.depth = state.parent == none ? 0 : states[state.parent].depth + 1;
    if (state.depth > max_depth) {
      problems_.refuse(state.origin, fmt::format("states may nest at most {} deep", max_depth));
    }
    if (states.size() == max_states) {
      problems_.refuse(state.origin, fmt::format("a chart may have at most {} states", max_states));
    }
    states.push_back(std::move(state));
    return static_cast<StateId>(states.size() - 1);
  }

  void add_node(NodeId id, StateId parent) {
    const auto found = states_.find(id);
    if (found == states_.end()) {
      problems_.refuse(diagram_.nodes[id].origin, "the root must be a state");
    }
    State state = std::move(found->second);
    state.parent = parent;
    if (diagram_.nodes[id].shape == Shape::end && parent != none) {
      state.name = fresh_name(tree_.draft.states[parent].name + "_end");
      state.kind = StateKind::final;
    }
    tree_.state_of[id] = add(std::move(state));
    fill_block(id, tree_.state_of[id]);
  }

  // A section that holds one state and no [*] is that state; any other gets a region made for it.
  void fill_block(NodeId block, StateId id) {
    const auto first = members_.lower_bound({block});
    const auto last = members_.upper_bound({block, none});
    if (std::distance(first, last) > 1) tree_.draft.states[id].kind = StateKind::parallel;
    const bool parallel = tree_.draft.states[id].kind == StateKind::parallel;
    for (auto place = first; place != last; ++place) {
      auto& [section, members] = *place;
      std::ranges::sort(members, {}, [&](NodeId each) { return diagram_.nodes[each].rank; });
      const auto weight = [&](NodeId each) { return !states_[each].is_history(); };
      const auto is_end = [&](NodeId each) { return diagram_.nodes[each].shape == Shape::end; };
      StateId owner = id;
      if (parallel && (std::ranges::count_if(members, weight) > 1 || started_.contains(section) ||
                       std::ranges::any_of(members, is_end))) {
        const std::string name =
            fmt::format("{}_{}", tree_.draft.states[id].name, std::distance(first, place) + 1);
        owner = add(
            {.name = fresh_name(name), .parent = id, .origin = diagram_.nodes[members[0]].origin});
      }
      tree_.owner_of[section] = owner;
      for (const NodeId member : members) add_node(member, owner);
    }
  }

  const Diagram& diagram_;
  const Problems& problems_;
  Tree tree_;
  std::map<NodeId, State> states_;
  std::map<Section, std::vector<NodeId>> members_;
  std::set<Section> started_;
  std::set<std::string> names_;
};

}  // namespace

Tree build_tree(const Diagram& diagram, const Problems& problems) {
  return TreeBuilder(diagram, problems).run();
}

}  // namespace evochart::hsm::mermaid
