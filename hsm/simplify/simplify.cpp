#include "hsm/simplify/simplify.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "hsm/analysis/analysis.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/analysis/work.hpp"
#include "hsm/edit/edit.hpp"
#include "hsm/edit/naming.hpp"
#include "hsm/simplify/behaviour_classes.hpp"
#include "hsm/simplify/cut_screen.hpp"
#include "hsm/simplify/cuts.hpp"
#include "hsm/simplify/equivalence.hpp"
#include "hsm/simplify/mealy_table.hpp"

namespace evochart::hsm {
namespace {

// No one proof may take more than this part of the budget.
constexpr std::int64_t proofs_in_a_budget = 10;
// In work as hsm/analysis/work.hpp counts it.
constexpr std::uint64_t dead_part_budget = 500'000;

// Those that remove most come first. Lifting comes last, as it hides that states are alike.
constexpr std::array exact_cuts = {Cut::Kind::state,           Cut::Kind::replace_state,
                                   Cut::Kind::transition,      Cut::Kind::guard,
                                   Cut::Kind::guard_term,      Cut::Kind::activity,
                                   Cut::Kind::into_parent,     Cut::Kind::into_children,
                                   Cut::Kind::lift_transition, Cut::Kind::lift_activity};

bool has_state_of_kind(const Chart& chart, StateKind kind) {
  return std::ranges::count(chart.states(), kind, &State::kind) > 0;
}

// A transition that never fires may still matter. Its timer, or its being a `when` rule, makes the
// machine look at eventless transitions. One that loses to another region has kept its event from
// its own ancestors.
bool goes_without_trace(const Chart& chart, const DeadTransition& dead, bool has_regions) {
  using enum DeadTransition::Reason;
  if (chart.transition(dead.id).when && chart.index().has_eventless) return false;
  if (dead.reason != shadowed && dead.reason != false_guard && dead.reason != outrun) return true;
  const Transition& transition = chart.transition(dead.id);
  if (transition.after != 0 && chart.index().has_eventless) return false;
  if (dead.reason != shadowed || !has_regions) return true;
  const auto earlier = chart.transitions_of(transition.source)
                           .first(dead.id - chart.state(transition.source).first_transition);
  return std::ranges::any_of(earlier, [&](const Transition& rival) {
    return rival.events == transition.events && rival.after == transition.after &&
           rival.when == transition.when && (!rival.guard || rival.guard == transition.guard);
  });
}

bool is_heard(const Chart& chart, const Sequence& sequence) {
  const EventId completion = chart.find_event(sequence.name);
  const auto hears = [&](const std::string& event) {
    return chart.matches(chart.find_event(event), completion);
  };
  const auto listens = [&](const auto& part) { return std::ranges::any_of(part.events, hears); };
  return std::ranges::any_of(chart.transitions(), listens) ||
         std::ranges::any_of(chart.sequences(), listens);
}

// A group that does nothing of its own, and whose default is a plain child. A `when` rule that
// leads to a group is at rest in all its children, so that group does something.
bool is_bare_group(const Chart& chart, StateId id) {
  const State& state = chart.state(id);
  const auto is_normal = [&](StateId child) {
    return chart.state(child).kind == StateKind::normal;
  };
  const auto rests_in_it = [&](const Transition& rule) {
    return rule.when && std::ranges::count(rule.targets, id) > 0;
  };
  return chart.is_compound(id) && chart.transitions_of(id).empty() && state.activities.empty() &&
         state.entry.empty() && state.exit.empty() && state.initial_actions.empty() &&
         chart.state(state.initial.front()).parent == id &&
         std::ranges::all_of(chart.children(id), is_normal) &&
         (!chart.index().has_when || std::ranges::none_of(chart.transitions(), rests_in_it));
}

bool share_a_class(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b) {
  if (a.size() == 1 && b.size() == 1) return a[0] == b[0];
  return std::ranges::any_of(
      a, [&](std::uint64_t hash) { return std::ranges::binary_search(b, hash); });
}

// What a chart came to after its dead parts were first dropped, and the work that this took.
struct Precedent {
  Chart live;
  Chart result;
  std::int64_t work = 0;
};

class Simplifier {
 public:
  Simplifier(Chart chart, const SimplifyOptions& options)
      : chart_(std::move(chart)), options_(options), copy_work_(work_to_rebuild(chart_)) {
    const std::set<std::string> events = events_to_try(chart_, chart_, options.events);
    events_.assign(events.begin(), events.end());
    table_ = MealyTable::of(chart_, events_);
  }

