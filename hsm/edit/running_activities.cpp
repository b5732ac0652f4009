#include "hsm/edit/running_activities.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "hsm/analysis/relations.hpp"

namespace evochart::hsm {
namespace {

const Activity* own_activity(const State& state, const std::string& channel) {
  const auto found = std::ranges::find(state.activities, channel, &Activity::channel);
  return found == state.activities.end() ? nullptr : &*found;
}

std::span<const State> subtree_of(const Chart& chart, StateId id) {
  return chart.states().subspan(id, chart.state(id).end - id);
}

bool names_channel(const Chart& chart, StateId id, const std::string& channel) {
  return std::ranges::any_of(subtree_of(chart, id), [&](const State& state) {
    return own_activity(state, channel) != nullptr;
  });
}

// Whether the subtree names an activity on the channel in every configuration.
bool always_names(const Chart& chart, StateId id, const std::string& channel) {
  if (own_activity(chart.state(id), channel) != nullptr) return true;
  const auto covers = [&](StateId child) { return always_names(chart, child, channel); };
  const std::vector<StateId> children = substates(chart, id);
  return chart.is_compound(id) ? std::ranges::all_of(children, covers)
                               : std::ranges::any_of(children, covers);
}

// The deepest activity wins, so the default may go only where no other region names one.
void list_places(const Chart& chart, StateId id, const std::string& channel, bool is_wanted,
                 std::vector<StateId>& places) {
  if (always_names(chart, id, channel)) return;
  std::vector<StateId> children = substates(chart, id);
  if (is_parallel(chart, id)) {
    std::erase_if(children, [&](StateId region) { return !names_channel(chart, region, channel); });
    if (children.size() == 1) return list_places(chart, children.front(), channel, true, places);
    children.clear();
  }
  if (children.empty() && is_wanted) places.push_back(id);
  for (const StateId child : children) list_places(chart, child, channel, is_wanted, places);
}

const Activity* activity_above(const Chart& chart, StateId id) {
  for (; id != none; id = chart.state(id).parent) {
    if (const Activity* found = own_activity(chart.state(id), "")) return found;
  }
  return nullptr;
}

}  // namespace

std::set<std::string> activities_within(const Chart& chart, StateId id) {
  std::set<std::string> names;
  for (const State& state : subtree_of(chart, id)) {
    for (const Activity& activity : state.activities) names.insert(activity.name);
  }
  if (const Activity* above = activity_above(chart, id);
      above != nullptr && !always_names(chart, id, "")) {
    names.insert(above->name);
  }
  return names;
}

Chart with_defaults_shown(const Chart& chart, std::span<const Activity> defaults,
                          std::span<const std::string> locked) {
  std::optional<Draft> draft;
  for (const Activity& usual : defaults) {
    std::vector<StateId> places;
    list_places(chart, root, usual.channel, usual.channel.empty(), places);
    for (const StateId id : places) {
      if (is_kept_intact(chart, id, locked)) continue;
      if (!draft) draft = chart.draft();
      std::vector<Activity>& own = draft->states[id].activities;
      own.insert(usual.channel.empty() ? own.begin() : own.end(), usual);
    }
  }
  return draft ? Chart(*std::move(draft)) : chart;
}

const Activity* inherited_activity(const Chart& chart, StateId id) {
  if (chart.index().activities.size() == 0 || own_activity(chart.state(id), "") != nullptr) {
    return nullptr;
  }
  for (StateId inner = id; inner != root; inner = chart.state(inner).parent) {
    const StateId parent = chart.state(inner).parent;
    const auto may_overrule = [&](StateId region) {
      return region != inner && names_channel(chart, region, "");
    };
    if (is_parallel(chart, parent) && std::ranges::any_of(chart.children(parent), may_overrule)) {
      return nullptr;
    }
    if (const Activity* found = own_activity(chart.state(parent), "")) return found;
  }
  return nullptr;
}

bool runs_new_activity(const Chart& chart, StateId id, const Chart& original) {
  const StateId namesake = original.find_state(chart.state(id).name);
  if (namesake == none) return true;
  const std::set<std::string> before = activities_within(original, namesake);
  const Index& index = chart.index();
  return std::ranges::any_of(activities_within(chart, id), [&](const std::string& activity) {
    const std::string& channel = index.channels[index.channel_of[index.activities.find(activity)]];
    return !before.contains(activity) &&
           (channel.empty() || names_channel(original, namesake, channel));
  });
}

}  // namespace evochart::hsm
