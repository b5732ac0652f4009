// The random charts that a search starts from.
#include <algorithm>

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

}  // namespace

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