  // `last` is of the same options. It is replaced, unless it is used.
  Chart run(std::optional<Precedent>& last) && {
    if (budget_ <= 0) return std::move(chart_);
    const bool dropped = drop_dead_parts();
    if (last && last->work < budget_ && last->live == chart_) return last->result;
    Precedent own{chart_, chart_, budget_};
    for (bool changed = make_cuts() || dropped; changed && budget_ > 0;) {
      changed = drop_dead_parts();
      changed = make_cuts() || changed;
    }
    own.result = chart_;
    own.work -= budget_;
    // Another chart may have more work left for the same parts.
    if (budget_ > 0) last = std::move(own);
    return std::move(chart_);
  }

 private:
  bool make_cuts() {
    bool changed = false;
    too_big_ = false;
    if (is_provable(chart_)) {
      for (const Cut::Kind kind : exact_cuts) changed = make_proven_cuts(kind) || changed;
    }
    return dissolve_bare_groups() || changed;
  }

  bool is_locked(StateId id) const { return is_kept_intact(chart_, id, options_.locked); }

  void pay_for_a_copy() { budget_ -= copy_work_; }

  void adopt(Chart smaller, std::optional<MealyTable> its_table = {}) {
    chart_ = std::move(smaller);
    copy_work_ = work_to_rebuild(chart_);
    screen_.reset();
    table_ = its_table ? std::move(its_table) : MealyTable::of(chart_, events_);
  }

  bool adopt_if_proven(Chart smaller) {
    std::optional<MealyTable> its_table;
    if (table_) its_table = MealyTable::of(smaller, events_);
    const std::int64_t proof_budget = options_.budget / proofs_in_a_budget;
    std::int64_t left = proof_budget;
    const bool proven = table_ && its_table
                            ? table_->behaves_as(*its_table)
                            : prove_equivalent(chart_, smaller, options_.events, left);
    budget_ -= proof_budget - left;
    too_big_ = left < 0;
    if (proven) adopt(std::move(smaller), std::move(its_table));
    return proven;
  }

  bool plainly_matters(const Cut& cut) {
    if (!screen_) screen_.emplace(chart_, options_.events, budget_);
    return screen_->rules_out(cut);
  }

  // Sound by construction, so it serves any chart.
  bool drop_dead_parts() {
    pay_for_a_copy();
    const Analysis analysis =
        table_ ? table_->dead_parts() : analyse(chart_, {options_.events, dead_part_budget});
    budget_ -= static_cast<std::int64_t>(analysis.work);
    if (analysis.dead.empty() && analysis.unreachable.empty() && chart_.sequences().empty()) {
      return false;
    }
    const bool has_regions = has_state_of_kind(chart_, StateKind::parallel);
    Draft draft = chart_.draft();
    for (const DeadTransition& dead : analysis.dead) {
      Transition& transition = draft.transitions[dead.id];
      if (!is_locked(transition.source) && goes_without_trace(chart_, dead, has_regions)) {
        transition.source = none;
      }
    }
    std::erase_if(draft.transitions, [](const Transition& left) { return left.source == none; });
    std::erase_if(draft.sequences, [&](const Sequence& own) { return !is_heard(chart_, own); });
    const std::vector<StateId> doomed = removable(analysis.unreachable, draft);
    if (!doomed.empty()) remove_subtrees(draft, doomed);
    if (draft.states.size() == chart_.states().size() &&
        draft.transitions.size() == chart_.transitions().size() &&
        draft.sequences.size() == chart_.sequences().size()) {
      return false;
    }
    adopt(Chart(std::move(draft)));
    return true;
  }

  // The outermost unreachable states, but for those that a lock or a kept transition needs.
  std::vector<StateId> removable(const std::vector<StateId>& unreachable,
                                 const Draft& draft) const {
    std::vector<std::uint8_t> needed(draft.states.size());
    for (const Transition& transition : draft.transitions) {
      for (const StateId target : transition.targets) needed[target] = 1;
      if (transition.when && chart_.index().has_eventless) needed[transition.source] = 1;
    }
    for (StateId id = 0; id < needed.size(); ++id) needed[id] |= is_locked(id) ? 1 : 0;
    std::vector<StateId> found;
    StateId next = 0;
    for (const StateId id : unreachable) {
      if (id < next) continue;
      next = chart_.state(id).end;
      if (std::count(needed.begin() + id, needed.begin() + next, 1) > 0) continue;
      if (options_.locked.empty() || !is_asked_about(chart_, id)) found.push_back(id);
    }
    return found;
  }

  // Sound by construction where one line of states is active and none is remembered.
  bool dissolve_bare_groups() {
    for (const StateKind kind :
         {StateKind::parallel, StateKind::history, StateKind::deep_history}) {
      if (has_state_of_kind(chart_, kind)) return false;
    }
    const std::size_t before = chart_.states().size();
    for (StateId id = root + 1; id < chart_.states().size() && budget_ > 0;) {
      std::optional<Chart> flatter;
      if (is_bare_group(chart_, id)) {
        pay_for_a_copy();
        if (!is_asked_about(chart_, id)) {
          flatter = make_cut(chart_, {Cut::Kind::into_children, id}, options_.locked);
        }
      }
      if (flatter) {
        adopt(std::move(*flatter));
      } else {
        ++id;
      }
    }
    return chart_.states().size() < before;
  }

