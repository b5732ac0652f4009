#include "hsm/formats/lowering/lower.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hsm/analysis/domains.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/build/structure.hpp"
#include "hsm/formats/lowering/deferred_transitions.hpp"

namespace evochart::hsm {
namespace {

// Each rival of a copy nests the copy's guard one level deeper.
constexpr std::size_t most_rivals = max_depth / 4;

class LocalLowering {
 public:
  LocalLowering(const Chart& chart, std::vector<std::string>& notes)
      : chart_(chart), draft_(chart.draft()), deferred_(chart, draft_, notes) {}

  Chart run() && {
    std::vector<TransitionId> shifting;
    for (TransitionId id = 0; id < chart_.transitions().size(); ++id) {
      const std::optional<TransitionKind> kind = standard_kind(chart_, at(id));
      draft_.transitions[id].kind = kind.value_or(TransitionKind::internal);
      if (!kind) shifting.push_back(id);
    }
    // A nearer source's copies must stand before a farther one's.
    std::ranges::stable_sort(shifting, std::greater{},
                             [&](TransitionId id) { return chart_.state(at(id).source).depth; });
    for (const TransitionId id : shifting) {
      if (!deferred_.has(id) && !can_copy(id)) deferred_.add(id);
    }
    for (const TransitionId id : shifting) {
      if (!deferred_.has(id)) copy_down(id);
      check_size();
    }
    deferred_.finish();
    check_size();
    return Chart(std::move(draft_));
  }

 private:
  const Transition& at(TransitionId id) const { return chart_.transition(id); }

  void check_size() const {
    if (draft_.transitions.size() <= max_transitions) return;
    refuse(draft_, draft_.transitions[max_transitions].origin,
           fmt::format("this format has no local transitions, and the copies that stand for them "
                       "would pass the limit of {} transitions; mark some (internal) or (external)",
                       max_transitions));
  }

  // The transitions that come before `id` and that a copy of it on `place` would overtake.
  std::vector<TransitionId> overtaken(TransitionId id, StateId place) const {
    std::vector<TransitionId> found;
    while (place != at(id).source) {
      place = chart_.state(place).parent;
      const State& state = chart_.state(place);
      for (TransitionId t = state.first_transition; t < state.end_transition && t != id; ++t) {
        if (share_trigger(chart_, at(t), at(id))) found.push_back(t);
      }
    }
    return found;
  }

  bool can_copy(TransitionId id) const {
    const Transition& transition = at(id);
    if (transition.after > 0 || history_may_narrow(chart_, transition)) return false;
    const StateId deepest = possible_domains(chart_, transition).front();
    const auto lies_inside = [&](const Transition& other) {
      return chart_.contains(transition.source, other.source) &&
             share_trigger(chart_, other, transition);
    };
    if (forks_between(chart_, transition.source, deepest) &&
        std::ranges::any_of(chart_.transitions(), lies_inside)) {
      return false;
    }
    const std::vector<TransitionId> rivals = overtaken(id, deepest);
    if (rivals.size() > most_rivals) return false;
    // No guard can make a copy on "door" stand back for "door.open" alone.
    for (const TransitionId rival : rivals) {
      for (const EventId event : transition.event_ids) {
        const auto narrower = [&](EventId other) { return chart_.matches(event, other); };
        if (!hears_event(chart_, at(rival), event) &&
            std::ranges::any_of(at(rival).event_ids, narrower)) {
          return false;
        }
      }
    }
    return true;
  }

  void copy_down(TransitionId id) {
    const Transition& original = at(id);
    for (const StateId place : possible_domains(chart_, original)) {
      if (place == none || !chart_.contains(original.source, place)) break;
      const std::vector<TransitionId> rivals = overtaken(id, place);
      Transition copy = original;
      copy.source = place;
      copy.kind = TransitionKind::internal;
      if (rivals.empty() || original.events.empty()) {
        add_copy(copy, rivals);
        continue;
      }
      for (std::size_t i = 0; i < original.events.size(); ++i) {
        std::vector<TransitionId> ahead = rivals;
        std::erase_if(ahead, [&](TransitionId t) {
          return !hears_event(chart_, at(t), original.event_ids[i]);
        });
        copy.events = {original.events[i]};
        add_copy(copy, ahead);
      }
    }
  }

  void add_copy(Transition copy, const std::vector<TransitionId>& ahead) {
    for (const TransitionId rival : ahead) {
      const std::optional<Expression>& guard = at(rival).guard;
      if (!guard) return;
      compose::require(copy.guard, compose::negation(*guard));
    }
    draft_.transitions.push_back(std::move(copy));
  }

  const Chart& chart_;
  Draft draft_;
  DeferredTransitions deferred_;
};

}  // namespace

std::string add_variable(const Chart& chart, Draft& draft, const std::string& wanted) {
  std::string fresh = compose::fresh_name(wanted, [&](const std::string& name) {
    return is_name_in_expressions(chart, name) ||
           std::ranges::count(draft.variables, name, &Variable::name) > 0;
  });
  draft.variables.push_back({fresh, compose::integer(0)});
  return fresh;
}

Chart lower_local_transitions(const Chart& chart, std::vector<std::string>& notes) {
  return LocalLowering(chart, notes).run();
}

}  // namespace evochart::hsm
