#include "evolve/variation/mutation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evolve/variation/likeness.hpp"
#include "hsm/edit/edit.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::evolve::variation {
namespace {

void drop_shadowed(Draft& draft, StateId source) {
  std::vector<Transition>& all = draft.transitions;
  for (auto next = all.begin(); next != all.end();) {
    const auto shadows = [&](const Transition& earlier) {
      return earlier.source == source && same_trigger(earlier, *next) &&
             (!earlier.guard || same_guard(earlier, *next));
    };
    const bool shadowed = next->source == source && std::any_of(all.begin(), next, shadows);
    next = shadowed ? all.erase(next) : next + 1;
  }
}

}  // namespace

TransitionId choose_prompted(const Offspring& offspring, Random& random) {
  return choose(random, offspring.transitions().size(),
                [&](TransitionId t) { return offspring.is_prompted(t); });
}

std::size_t deepest_in(const Chart& chart, StateId id) {
  const auto subtree = chart.states().subspan(id, chart.state(id).end - id);
  return std::ranges::max_element(subtree, {}, &State::depth)->depth;
}

bool same_trigger(const Transition& a, const Transition& b) {
  return a.after == b.after && a.when == b.when && a.events == b.events;
}

bool same_guard(const Transition& a, const Transition& b) {
  return same_expression(a.guard, b.guard);
}

bool clashes(std::span<const Transition> others, StateId source, const Transition& candidate,
             const Transition* replaced) {
  return std::ranges::any_of(others, [&](const Transition& other) {
    if (other.source != source || &other == replaced || !same_guard(other, candidate)) return false;
    if (other.when && candidate.when) return true;
    // Of two unguarded timers, the shorter nearly always leaves the state before the longer is due.
    if (other.after > 0 && candidate.after > 0) {
      return other.after == candidate.after ||
             (!other.guard && !other.targets.empty() && !candidate.targets.empty());
    }
    return std::ranges::find_first_of(other.events, candidate.events) != other.events.end();
  });
}

void place(Draft& draft, Transition transition) {
  std::vector<Transition>& all = draft.transitions;
  // Keeping the order of sources spares Chart a sort.
  auto at = all.end();
  while (at != all.begin() && (at - 1)->source > transition.source) --at;
  if (transition.guard) {
    at = std::ranges::find(all.begin(), at, transition.source, &Transition::source);
  }
  all.insert(at, std::move(transition));
}

Transition take(Draft& draft, TransitionId id) {
  Transition taken = std::move(draft.transitions[id]);
  draft.transitions.erase(draft.transitions.begin() + id);
  return taken;
}

void merge_into(Draft& draft, StateId id, StateId survivor) {
  const StateId merged = hsm::merge_state(draft, id, survivor)[survivor];
  drop_shadowed(draft, merged);
}

std::string quote(const Transition& transition) {
  if (transition.after > 0) {
    return fmt::format("`after {}`", hsm::write_delay(transition.after, transition.written_delay));
  }
  if (transition.when && transition.guard) {
    return fmt::format("`when {}`", hsm::write_expression(*transition.guard));
  }
  std::string text = "`";
  for (const std::string& event : transition.events) {
    if (text.size() > 1) text += ' ';
    text += event;
  }
  return text += '`';
}

}  // namespace evochart::evolve::variation