  // After a success the list is made anew and taken up at the same place. What that skips, the
  // next round tries.
  bool make_proven_cuts(Cut::Kind kind) {
    bool changed = false;
    std::vector<Cut> cuts = promising_cuts(kind);
    for (std::size_t next = 0; next < cuts.size() && budget_ > 0 && !too_big_;) {
      if (plainly_matters(cuts[next])) {
        ++next;
        continue;
      }
      pay_for_a_copy();
      std::optional<Chart> smaller = make_cut(chart_, cuts[next], options_.locked);
      if (smaller && adopt_if_proven(std::move(*smaller))) {
        cuts = promising_cuts(kind);
        changed = true;
      } else {
        ++next;
      }
    }
    return changed;
  }

  std::vector<Cut> promising_cuts(Cut::Kind kind) {
    if (budget_ <= 0 || too_big_) return {};
    if (!options_.lift && (kind == Cut::Kind::lift_transition || kind == Cut::Kind::lift_activity ||
                           (kind == Cut::Kind::into_parent && chart_.states().size() > 2))) {
      return {};
    }
    if (kind == Cut::Kind::replace_state) return likely_merges();
    std::vector<Cut> cuts = list_cuts(chart_, kind);
    if (has_state_of_kind(chart_, StateKind::parallel)) return cuts;
    std::erase_if(cuts, [&](const Cut& cut) {
      if (kind == Cut::Kind::transition) return alone_runs_its_actions(chart_.transition(cut.id));
      return kind == Cut::Kind::state &&
             std::ranges::any_of(chart_.transitions_of(cut.id), [&](const Transition& own) {
               return alone_runs_its_actions(own);
             });
    });
    return cuts;
  }

  // Whether it has actions, and neither its source nor an ancestor has the same to fall back on.
  bool alone_runs_its_actions(const Transition& transition) {
    if (transition.actions.empty() || budget_ <= 0) return false;
    for (StateId id = transition.source; id != none; id = chart_.state(id).parent) {
      budget_ -= 2 * std::ssize(chart_.transitions_of(id));
      for (const Transition& other : chart_.transitions_of(id)) {
        const bool may_overlap = other.events == transition.events || other.events.size() > 1 ||
                                 hears_every_event(other);
        if (&other != &transition && may_overlap && other.actions == transition.actions) {
          return false;
        }
      }
    }
    return true;
  }

  // Later states give way to earlier ones first.
  std::vector<Cut> likely_merges() {
    // The table has no rows for the unreachable states that a lock keeps.
    const auto classes = table_ && options_.locked.empty()
                             ? table_->behaviour_classes()
                             : behaviour_classes(chart_, options_.events, budget_);
    const auto count = static_cast<StateId>(classes.size());
    std::vector<Cut> cuts;
    for (StateId id = count; id-- > root + 1;) {
      budget_ -= count * (1 + std::ssize(classes[id]));
      for (StateId survivor = root + 1; survivor < count && budget_ > 0; ++survivor) {
        if (share_a_class(classes[id], classes[survivor]) && may_replace(chart_, id, survivor)) {
          cuts.push_back({Cut::Kind::replace_state, id, survivor});
        }
      }
    }
    std::ranges::stable_partition(cuts, [](const Cut& cut) { return cut.part < cut.id; });
    return cuts;
  }

  Chart chart_;
  const SimplifyOptions& options_;
  std::int64_t budget_ = options_.budget;
  std::int64_t copy_work_;
  std::vector<std::string> events_;
  std::optional<MealyTable> table_;  // of the chart as it stands, if it can have one
  std::optional<CutScreen> screen_;  // of the chart as it stands, once one is needed
  // A proof ran out of work, as the rest of this round's would.
  bool too_big_ = false;
};

}  // namespace

Chart simplify(const Chart& chart, const SimplifyOptions& options) {
  return simplify_all({&chart, 1}, options).front();
}

std::vector<Chart> simplify_all(std::span<const Chart> charts, const SimplifyOptions& options) {
  std::vector<Chart> results;
  results.reserve(charts.size());
  std::optional<Precedent> last;
  for (const Chart& chart : charts) {
    Chart smaller = Simplifier(chart, options).run(last);
    if (!smaller.senses().empty()) {
      Draft draft = smaller.draft();
      if (drop_unused_senses(draft)) smaller = Chart(std::move(draft));
    }
    results.push_back(options.rename ? name_states(smaller, {options.locked}) : smaller);
  }
  return results;
}

}  // namespace evochart::hsm
