// The random charts that a search starts from.
#include <algorithm>

#include "evolve/variation/numbers/conditions.hpp"
#include "evolve/variation/parts.hpp"
#include "evolve/variation/variation.hpp"
#include "hsm/edit/edit.hpp"
#include "sim/palette/senses.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::evolve {
namespace {

constexpr std::size_t most_starting_children = 4;

hsm::Chart declared(const sim::Palette& palette, hsm::Draft draft) {
  sim::declare_sequences(palette, draft);
  sim::declare_senses(palette, draft);
  return hsm::Chart(std::move(draft));
}

constexpr std::size_t wired_transitions = 24;
constexpr std::size_t most_wired_leaves = 12;
// With more events than this, few come in every tick, so guards are heard by `when` rules.
constexpr std::size_t most_events_to_guard = 2;

// One transition for each guard and sense, and then for each event. None has its effect yet.
std::vector<hsm::Transition> triggers_for_all(const sim::Palette& palette, sim::Random& random) {
  const std::size_t events = palette.events.size();
  const bool on_events = events > 0 && random.chance(events <= most_events_to_guard ? 0.75 : 0.5);
  std::vector<hsm::Transition> triggers;
  const auto add_condition = [&](hsm::Expression condition) {
    hsm::Transition trigger{.guard = std::move(condition), .when = !on_events};
    if (on_events) trigger.events = {random.pick(palette.events).name};
    triggers.insert(triggers.begin() + random.below(triggers.size() + 1), std::move(trigger));
  };
  for (const sim::Word& guard : palette.guards)
    add_condition(variation::guard_or_denial(guard, random));
  for (const sim::Sense& sense : palette.senses)
    add_condition(variation::random_threshold(sense, random));
  for (const sim::Word& event : palette.events) triggers.push_back({.events = {event.name}});
  return triggers;
}

// Each activity of the main channel gets a leaf before any gets a second.
void add_busy_leaves(hsm::Draft& draft, std::size_t count, const sim::Palette& palette,
                     sim::Random& random) {
  std::vector<hsm::Activity> taken;
  for (std::size_t leaf = 0; leaf < count; ++leaf) {
    const hsm::StateId id = hsm::add_child(draft, hsm::root);
    auto activity = variation::random_activity(palette, 0, taken, random);
    if (!activity) {
      taken.clear();
      activity = variation::random_activity(palette, 0, taken, random);
    }
    if (activity) draft.states[id].activities = {taken.emplace_back(std::move(*activity))};
  }
}

}  // namespace

// If there is room for a leaf for each activity, every leaf answers for itself. If not, the root
// answers for all of them.
hsm::Chart wired_chart(const Space& space, sim::Random& random) {
  const sim::Palette& palette = space.palette;
  const std::vector<hsm::Transition> triggers = triggers_for_all(palette, random);
  if (triggers.empty() || space.limits.states < 2) return random_chart(space, random);
  const std::size_t activities =
      palette.channels.empty() ? 0 : palette.channels.front().activities.size();
  std::size_t leaves =
      std::clamp<std::size_t>(wired_transitions / triggers.size(), 1, most_wired_leaves);
  const bool shares = leaves < activities;
  leaves = std::min({std::max(leaves, activities), most_wired_leaves, space.limits.states - 1});

  hsm::Draft draft{.states = {{.name = "Root"}}};
  add_busy_leaves(draft, leaves, palette, random);
  const auto answers = [&] {
    std::vector<hsm::Transition> table = triggers;
    for (hsm::Transition& answer : table) {
      if (activities == 0 && !palette.actions.empty())
        answer.actions = {variation::random_call(palette, random)};
      const bool only_acts =
          answer.when && !answer.actions.empty() && (leaves == 1 || random.chance(0.75));
      if (!only_acts) answer.targets = {1 + random.below(leaves)};
    }
    return table;
  };
  const std::vector<hsm::Transition> shared = answers();
  const bool at_root = shares && !space.limits.flat;
  for (hsm::StateId source = at_root ? 0 : 1; source <= (at_root ? 0 : leaves); ++source) {
    std::vector<hsm::Transition> table = shares ? shared : answers();
    for (hsm::Transition& answer : table) {
      answer.source = source;
      if (draft.transitions.size() < space.limits.transitions)
        draft.transitions.push_back(std::move(answer));
    }
  }
  return declared(palette, std::move(draft));
}

hsm::Chart random_chart(const Space& space, sim::Random& random) {
  hsm::Draft draft{.states = {{.name = "Root"}}};
  if (space.limits.states > 1 && space.limits.depth > 0) {
    const std::size_t most = std::min(most_starting_children, space.limits.states - 1);
    for (std::uint32_t left = 1 + random.below(most); left > 0; --left) {
      hsm::add_child(draft, hsm::root);
    }
  }
  // The leaves are the children, or else the root itself.
  const hsm::StateId first = draft.states.size() > 1 ? 1 : hsm::root;
  const auto count = static_cast<hsm::StateId>(draft.states.size() - first);
  for (hsm::StateId id = first; id < first + count; ++id) {
    if (auto activity = variation::random_activity(space.palette, 0, {}, random)) {
      draft.states[id].activities.push_back(std::move(*activity));
    }
  }
  if (count == 1 && space.palette.actions.empty()) return declared(space.palette, std::move(draft));
  // A ring makes every leaf reachable, and some get a second way out.
  for (hsm::StateId leaf = 0; leaf < count; ++leaf) {
    variation::connect(draft, first + leaf, first + (leaf + 1) % count, space, random);
  }
  for (hsm::StateId leaf = 0; leaf < count; ++leaf) {
    if (random.chance(0.5)) continue;
    const hsm::StateId target = first + random.below(count);
    variation::connect(draft, first + leaf, target, space, random);
  }
  return declared(space.palette, std::move(draft));
}

hsm::Chart complete_chart(const Space& space, std::uint32_t leaves, sim::Random& random) {
  const sim::Palette& palette = space.palette;
  hsm::Draft draft{.states = {{.name = "Root"}}};
  for (std::uint32_t leaf = 0; leaf < leaves; ++leaf) {
    const hsm::StateId id = hsm::add_child(draft, hsm::root);
    if (auto activity = variation::random_activity(palette, 0, {}, random)) {
      draft.states[id].activities.push_back(std::move(*activity));
    }
    for (const sim::Word& event : palette.events) {
      hsm::Transition& transition =
          draft.transitions.emplace_back(hsm::Transition{.source = id, .events = {event.name}});
      transition.targets = {1 + random.below(leaves)};
      if (palette.actions.empty()) continue;
      transition.actions = {variation::random_call(palette, random)};
    }
  }
  return declared(palette, std::move(draft));
}

}  // namespace evochart::evolve
