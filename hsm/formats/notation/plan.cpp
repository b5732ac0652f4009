#include "hsm/formats/notation/plan.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/lists.hpp"
#include "hsm/formats/notation/parts.hpp"

namespace evochart::hsm {
namespace {

using SourceLines = std::vector<const SourceLine*>;

// One line of a declaration. Two with one key are versions of each other.
struct Declaration {
  std::string key;
  std::string body;
  int line = 0;
};

template <typename Part, typename Write>
std::vector<Declaration> declarations(std::span<const Part> parts, const Write& write) {
  std::vector<Declaration> all;
  for (const Part& part : parts) all.push_back({part.name, write(part), part.origin.line});
  return all;
}

std::vector<Declaration> tick_declaration(const Chart& chart) {
  if (chart.tick().seconds == 0) return {};
  return {Declaration{"", write_tick(chart.tick()), chart.tick().origin.line}};
}

class LinePlanner {
 public:
  LinePlanner(const SplitText& source, const Chart& before, const Chart& after)
      : source_(source),
        before_(before),
        after_(after),
        plan_(after.states().size()),
        successor_(before.states().size(), none) {
    for (const SourceState& state : source.states) {
      for (const SourceLine& item : state.items) items_[item.number] = &item;
    }
  }

  std::vector<PlannedState> run(const NewNames& new_names) && {
    match_states(new_names);
    const auto plan_each = [&](LineKind kind, auto old, auto wanted, auto write) {
      plan_declarations(kind, declarations(old, write), declarations(wanted, write));
    };
    plan_senses();
    plan_each(LineKind::number, before_.numbers(), after_.numbers(), write_named_number);
    plan_declarations(LineKind::tick, tick_declaration(before_), tick_declaration(after_));
    plan_each(LineKind::variable, before_.variables(), after_.variables(), write_variable);
    plan_each(LineKind::sequence, before_.sequences(), after_.sequences(), write_sequence);
    const std::vector<SourceLines> init_lines = share_out_init_lines();
    for (StateId id = 0; id < plan_.size(); ++id) {
      plan_heading(id);
      plan_init(id, init_lines[id]);
    }
    plan_lists(source_, before_, after_, plan_);
    plan_transitions();
    return std::move(plan_);
  }

 private:
  void match_states(const NewNames& new_names) {
    const auto match = [&](StateId old, StateId id) {
      if (old == none || id == none || successor_[old] != none || plan_[id].old != none) return;
      successor_[old] = id;
      plan_[id].old = old;
    };
    for (const auto& [was, is] : new_names) match(before_.find_state(was), after_.find_state(is));
    for (StateId id = 0; id < plan_.size(); ++id) {
      match(before_.find_state(after_.state(id).name), id);
    }
    match(root, root);
  }

  void plan_heading(StateId id) {
    PlannedState& state = plan_[id];
    state.heading.body = write_heading(after_.state(id));
    if (state.old == none) return;
    state.heading.old = &source_.states[state.old].heading;
    state.heading.unchanged = state.heading.body == write_heading(before_.state(state.old));
  }

  // A sense stays on the line that it had, and a new one joins the sense before it.
  void plan_senses() {
    const auto lines_of = [&](std::span<const Sense> senses) {
      std::vector<Declaration> lines;
      const auto old_line = [&](const Sense& sense) {
        const SenseId id = before_.index().senses.find(sense.name);
        return id == none ? 0 : before_.senses()[id].origin.line;
      };
      while (!senses.empty()) {
        int line = 0;
        const auto end = std::ranges::find_if(senses, [&](const Sense& sense) {
          if (line == 0) line = old_line(sense);
          return old_line(sense) != 0 && old_line(sense) != line;
        });
        lines.push_back({std::to_string(line), write_senses({senses.begin(), end}), line});
        senses = {end, senses.end()};
      }
      return lines;
    };
    plan_declarations(LineKind::sense, lines_of(before_.senses()), lines_of(after_.senses()));
  }

  // A declaration may stand under any state, and stays there unless that would change their order.
  void plan_declarations(LineKind kind, const std::vector<Declaration>& old,
                         const std::vector<Declaration>& wanted) {
    std::map<std::string_view, const Declaration*> by_key;
    for (const Declaration& each : old) by_key[each.key] = &each;
    std::vector<PlannedLine> lines;
    std::vector<StateId> homes;
    for (const Declaration& each : wanted) {
      PlannedLine& line = lines.emplace_back(PlannedLine{kind, each.body});
      homes.push_back(homes.empty() ? root : homes.back());
      const auto found = by_key.extract(each.key);
      if (found.empty()) continue;
      line.old = items_.at(found.mapped()->line);
      line.unchanged = line.body == found.mapped()->body;
      if (successor_[line.old->owner] != none) homes.back() = successor_[line.old->owner];
    }
    if (!std::ranges::is_sorted(homes)) std::ranges::fill(homes, root);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      plan_[homes[i]].items.push_back(std::move(lines[i]));
    }
  }

