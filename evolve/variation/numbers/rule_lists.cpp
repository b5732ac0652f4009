// Founders and operators for *rule lists*: `when` rules on one state, of which the first that holds
// picks one of its children. A change to a rule affects only the situations in which it wins, so a
// list improves in small steps where a tangle of states does not.
#include <algorithm>

#include "evolve/variation/families.hpp"
#include "evolve/variation/numbers/conditions.hpp"
#include "evolve/variation/parts.hpp"
#include "hsm/edit/edit.hpp"
#include "sim/palette/senses.hpp"

namespace evochart::evolve {
namespace variation {
namespace {

// A choice between two states mostly asks which way something moves or leans.
constexpr double choice_sign_share = 0.6;

bool can_choose(const sim::Palette& palette) {
  return !palette.senses.empty() && !palette.channels.empty();
}

// Adds a child that does something other than `unlike` does, if it can. Each rule has a state of
// its own, so that a change to that touches no other rule; simplifying merges those that stay
// alike.
StateId add_leaf(Draft& draft, StateId parent, StateId unlike, const sim::Palette& palette,
                 Random& random) {
  std::vector<hsm::Activity> doing;
  if (unlike != none) doing = draft.states[unlike].activities;
  for (int draw = 0; draw < max_draws; ++draw) {
    const std::uint32_t channel = random.below(palette.channels.size());
    const std::optional<hsm::Activity> drawn = random_activity(palette, channel, doing, random);
    if (!drawn || is_among(*drawn, doing)) continue;
    std::erase_if(doing, [&](const hsm::Activity& one) { return one.channel == drawn->channel; });
    doing.push_back(*drawn);
    break;
  }
  const StateId added = hsm::add_child(draft, parent);
  draft.states[added].activities = std::move(doing);
  return added;
}

Transition when_rule(StateId source, hsm::Expression condition, StateId target) {
  return {.source = source, .guard = std::move(condition), .targets = {target}, .when = true};
}

}  // namespace

Outcome split_when(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const sim::Palette& palette = offspring.palette();
  if (!can_choose(palette)) return std::nullopt;
  const TransitionId id = choose(random, chart.transitions().size(), [&](TransitionId t) {
    const Transition& rule = chart.transition(t);
    return rule.when && rule.targets.size() == 1 && is_alternative(chart, rule.targets.front()) &&
           has_room_for_test(rule);
  });
  if (id == none) return std::nullopt;
  const Transition& old = chart.transition(id);
  const StateId usual = old.targets.front();
  Draft draft = chart.draft();
  const StateId target = add_leaf(draft, chart.state(usual).parent, usual, palette, random);
  Transition exception =
      when_rule(old.source, both(old.guard, random_test(palette, random)), target);
  Description words("added {} to {} as an exception to {}", quote(exception),
                    draft.states[target].name, quote(old));
  draft.transitions.insert(draft.transitions.begin() + id, std::move(exception));
  return offspring.replace(std::move(draft), std::move(words));
}

Outcome add_when_pair(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const sim::Palette& palette = offspring.palette();
  if (!can_choose(palette) || !chart.is_compound(root) || offspring.space().limits.flat)
    return std::nullopt;
  Draft draft = chart.draft();
  const hsm::Expression region = random_comparison(palette, random, 0);
  const StateId one = add_leaf(draft, root, none, palette, random);
  const StateId other = add_leaf(draft, root, one, palette, random);
  place(draft, when_rule(root, region, other));
  Description words("added a choice between {} and {} for {}", draft.states[one].name,
                    draft.states[other].name, quote(draft.transitions.front()));
  place(draft,
        when_rule(root, both(region, random_comparison(palette, random, choice_sign_share)), one));
  return offspring.replace(std::move(draft), std::move(words));
}

}  // namespace variation

hsm::Chart rule_list(const Space& space, sim::Random& random) {
  using namespace variation;
  if (space.limits.flat || space.limits.states < 3 || space.limits.transitions < 2)
    return wired_chart(space, random);
  Draft draft{.states = {{.name = "Root"}}};
  const StateId one = add_leaf(draft, root, none, space.palette, random);
  const StateId other = add_leaf(draft, root, one, space.palette, random);
  place(draft, when_rule(root, always(), other));
  place(draft, when_rule(root, random_comparison(space.palette, random, choice_sign_share), one));
  sim::declare_senses(space.palette, draft);
  return Chart(std::move(draft));
}

}  // namespace evochart::evolve
