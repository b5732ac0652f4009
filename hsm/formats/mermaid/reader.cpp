#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "hsm/build/compose.hpp"
#include "hsm/build/done_events.hpp"
#include "hsm/build/structure.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/formats/mermaid/label_warnings.hpp"
#include "hsm/formats/mermaid/mermaid.hpp"
#include "hsm/formats/mermaid/text.hpp"
#include "hsm/formats/mermaid/tree.hpp"
#include "hsm/formats/structure_only.hpp"
#include "hsm/formats/syntax/expression.hpp"

namespace evochart::hsm::mermaid {
namespace {

// Gives the arrows of a diagram their meaning, over the states of its tree.
class ArrowReader {
 public:
  ArrowReader(const Diagram& diagram, const Problems& problems)
      : diagram_(diagram), problems_(problems), tree_(build_tree(diagram, problems)) {}

  Draft run() && {
    find_states_that_complete();
    for (const Statement& arrow : diagram_.statements) {
      if (arrow.from == none || arrow.to == none) continue;
      if (node(arrow.to).shape == Shape::join) arrows_in_[arrow.to].push_back(&arrow);
      if (node(arrow.from).is_bar()) arrows_out_[arrow.from].push_back(&arrow);
      if (arrow.text.empty()) ++unlabelled_[arrow.from];
    }
    for (NodeId id = 0; id < diagram_.nodes.size(); ++id) {
      if (node(id).is_bar()) resolve_bar(id);
    }
    for (std::size_t i = 0; i < diagram_.statements.size(); ++i) read_statement(i);
    for (Transition& fallback : fallbacks_) add(std::move(fallback));
    return std::move(tree_.draft);
  }

 private:
  // What an arrow into a node leads to.
  struct Destination {
    std::vector<StateId> targets;
    std::vector<Action> actions;
    std::vector<StateId> awaited;            // by a join
    std::string label;                       // a join's own
    const Statement* first_arrow = nullptr;  // the arrow that speaks for a join with no labels
  };

  const Node& node(NodeId id) const { return diagram_.nodes[id]; }
  State& state(StateId id) { return tree_.draft.states[id]; }
  std::string as_written(NodeId id) const {
    return id == none || node(id).shape == Shape::end ? "[*]" : node(id).name;
  }

  void find_states_that_complete() {
    const auto count = static_cast<StateId>(tree_.draft.states.size());
    completes_.resize(count);
    for (StateId id = 0; id < count; ++id) completes_[id] = state(id).kind == StateKind::parallel;
    for (StateId id = count - 1; id > root; --id) {
      const StateId parent = state(id).parent;
      if (state(id).kind == StateKind::final) completes_[parent] = true;
      if (state(parent).kind == StateKind::parallel && !state(id).is_history() && !completes_[id]) {
        completes_[parent] = false;
      }
    }
  }

  bool are_concurrent(std::vector<StateId> ids) {
    std::ranges::sort(ids);
    const auto clash = [&](StateId a, StateId b) {
      const StateId above = lowest_common_ancestor(tree_.draft.states, a, b);
      return above == a || above == b || state(above).kind != StateKind::parallel;
    };
    return std::ranges::adjacent_find(ids, clash) == ids.end();
  }

  void resolve_bar(NodeId id) {
    const Node& bar = node(id);
    const std::string name =
        fmt::format("the {} '{}'", bar.shape == Shape::fork ? "fork" : "join", bar.id);
    Destination& destination = bars_[id];
    for (const Statement* arrow : arrows_out_[id]) {
      if (node(arrow->to).is_bar()) {
        problems_.drop(arrow->origin, fmt::format("the arrow from {} to a fork or join", name),
                       "give one of them all the arrows");
        continue;
      }
      destination.targets.push_back(tree_.state_of[arrow->to]);
      const Transition label = read_label(arrow->text, arrow->origin, diagram_.dialect);
      if (label.is_eventless() && !label.guard) {
        std::ranges::copy(label.actions, std::back_inserter(destination.actions));
      } else if (arrows_out_[id].size() == 1 && bar.shape == Shape::join && unlabelled_into(id)) {
        destination.label = arrow->text;
      } else {
        problems_.drop(arrow->origin, "a trigger on the way out of " + name,
                       "put it on the arrow that leads in");
      }
    }
    if (arrows_out_[id].empty()) {
      problems_.drop(bar.origin, name + ", which leads nowhere", "add an arrow out of it");
    } else if (!are_concurrent(destination.targets)) {
      problems_.drop(bar.origin, name + ", whose targets are not in different regions",
                     "put them in one state, parted by '--'");
      destination.targets.resize(1);
    }
    if (bar.shape == Shape::join) resolve_join(id, name, destination);
  }

