#include "hsm/edit/naming.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "hsm/analysis/relations.hpp"
#include "hsm/ascii.hpp"
#include "hsm/build/done_events.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/edit/running_activities.hpp"

namespace evochart::hsm {
namespace {

using NameParts = std::vector<std::string>;
// By state; empty for one that keeps its name.
using NewNames = std::vector<std::string>;

constexpr std::size_t most_name_parts = 2;

// "turn_left" gives "TurnLeft". Letters beyond ASCII stay as they are.
std::string camel_cased(std::string_view name) {
  std::string word;
  bool starts_word = true;
  for (const char c : name) {
    const bool kept = is_alphanumeric(c) || static_cast<unsigned char>(c) >= 0x80;
    if (kept) word += starts_word ? to_capital(c) : c;
    starts_word = !kept;
  }
  return word;
}

void add_name_part(NameParts& parts, std::string_view name) {
  std::string part = camel_cased(name);
  if (!part.empty() && std::ranges::count(parts, part) == 0) parts.push_back(std::move(part));
}

void add_calls(NameParts& parts, const std::vector<Action>& actions) {
  for (const Action& action : actions) {
    if (action.kind == Action::Kind::call) add_name_part(parts, action.name);
  }
}

std::string join_name_parts(const NameParts& parts, std::string_view link) {
  std::string name;
  for (std::size_t i = 0; i < std::min(parts.size(), most_name_parts); ++i) {
    name.append(i == 0 ? "" : link).append(parts[i]);
  }
  return name;
}

// The main channel comes last, as in CrouchAndSearch. Empty for a state that does nothing itself.
std::string own_doing(const State& state, const Activity* inherited = nullptr) {
  NameParts parts;
  for (const bool main : {false, true}) {
    for (const Activity& activity : state.activities) {
      if (activity.channel.empty() == main) add_name_part(parts, activity.name);
    }
  }
  if (!parts.empty() && inherited != nullptr) add_name_part(parts, inherited->name);
  if (parts.size() > most_name_parts) parts.erase(parts.begin(), parts.end() - most_name_parts);
  if (parts.empty()) add_calls(parts, state.entry);
  return join_name_parts(parts, "And");
}

std::string name_for_leaf(const Chart& chart, StateId id) {
  const State& state = chart.state(id);
  if (state.is_history()) return "History";
  const Activity* inherited = inherited_activity(chart, id);
  if (std::string own = own_doing(state, inherited); !own.empty()) return own;
  if (state.kind == StateKind::final) return "Done";
  NameParts calls;
  calls.reserve(most_name_parts);
  for (const Transition& own : chart.transitions_of(id)) add_calls(calls, own.actions);
  if (!calls.empty()) return join_name_parts(calls, "Or");
  if (inherited != nullptr) return camel_cased(inherited->name);
  // While a region is in such a state, the others may well be busy.
  if (forks_between(chart, root, id) && chart.index().activities.size() > 0) return "Off";
  for (StateId above = state.parent; above != none; above = chart.state(above).parent) {
    if (!chart.state(above).activities.empty()) return own_doing(chart.state(above));
  }
  return state.first_timer < state.end_timer ? "Wait" : "Idle";
}

std::string name_for_group(const Chart& chart, StateId id) {
  const State& state = chart.state(id);
  const bool is_region = chart.state(state.parent).kind == StateKind::parallel;
  std::set<std::string> channels;
  NameParts held;
  for (StateId inner = id; inner < state.end; ++inner) {
    for (const Activity& activity : chart.state(inner).activities) {
      channels.insert(activity.channel);
      if (activity.channel.empty()) add_name_part(held, activity.name);
    }
  }
  if (is_region && channels.size() == 1 && held.empty()) return camel_cased(*channels.begin());
  const std::string suffix = is_region ? "Region" : "Group";
  if (const std::string own = own_doing(state); !own.empty()) return own + suffix;
  if (held.size() == most_name_parts) return join_name_parts(held, "Or");
  if (!held.empty()) return held.front() + suffix;
  StateId leaf = id;
  while (!chart.is_leaf(leaf)) ++leaf;
  return name_for_leaf(chart, leaf) + suffix;
}

// With a number after it, the name must be neither a bare number nor a generated name.
std::string fit_for_numbering(const std::string& name) {
  const bool unfit = name.empty() || is_digit(name[0]) || is_generated_name(name + "2");
  return unfit ? "Do" + name : name;
}

std::string name_for_state(const Chart& chart, StateId id) {
  if (id == root) return "Root";
  return fit_for_numbering(chart.is_leaf(id) ? name_for_leaf(chart, id)
                                             : name_for_group(chart, id));
}

// Such an event may also be raised by hand or sent from outside, so its name has to stay.
std::set<std::string> names_in_done_events(const Chart& chart) {
  std::set<std::string> names;
  const auto note = [&](const std::vector<std::string>& events) {
    for (const std::string& event : events) {
      const std::string_view rest = completed_state(event);
      if (!rest.empty()) names.emplace(rest.substr(0, rest.find('.')));
    }
  };
  for (const Transition& transition : chart.transitions()) note(transition.events);
  for (const Sequence& sequence : chart.sequences()) note(sequence.events);
  return names;
}

// As in "CrouchAndSearch" for a state that has stopped crouching.
bool spells_lost_activity(const Chart& chart, StateId id, const Chart& original) {
  const std::string& name = chart.state(id).name;
  const std::set<std::string> kept = activities_within(chart, id);
  return std::ranges::any_of(
      activities_within(original, original.find_state(name)), [&](const std::string& activity) {
        return !kept.contains(activity) && name.find(camel_cased(activity)) != std::string::npos;
      });
}

bool is_misnamed(const Chart& chart, StateId id, std::span<const Chart> originals) {
  const State& state = chart.state(id);
  if (is_generated_name(state.name)) return true;
  const auto has_it = [&](const Chart& original) {
    return original.find_state(state.name) != none;
  };
  const auto differs = [&](const Chart& original) {
    return runs_new_activity(chart, id, original) || spells_lost_activity(chart, id, original);
  };
  return id != root && !state.is_history() && std::ranges::any_of(originals, has_it) &&
         std::ranges::all_of(originals, differs);
}

// A state gets its name in `wished`, unless the chart already uses that.
NewNames choose_names(const Chart& chart, const Naming& naming, NewNames wished) {
  const std::set<std::string> pinned = names_in_done_events(chart);
  std::vector<Chart> originals;
  originals.reserve(naming.originals.size());
  for (const Chart& original : naming.originals) {
    originals.push_back(with_defaults_shown(original, naming.defaults, naming.locked));
  }
  std::unordered_set<std::string_view> taken(pinned.begin(), pinned.end(), 2 * wished.size());
  NewNames names = std::move(wished);
  std::vector<StateId> unnamed;
  for (StateId id = 0; id < names.size(); ++id) {
    const std::string& old = chart.state(id).name;
    if ((!names[id].empty() || is_misnamed(chart, id, originals)) && !pinned.contains(old) &&
        !is_kept_intact(chart, id, naming.locked)) {
      unnamed.push_back(id);
    } else {
      names[id].clear();
      taken.insert(old);
    }
  }
  std::erase_if(unnamed,
                [&](StateId id) { return !names[id].empty() && taken.insert(names[id]).second; });
  std::unordered_map<std::string, std::size_t> last_number;
  for (const StateId id : unnamed) {
    auto& [stem, number] = *last_number.try_emplace(name_for_state(chart, id), 1).first;
    names[id] = stem;
    while (!taken.insert(names[id]).second) names[id] = stem + std::to_string(++number);
  }
  return names;
}

Chart with_names(const Chart& chart, const NewNames& names) {
  if (std::ranges::all_of(names, [](const std::string& name) { return name.empty(); }))
    return chart;
  Draft draft = chart.draft();
  const auto rename = [&](auto& part, StateId id) {
    if (!names[id].empty()) part.name = names[id];
  };
  for (StateId id = 0; id < names.size(); ++id) rename(draft.states[id], id);
  for_each_question(draft.states, draft.transitions, draft.variables,
                    [&](Expression& question) { rename(question, question.id); });
  return Chart(std::move(draft));
}

}  // namespace

bool is_generated_name(std::string_view name) {
  return name.size() > 1 && name[0] == 'S' && std::ranges::all_of(name.substr(1), is_digit);
}

std::string name_after(std::string_view activity) {
  return fit_for_numbering(camel_cased(activity));
}

std::string numbered_name(const Draft& draft, const std::string& stem) {
  std::set<std::string_view> taken;
  for (const State& state : draft.states) taken.insert(state.name);
  std::string name = stem;
  for (std::size_t number = 2; taken.contains(name); ++number) name = stem + std::to_string(number);
  return name;
}

void rename_state(Draft& draft, StateId id, const std::string& name) {
  for (Transition& transition : draft.transitions) {
    std::ranges::replace(transition.events, done_event_of(draft.states[id].name),
                         done_event_of(name));
  }
  const auto follow = [old = draft.states[id].name, name](auto& part) {
    if (part.name == old) part.name = name;
  };
  std::ranges::for_each(draft.states, follow);
  for_each_question(draft.states, draft.transitions, draft.variables, follow);
}

Chart name_states(const Chart& chart, const Naming& naming) {
  const Chart shown = with_defaults_shown(chart, naming.defaults, naming.locked);
  return with_names(shown, choose_names(shown, naming, NewNames(chart.states().size())));
}

std::pair<Chart, Chart> name_states_alike(const Chart& chart, const Chart& relative,
                                          const Naming& naming) {
  const Chart shown = with_defaults_shown(chart, naming.defaults, naming.locked);
  const Chart other = with_defaults_shown(relative, naming.defaults, naming.locked);
  const NewNames names = choose_names(shown, naming, NewNames(chart.states().size()));
  NewNames wished;
  wished.reserve(relative.states().size());
  for (const State& state : relative.states()) {
    const StateId id = chart.find_state(state.name);
    wished.push_back(id == none ? std::string() : names[id]);
  }
  return {with_names(shown, names),
          with_names(other, choose_names(other, naming, std::move(wished)))};
}

}  // namespace evochart::hsm
