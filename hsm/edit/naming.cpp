#include "hsm/edit/naming.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "hsm/analysis/relations.hpp"
#include "hsm/ascii.hpp"
#include "hsm/build/done_events.hpp"
#include "hsm/build/visit.hpp"

namespace evochart::hsm {
namespace {

using NameParts = std::vector<std::string>;
using Renamings = std::map<std::string, std::string>;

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
std::string own_doing(const State& state) {
  NameParts parts;
  for (const bool main : {false, true}) {
    for (const Activity& activity : state.activities) {
      if (activity.channel.empty() == main) add_name_part(parts, activity.name);
    }
  }
  if (parts.size() > most_name_parts) parts.erase(parts.begin(), parts.end() - most_name_parts);
  if (parts.empty()) add_calls(parts, state.entry);
  return join_name_parts(parts, "And");
}

std::string name_for_leaf(const Chart& chart, StateId id) {
  const State& state = chart.state(id);
  if (state.is_history()) return "History";
  if (std::string own = own_doing(state); !own.empty()) return own;
  if (state.kind == StateKind::final) return "Done";
  NameParts calls;
  for (const Transition& own : chart.transitions_of(id)) add_calls(calls, own.actions);
  if (!calls.empty()) return join_name_parts(calls, "Or");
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

void follow_renamings(Draft& draft, const Renamings& renamings) {
  const auto follow = [&](auto& part) {
    const auto found = renamings.find(part.name);
    if (found != renamings.end()) part.name = found->second;
  };
  std::ranges::for_each(draft.states, follow);
  for_each_question(draft.states, draft.transitions, draft.variables, follow);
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

// A state gets its name in `wished`, unless the chart already uses that.
Renamings choose_names(const Chart& chart, std::span<const std::string> locked,
                       const Renamings& wished) {
  const std::set<std::string> pinned = names_in_done_events(chart);
  std::set<std::string> taken = pinned;
  for (const State& state : chart.states()) taken.insert(state.name);
  Renamings renamings;
  std::vector<StateId> unnamed;
  for (StateId id = 0; id < chart.states().size(); ++id) {
    const std::string& old = chart.state(id).name;
    if (!is_generated_name(old) || pinned.contains(old) || is_kept_intact(chart, id, locked)) {
      continue;
    }
    const auto wish = wished.find(old);
    if (wish != wished.end() && taken.insert(wish->second).second) {
      renamings.insert(*wish);
    } else {
      unnamed.push_back(id);
    }
  }
  std::map<std::string, std::size_t> last_number;
  for (const StateId id : unnamed) {
    const std::string stem = name_for_state(chart, id);
    std::size_t& number = last_number.try_emplace(stem, 1).first->second;
    std::string name = stem;
    while (!taken.insert(name).second) name = stem + std::to_string(++number);
    renamings.emplace(chart.state(id).name, std::move(name));
  }
  return renamings;
}

Chart with_renamings(const Chart& chart, const Renamings& renamings) {
  if (renamings.empty()) return chart;
  Draft draft = chart.draft();
  follow_renamings(draft, renamings);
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
  follow_renamings(draft, {{draft.states[id].name, name}});
}

Chart name_states(const Chart& chart, std::span<const std::string> locked) {
  return with_renamings(chart, choose_names(chart, locked, {}));
}

Chart name_states_like(const Chart& chart, const Chart& relative,
                       std::span<const std::string> locked) {
  return with_renamings(chart, choose_names(chart, locked, choose_names(relative, locked, {})));
}

}  // namespace evochart::hsm