  bool unlabelled_into(NodeId join) {
    return std::ranges::all_of(arrows_in_[join], &std::string::empty, &Statement::text);
  }

  void resolve_join(NodeId id, const std::string& name, Destination& join) {
    for (const Statement* arrow : arrows_in_[id]) {
      if (!node(arrow->from).is_bar()) join.awaited.push_back(tree_.state_of[arrow->from]);
    }
    if (join.awaited.size() > max_depth) {
      problems_.refuse(node(id).origin, fmt::format("a join takes at most {} arrows", max_depth));
    }
    if (!are_concurrent(join.awaited)) {
      problems_.drop(node(id).origin, name + ", whose sources are not in different regions",
                     "put them in one state, parted by '--'");
      join.awaited.clear();
    }
    if (join.awaited.size() > 1 && unlabelled_into(id)) join.first_arrow = arrows_in_[id].front();
  }

  void read_statement(std::size_t index) {
    const Statement& arrow = diagram_.statements[index];
    if (arrow.to == none) {
      const auto found = tree_.described.find(index);
      if (found == tree_.described.end()) return;
      found->second.source = tree_.state_of[arrow.from];
      add(std::move(found->second));
      return;
    }
    if (arrow.from != none && node(arrow.from).is_bar()) return;
    const Destination destination =
        node(arrow.to).is_bar() ? bars_[arrow.to] : Destination{{tree_.state_of[arrow.to]}};
    if (destination.targets.empty()) return;
    if (arrow.from == none) {
      const auto owner = tree_.owner_of.find(arrow.section);
      read_default(arrow, owner == tree_.owner_of.end() ? none : owner->second, destination);
    } else if (state(tree_.state_of[arrow.from]).is_history()) {
      read_default(arrow, tree_.state_of[arrow.from], destination);
    } else {
      read_transition(arrow, destination);
    }
  }

  void read_default(const Statement& arrow, StateId id, const Destination& destination) {
    if (id == root && destination.targets == std::vector{root}) return;
    if (id != none && !state(id).initial.empty() && state(id).initial != destination.targets) {
      problems_.note(
          arrow.origin,
          fmt::format("a second start '{} --> {}' is ignored, and the first, '{}', is the "
                      "default; keep one, or part them with '--' inside a state",
                      as_written(arrow.from), as_written(arrow.to),
                      state(state(id).initial.front()).name));
      problems_.ignore(arrow.origin, "a second start");
      return;
    }
    const auto lies_inside = [&](StateId target) {
      const StateId owner = state(id).is_history() ? state(id).parent : id;
      return owner != none && target != owner &&
             lowest_common_ancestor(tree_.draft.states, owner, target) == owner;
    };
    if (id == none || !std::ranges::all_of(destination.targets, lies_inside)) {
      problems_.drop(arrow.origin, "a start that leads out of its block",
                     "a state lies in the last block that mentions it, so rename one");
      return;
    }
    State& owner = state(id);
    Transition label = read_label(arrow.text, arrow.origin, diagram_.dialect);
    if (!label.is_eventless() || label.guard) {
      problems_.note(arrow.origin, "a start is always taken, so its label is only a caption");
      problems_.ignore(arrow.origin, "the label of a start");
    }
    owner.initial = destination.targets;
    owner.initial_actions = std::move(label.actions);
    std::ranges::copy(destination.actions, std::back_inserter(owner.initial_actions));
  }

