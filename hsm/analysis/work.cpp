#include "hsm/analysis/work.hpp"

#include <algorithm>

#include "hsm/build/visit.hpp"

namespace evochart::hsm {
namespace {

std::int64_t count_terms(const Expression& expression) {
  std::int64_t count = 1;
  for (const Expression& operand : expression.operands) count += count_terms(operand);
  return count;
}

std::int64_t count_terms(const std::optional<Expression>& expression) {
  return expression ? count_terms(*expression) : 0;
}

std::int64_t count_pairs(std::int64_t things) { return things * (things - 1) / 2; }

}  // namespace

std::int64_t work_to_rebuild(const Chart& chart) {
  // A part is a state or a transition, and a detail is a name or a term that one holds.
  constexpr std::int64_t part = 80;
  constexpr std::int64_t detail = 20;
  std::int64_t work = detail * std::ssize(chart.variables());
  for (const State& state : chart.states()) {
    work += part + detail * std::ssize(state.activities) + count_pairs(std::ssize(state.initial)) +
            count_pairs(state.end_timer - state.first_timer) / 4;
    if (!state.initial_actions.empty()) work += std::ssize(chart.states());
  }
  for (const Transition& transition : chart.transitions()) {
    work += part + detail * (std::ssize(transition.events) + count_terms(transition.guard)) +
            count_pairs(std::ssize(transition.targets));
  }
  for (const Sequence& sequence : chart.sequences()) {
    work += part * std::ssize(sequence.events) + detail * std::ssize(chart.transitions());
  }
  for_each_action(chart.states(), chart.transitions(),
                  [&](const Action& action) { work += detail * (1 + count_terms(action.value)); });
  return work;
}

std::vector<std::int64_t> work_to_offer(const Chart& chart) {
  std::vector<std::int64_t> work(chart.states().size());
  for (const Transition& transition : chart.transitions()) {
    work[transition.source] +=
        std::max<std::int64_t>(1, std::ssize(transition.events)) + count_terms(transition.guard);
  }
  return work;
}

std::int64_t most_work_to_offer(const Chart& chart) {
  std::vector<std::int64_t> work = work_to_offer(chart);
  std::vector<std::int64_t> below(work.size());
  for (auto id = static_cast<StateId>(work.size()); id-- > root;) {
    work[id] += 1 + below[id];
    if (id == root) break;
    std::int64_t& sum = below[chart.state(id).parent];
    sum = chart.is_compound(chart.state(id).parent) ? std::max(sum, work[id]) : sum + work[id];
  }
  return work[root];
}

std::int64_t work_to_order(std::span<const Effect> effects) {
  const auto pairs_of = [&](Effect::Kind kind) {
    return count_pairs(std::ranges::count(effects, kind, &Effect::kind));
  };
  return pairs_of(Effect::Kind::entered) / 4 + 2 * pairs_of(Effect::Kind::fired);
}

}  // namespace evochart::hsm
