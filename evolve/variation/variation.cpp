#include "evolve/variation/variation.hpp"

#include <array>

#include "evolve/variation/families.hpp"
#include "hsm/build/terms.hpp"

namespace evochart::evolve {
namespace {

// A search draws operators by their place here, so the order is part of every fingerprint.
// A stored run has no weight for an operator added later. So that it still replays, a new one needs
// a default weight of 0.
constexpr auto operator_table = std::to_array<Operator>({
    {"move_state_up", "a state, with its subtree, becomes its parent's sibling", 0.5,
     variation::move_state_up},
    {"move_state_down", "a state becomes a child of a sibling", 0.5, variation::move_state_down},
    {"move_default_to_sibling", "another child becomes the default", 1,
     variation::move_default_to_sibling},
    {"duplicate_state", "a subtree is copied as a sibling", 0.5, variation::duplicate_state},
    {"remove_duplicate_state", "two siblings with the same activities become one", 1,
     variation::remove_duplicate_state},
    {"dissolve_state", "a state's children take its place", 0.5, variation::dissolve_state},
    {"redirect_up", "a transition's target becomes that target's parent", 0.5,
     variation::redirect_up},
    {"redirect_down", "a transition's target becomes a child of that target", 0.5,
     variation::redirect_down},
    {"redirect_to_sibling", "a transition's target becomes a sibling of that target", 1.5,
     variation::redirect_to_sibling, Needs::nothing, 0.5},
    {"change_target", "a transition's target becomes any other state", 2, variation::change_target},
    {"move_event_up", "a transition moves to its source's parent", 1, variation::move_event_up},
    {"move_event_down", "a transition moves to a child of its source", 0.75,
     variation::move_event_down},
    {"move_event_to_sibling", "a transition moves to a sibling of its source", 0.75,
     variation::move_event_to_sibling},
    {"duplicate_event", "a transition is copied to another state", 0.75,
     variation::duplicate_event},
    {"remove_duplicate_event", "a transition whose event and target appear elsewhere is dropped",
     0.75, variation::remove_duplicate_event},
    {"swap_priority", "two guarded transitions on one event change places", 0.25,
     variation::swap_priority},
    {"add_state", "a new state, with a transition in and often one out", 2, variation::add_state},
    {"remove_state", "a state goes, with its subtree", 2, variation::remove_state, Needs::nothing,
     0.5},
    {"add_transition", "a new transition from a reachable state", 3, variation::add_transition},
    {"remove_transition", "a transition goes", 3, variation::remove_transition, Needs::nothing,
     0.8},
    {"add_region", "a new parallel region that switches between two states", 0.25,
     variation::add_region},
    {"remove_region", "a parallel region goes", 0.5, variation::remove_region},
    {"change_activity", "a state's activity on one channel is set, changed or dropped", 3,
     variation::change_activity},
    {"change_action", "an entry, exit or transition action is set, changed or dropped", 3,
     variation::change_action},
    {"change_event", "a transition takes another event, or a timer in place of one", 2,
     variation::change_event},
    {"change_guard", "a transition's guard is set, changed or dropped", 1.5,
     variation::change_guard},
    {"change_timer", "a timer gets longer or shorter", 2, variation::change_timer},
    {"copy_reaction", "a transition takes the target and actions of another on the same trigger", 0,
     variation::copy_reaction},
    {"add_when", "a new `when` rule, at times in place of a transition", 0, variation::add_when,
     Needs::conditions, 0.4},
    {"add_when_state", "a new state, with a `when` rule in and a way out", 0,
     variation::add_when_state, Needs::conditions},
    {"add_comparison", "a guard or a `when` rule gains a comparison or a guard", 0,
     variation::add_comparison, Needs::conditions, 0.6},
    {"drop_comparison", "a condition of several parts loses one", 0, variation::drop_comparison,
     Needs::conditions, 1.5},
    {"change_comparison", "a comparison takes another sense or direction, or a second sense", 0,
     variation::change_comparison, Needs::conditions, 1.5},
    {"nudge_number", "a threshold, weight, argument or named number moves, by much or little", 0,
     variation::nudge_number, Needs::numbers, 1.7},
    {"split_when", "a `when` rule gains an exception, which has one more comparison", 0,
     variation::split_when, Needs::steering, 1},
    {"add_when_pair", "two new `when` rules choose between two states while one condition holds", 0,
     variation::add_when_pair, Needs::steering, 1},
});

std::size_t comparisons_within(const hsm::Expression& expression) {
  std::size_t count = hsm::is_comparison(expression.kind) ? 1 : 0;
  for (const hsm::Expression& operand : expression.operands) count += comparisons_within(operand);
  return count;
}

}  // namespace

std::optional<Mutant> Operator::apply(const hsm::Chart& chart, const Space& space,
                                      sim::Random& random) const {
  Offspring offspring(chart, space);
  const Outcome outcome = mutate(offspring, random);
  if (!outcome) return std::nullopt;
  return Mutant{offspring.chart(), outcome->text()};
}

std::span<const Operator> operators() { return operator_table; }

std::size_t comparisons_in(const hsm::Chart& chart) {
  std::size_t count = 0;
  for (const hsm::Transition& transition : chart.transitions()) {
    if (transition.guard) count += comparisons_within(*transition.guard);
  }
  return count;
}

std::size_t depth_of(const hsm::Chart& chart) { return variation::deepest_in(chart, hsm::root); }

bool is_flat(const hsm::Chart& chart) {
  const hsm::State& top = chart.state(hsm::root);
  return chart.is_leaf(hsm::root) ||
         (depth_of(chart) == 1 && top.kind == hsm::StateKind::normal && top.activities.empty() &&
          chart.transitions_of(hsm::root).empty());
}

bool fits(const hsm::Chart& chart, const SizeLimits& limits) {
  return (!limits.flat || is_flat(chart)) && chart.states().size() <= limits.states &&
         chart.transitions().size() <= limits.transitions && depth_of(chart) <= limits.depth;
}

bool fits(const Genome& genome, const SizeLimits& limits) {
  const Genome::Summary& size = genome.summary();
  return size.states <= limits.states && size.transitions <= limits.transitions &&
         size.depth <= limits.depth;
}

}  // namespace evochart::evolve