  void read_transition(const Statement& arrow, const Destination& destination) {
    const bool joins = destination.awaited.size() > 1;
    if (joins && arrow.text.empty() && &arrow != destination.first_arrow) return;
    const bool branch = node(arrow.from).shape == Shape::choice;
    const std::string& text = arrow.text.empty() ? destination.label : arrow.text;
    Transition transition =
        (branch ? read_branch_label : read_label)(text, arrow.origin, diagram_.dialect);
    transition.source = tree_.state_of[arrow.from];
    transition.targets = destination.targets;
    std::ranges::copy(destination.actions, std::back_inserter(transition.actions));
    const bool untriggered = text.empty() || text.starts_with('/');
    if (untriggered && !branch && !joins) transition.events = {event_for(arrow)};
    for (const StateId other : destination.awaited) {
      if (other == transition.source) continue;
      const Expression in = compose::in_state(state(other).name);
      transition.guard = transition.guard
                             ? compose::binary(Expression::Kind::logical_and, *transition.guard, in)
                             : in;
    }
    // A diagram of ours keeps its order, as "[else]" there may be part of a quoted name.
    const bool says_else = text.find("[else]") != std::string::npos && diagram_.root == none;
    if (!transition.guard && (branch || says_else)) {
      fallbacks_.push_back(std::move(transition));
    } else {
      add(std::move(transition));
    }
  }

  std::string event_for(const Statement& arrow) {
    const StateId source = tree_.state_of[arrow.from];
    if (completes_[source] && unlabelled_[arrow.from] <= 1) {
      return done_event_of(state(source).name);
    }
    if (node(arrow.to).shape == Shape::end) return "to_end";
    const StateId target = tree_.state_of[arrow.to];
    return "to_" + (target == none ? node(arrow.to).name : state(target).name);
  }

  void add(Transition transition) {
    const State& source = state(transition.source);
    if (source.kind == StateKind::final || source.is_history()) {
      problems_.drop(transition.origin, fmt::format("a transition of '{}'", source.name),
                     "final and history states have none");
      return;
    }
    if (tree_.draft.transitions.size() == max_transitions) {
      problems_.refuse(transition.origin,
                       fmt::format("a chart may have at most {} transitions", max_transitions));
    }
    tree_.draft.transitions.push_back(std::move(transition));
  }

  const Diagram& diagram_;
  const Problems& problems_;
  Tree tree_;
  std::vector<bool> completes_;  // by state
  std::map<NodeId, std::vector<const Statement*>> arrows_in_;
  std::map<NodeId, std::vector<const Statement*>> arrows_out_;
  std::map<NodeId, int> unlabelled_;
  std::map<NodeId, Destination> bars_;
  std::vector<Transition> fallbacks_;  // "else" comes last, wherever it was written
};

// People declare nothing in diagrams. A name that is assigned to is a variable, and a comparison of
// any other, such as "hp < 10", is one guard that the host answers.
class NameResolver {
 public:
  explicit NameResolver(Draft& draft) : draft_(draft) {
    for (const Variable& variable : draft.variables) variables_.insert(variable.name);
  }

  void declare_assigned() {
    for_each_action(draft_.states, draft_.transitions, [&](const Action& action) {
      if (action.kind == Action::Kind::assign && variables_.insert(action.name).second) {
        draft_.variables.push_back({.name = action.name, .origin = action.origin});
      }
    });
  }

  void leave_to_host(Expression& expression) const {
    if (is_comparison(expression.kind) && asks_host(expression)) {
      expression = {.kind = Expression::Kind::guard, .name = write_expression(expression)};
    }
    for (Expression& operand : expression.operands) leave_to_host(operand);
  }

 private:
  bool asks_host(const Expression& expression) const {
    return any_term(expression, [&](const Expression& term) {
      return term.kind == Expression::Kind::guard && !variables_.contains(term.name);
    });
  }

  Draft& draft_;
  std::set<std::string> variables_;
};

}  // namespace

Chart read_body(Body body, const Problems& problems) {
  Diagram diagram = parse_diagram(body, problems);
  diagram.dialect = dialect_shown_by(diagram, problems.file);
  Draft draft = ArrowReader(diagram, problems).run();
  NameResolver names(draft);
  names.declare_assigned();
  for (Transition& transition : draft.transitions) {
    // In a diagram of ours, or one with numbers, guards mean what the notation's do.
    const bool is_exact = diagram.dialect.is_ours || diagram.dialect.has_numbers;
    if (transition.guard && !is_exact) names.leave_to_host(*transition.guard);
  }
  warn_of_misread_labels(diagram, draft, problems);
  return Chart(std::move(draft));
}

}  // namespace evochart::hsm::mermaid

namespace evochart::hsm {

Chart read_mermaid(std::string_view text, const std::string& file, Reading& reading) {
  check_word_count(text, file);
  const mermaid::Body body = mermaid::find_body(text, {file, reading});
  return offering_structure_only(reading, [&](Reading& how) {
    return mermaid::read_body(body, {file, how});
  });
}

}  // namespace evochart::hsm