  // The state that now has the default which `old` had, as when that gains a region or dissolves.
  StateId next_owner_of_default(StateId old) const {
    std::vector<StateId> targets = before_.state(old).initial;
    for (StateId& target : targets) target = successor_[target];
    if (targets.empty() || targets.front() == none || before_.state(old).is_history()) return none;
    StateId id = targets.front();
    while (id != none && after_.state(id).initial != targets) id = after_.state(id).parent;
    return id;
  }

  // By state, and with a state's own line first.
  std::vector<SourceLines> share_out_init_lines() const {
    std::vector<SourceLines> lines(plan_.size());
    for (const auto& [number, line] : items_) {
      if (line->kind != LineKind::init) continue;
      const StateId id = successor_[line->owner];
      if (id != none && !after_.state(id).initial.empty()) {
        lines[id].insert(lines[id].begin(), line);
      } else if (const StateId next = next_owner_of_default(line->owner); next != none) {
        lines[next].push_back(line);
      }
    }
    return lines;
  }

  void plan_init(StateId id, const SourceLines& old) {
    const State& state = after_.state(id);
    if (state.initial.empty()) return;
    const bool implied = has_implied_default(after_, id);
    const bool has_actions = !state.initial_actions.empty();
    PlannedLine line{LineKind::init, write_init(after_, state)};
    if (!old.empty()) {
      line.old = old.front();
      line.merged.assign(old.begin() + 1, old.end());
      if (!line.old->has_arrow && implied && has_actions) {
        line.body = write_init(after_, state, false);
      }
      line.unchanged =
          line.body == write_init(before_, before_.state(line.old->owner), line.old->has_arrow);
    } else if (implied && !has_actions && (!state.is_history() || plan_[id].old != none)) {
      return;
    }
    plan_[id].items.push_back(std::move(line));
  }

  // Transitions have no names, so they are paired by ever weaker likenesses.
  void plan_transitions() {
    struct Traits {
      StateId source;  // in `after_`
      int line;
      std::string body;
      std::string trigger;
    };
    const auto traits_of = [](const Chart& chart, const auto& source_of) {
      std::vector<Traits> all;
      for (const Transition& each : chart.transitions()) {
        all.push_back(
            {source_of(each.source), each.origin.line, write_transition(chart, each),
             write_transition(chart,
                              {.events = each.events, .after = each.after, .when = each.when})});
      }
      return all;
    };
    const std::vector<Traits> old = traits_of(before_, [&](StateId id) { return successor_[id]; });
    const std::vector<Traits> wanted = traits_of(after_, [](StateId id) { return id; });
    std::vector<const Traits*> match(wanted.size());
    std::set<const Traits*> taken;
    using Key = std::tuple<StateId, int, std::string_view>;
    const auto pair_by = [&](Key (*key)(const Traits&)) {
      std::multimap<Key, const Traits*> free;
      for (const Traits& each : old) {
        if (!taken.contains(&each)) free.emplace(key(each), &each);
      }
      for (std::size_t i = 0; i < wanted.size(); ++i) {
        const auto found = free.lower_bound(key(wanted[i]));
        if (match[i] != nullptr || found == free.end() || found->first != key(wanted[i])) continue;
        match[i] = found->second;
        taken.insert(found->second);
        free.erase(found);
      }
    };
    pair_by([](const Traits& each) { return Key(each.source, each.line, each.body); });
    pair_by([](const Traits& each) { return Key(each.source, each.line, {}); });
    pair_by([](const Traits& each) { return Key(each.source, 0, each.body); });
    pair_by([](const Traits& each) { return Key(none, each.line, {}); });
    pair_by([](const Traits& each) { return Key(each.source, 0, each.trigger); });
    pair_by([](const Traits& each) { return Key(none, 0, each.body); });
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const bool known = match[i] != nullptr;
      plan_[wanted[i].source].items.push_back({LineKind::transition, wanted[i].body,
                                               known ? items_.at(match[i]->line) : nullptr,
                                               known && match[i]->body == wanted[i].body});
    }
    for (const Traits& each : old) {
      if (!taken.contains(&each)) merge_into_child(*items_.at(each.line), each.body);
    }
  }

  // A dissolved state's transition is not handed to a child that has the same already.
  void merge_into_child(const SourceLine& line, const std::string& body) {
    if (successor_[line.owner] != none) return;
    for (const StateId child : before_.children(line.owner)) {
      if (successor_[child] == none) continue;
      std::vector<PlannedLine>& items = plan_[successor_[child]].items;
      const auto same = std::ranges::find(items, body, &PlannedLine::body);
      if (same != items.end()) return same->merged.push_back(&line);
    }
  }

  const SplitText& source_;
  const Chart& before_;
  const Chart& after_;
  std::vector<PlannedState> plan_;
  std::vector<StateId> successor_;          // by the ids of `before_`
  std::map<int, const SourceLine*> items_;  // by number
};

}  // namespace

std::vector<PlannedState> plan_lines(const SplitText& source, const Chart& before,
                                     const Chart& after, const NewNames& new_names) {
  return LinePlanner(source, before, after).run(new_names);
}

}  // namespace evochart::hsm
