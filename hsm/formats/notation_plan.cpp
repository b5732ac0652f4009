#include "hsm/formats/notation_plan.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/formats/actions.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation_parts.hpp"

namespace evochart::hsm {
namespace {

using Spellings = std::vector<std::string>;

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
    plan_declarations(LineKind::variable, before_.variables(), after_.variables(), write_variable);
    plan_declarations(LineKind::sequence, before_.sequences(), after_.sequences(), write_sequence);
    for (StateId id = 0; id < plan_.size(); ++id) {
      plan_heading(id);
      plan_init(id);
      plan_list(id, LineKind::entry, "entry / ", &State::entry, write_action);
      plan_list(id, LineKind::exit, "exit / ", &State::exit, write_action);
      plan_list(id, LineKind::activity, "do ", &State::activities, write_activity);
    }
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

  // A declaration may stand under any state, and stays there unless that would change their order.
  template <typename Declaration, typename Write>
  void plan_declarations(LineKind kind, std::span<const Declaration> old,
                         std::span<const Declaration> wanted, const Write& write) {
    std::map<std::string_view, const Declaration*> by_name;
    for (const Declaration& each : old) by_name[each.name] = &each;
    std::vector<PlannedLine> lines;
    std::vector<StateId> homes;
    for (const Declaration& each : wanted) {
      PlannedLine& line = lines.emplace_back(PlannedLine{kind, write(each)});
      homes.push_back(homes.empty() ? root : homes.back());
      const auto found = by_name.find(each.name);
      if (found == by_name.end()) continue;
      line.old = items_.at(found->second->origin.line);
      line.unchanged = line.body == write(*found->second);
      if (successor_[line.old->owner] != none) homes.back() = successor_[line.old->owner];
    }
    if (!std::ranges::is_sorted(homes)) std::ranges::fill(homes, root);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      plan_[homes[i]].items.push_back(std::move(lines[i]));
    }
  }

  std::vector<const SourceLine*> old_lines(StateId id, LineKind kind) const {
    std::vector<const SourceLine*> lines;
    if (plan_[id].old == none) return lines;
    for (const SourceLine& item : source_.states[plan_[id].old].items) {
      if (item.kind == kind) lines.push_back(&item);
    }
    return lines;
  }

  void plan_init(StateId id) {
    const State& state = after_.state(id);
    if (state.initial.empty()) return;
    const std::vector<const SourceLine*> old = old_lines(id, LineKind::init);
    const bool implied = has_implied_default(after_, id);
    const bool has_actions = !state.initial_actions.empty();
    PlannedLine line{LineKind::init, write_init(after_, state)};
    if (!old.empty()) {
      line.old = old.front();
      if (!line.old->has_arrow && implied && has_actions) {
        line.body = write_init(after_, state, false);
      }
      line.unchanged =
          line.body == write_init(before_, before_.state(plan_[id].old), line.old->has_arrow);
    } else if (implied && !has_actions && (!state.is_history() || plan_[id].old != none)) {
      return;
    }
    plan_[id].items.push_back(std::move(line));
  }

  // Actions and activities may be spread over lines in any way. Lines at either end that still fit
  // stay, and those between them share out the rest.
  template <typename Part, typename Write>
  void plan_list(StateId id, LineKind kind, std::string_view keyword,
                 std::vector<Part> State::*parts, const Write& write) {
    Spellings wanted;
    for (const Part& part : after_.state(id).*parts) wanted.push_back(write(part));
    const std::vector<const SourceLine*> lines = old_lines(id, kind);
    std::map<int, Spellings> by_line;
    if (!lines.empty()) {
      for (const Part& part : before_.state(plan_[id].old).*parts) {
        by_line[part.origin.line].push_back(write(part));
      }
    }
    const auto held = [&](std::size_t i) -> const Spellings& { return by_line[lines[i]->number]; };
    std::span<const std::string> rest = wanted;
    const auto add = [&](std::span<const std::string> taken, const SourceLine* old) {
      if (taken.empty()) return;
      plan_[id].items.push_back(
          {kind, fmt::format("{}{}", keyword, fmt::join(taken, ", ")), old,
           old != nullptr && std::ranges::equal(taken, by_line[old->number])});
    };
    std::size_t first = 0;
    for (; first < lines.size() && held(first).size() <= rest.size(); ++first) {
      if (!std::ranges::equal(held(first), rest.first(held(first).size()))) break;
      add(held(first), lines[first]);
      rest = rest.subspan(held(first).size());
    }
    std::size_t end = lines.size();
    for (; end > first && held(end - 1).size() <= rest.size(); --end) {
      if (!std::ranges::equal(held(end - 1), rest.last(held(end - 1).size()))) break;
      rest = rest.first(rest.size() - held(end - 1).size());
    }
    for (std::size_t i = first; i < end; ++i) {
      const std::size_t count = i + 1 == end ? rest.size() : std::min(held(i).size(), rest.size());
      add(rest.first(count), lines[i]);
      rest = rest.subspan(count);
    }
    if (kind == LineKind::activity) {
      for (const std::string& activity : rest) add({&activity, 1}, nullptr);
    } else if (first == end && first > 0 && !rest.empty()) {
      PlannedLine& extended = plan_[id].items.back();
      extended.body += fmt::format(", {}", fmt::join(rest, ", "));
      extended.unchanged = false;
    } else {
      add(rest, nullptr);
    }
    for (std::size_t i = end; i < lines.size(); ++i) add(held(i), lines[i]);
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
        all.push_back({source_of(each.source), each.origin.line, write_transition(chart, each),
                       write_transition(chart, {.events = each.events, .after = each.after})});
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
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const bool known = match[i] != nullptr;
      plan_[wanted[i].source].items.push_back({LineKind::transition, wanted[i].body,
                                               known ? items_.at(match[i]->line) : nullptr,
                                               known && match[i]->body == wanted[i].body});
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
