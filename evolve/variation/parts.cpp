#include "evolve/variation/parts.hpp"

#include <algorithm>
#include <bit>

#include "evolve/variation/numbers/conditions.hpp"
#include "sim/palette/names.hpp"

namespace evochart::evolve::variation {
namespace {

constexpr double timer_share = 0.25;
constexpr double guarded_share = 0.2;
constexpr double joined_share = 0.15;
// Where there are activities. Without them a chart acts by its actions alone, and each has one.
constexpr double acting_share = 0.25;
constexpr double stray_channel_share = 0.15;
constexpr double when_share = 0.3;
constexpr double sensing_guard_share = 0.6;

}  // namespace

hsm::Expression guard_or_denial(const sim::Word& word, Random& random) {
  hsm::Expression guard{.kind = hsm::Expression::Kind::guard, .name = word.name};
  if (random.chance(0.5)) return guard;
  return {.kind = hsm::Expression::Kind::logical_not, .operands = {std::move(guard)}};
}

hsm::Tick random_delay(hsm::Tick longest, Random& random) {
  longest = std::min(longest, hsm::max_delay);
  while (true) {
    const hsm::Tick low = hsm::Tick{1} << random.below(std::bit_width(longest));
    const hsm::Tick delay = low + random.below(low);
    if (delay <= longest) return delay;
  }
}

bool draw_trigger(Transition& transition, const sim::Palette& palette, Random& random) {
  if (palette.longest_timer > 0 && (palette.events.empty() || random.chance(timer_share))) {
    transition.events.clear();
    transition.after = random_delay(palette.longest_timer, random);
  } else if (!palette.events.empty()) {
    transition.events.assign(1, random.pick(palette.events).name);
    transition.after = 0;
  } else {
    return false;
  }
  transition.when = false;
  transition.written_delay.reset();
  return true;
}

hsm::Expression random_guard(const sim::Palette& palette, Random& random) {
  using enum hsm::Expression::Kind;
  const std::size_t count = palette.guards.size();
  if (!palette.senses.empty() && (count == 0 || random.chance(sensing_guard_share))) {
    return random_condition(palette, random);
  }
  const std::size_t first = random.below(count);
  hsm::Expression left = guard_or_denial(palette.guards[first], random);
  if (count < 2 || !random.chance(joined_share)) return left;
  const std::size_t second = (first + 1 + random.below(count - 1)) % count;
  hsm::Expression right = guard_or_denial(palette.guards[second], random);
  return {.kind = random.chance(0.5) ? logical_and : logical_or,
          .operands = {std::move(left), std::move(right)}};
}

hsm::Action random_call(const sim::Palette& palette, Random& random) {
  return {.name = random.pick(palette.actions).name};
}

std::optional<Transition> random_transition(std::span<const Transition> others, StateId source,
                                            StateId target, const sim::Palette& palette,
                                            Random& random) {
  const bool has_triggers = !palette.events.empty() || palette.longest_timer > 0;
  for (int draw = 0; draw < max_draws; ++draw) {
    Transition transition{.source = source};
    // A `when` rule that leads to its own source would never do anything.
    if (!palette.senses.empty() && source != target &&
        (!has_triggers || random.chance(when_share))) {
      transition.when = true;
      transition.guard = random_condition(palette, random);
    } else if (!draw_trigger(transition, palette, random)) {
      break;
    } else if (has_conditions(palette) && random.chance(guarded_share)) {
      transition.guard = random_guard(palette, random);
    }
    if (clashes(others, source, transition)) continue;
    if (!palette.actions.empty() && (palette.channels.empty() || random.chance(acting_share))) {
      transition.actions.push_back(random_call(palette, random));
    }
    transition.targets = {target};
    return transition;
  }
  return std::nullopt;
}

bool connect(Draft& draft, StateId source, StateId target, const Space& space, Random& random) {
  if (draft.transitions.size() >= space.limits.transitions) return false;
  auto transition = random_transition(draft.transitions, source, target, space.palette, random);
  if (!transition) return false;
  place(draft, std::move(*transition));
  return true;
}

std::uint32_t channel_of(const sim::Palette& palette, const hsm::Activity& activity) {
  if (const auto place = sim::find_activity(palette, activity.name)) return place->channel;
  // A restricted palette may lack the activity, but has its channel.
  for (std::uint32_t channel = 0; channel < palette.channels.size(); ++channel) {
    if (activity.channel == sim::channel_in_charts(palette, channel)) return channel;
  }
  return none;
}

bool uses_channel(std::span<const State> states, StateId id, const sim::Palette& palette,
                  std::uint32_t channel) {
  for (StateId inner = id; inner < states[id].end; ++inner) {
    for (const hsm::Activity& activity : states[inner].activities) {
      if (channel_of(palette, activity) == channel) return true;
    }
  }
  return false;
}

std::uint32_t channel_near(std::span<const State> states, StateId id, const sim::Palette& palette,
                           Random& random) {
  const std::size_t count = palette.channels.size();
  if (count > 1 && !random.chance(stray_channel_share)) {
    for (; id != none; id = states[id].parent) {
      const std::uint32_t used = choose(random, count, [&](std::uint32_t channel) {
        return uses_channel(states, id, palette, channel);
      });
      if (used != none) return used;
    }
  }
  return choose(random, count, [&](std::uint32_t channel) {
    return !palette.channels[channel].activities.empty();
  });
}

std::optional<hsm::Activity> random_activity(const sim::Palette& palette, std::uint32_t channel,
                                             std::span<const hsm::Activity> unlike,
                                             Random& random) {
  if (channel >= palette.channels.size()) return std::nullopt;
  const std::vector<sim::Activity>& offered = palette.channels[channel].activities;
  const std::uint32_t chosen = choose(random, offered.size(), [&](std::uint32_t id) {
    return !offered[id].arguments.empty() ||
           std::ranges::find(unlike, offered[id].name, &hsm::Activity::name) == unlike.end();
  });
  if (chosen == none) return std::nullopt;
  return with_random_arguments(palette, channel, chosen, random);
}

bool is_among(const hsm::Activity& activity, std::span<const hsm::Activity> others) {
  return std::ranges::any_of(others, [&](const hsm::Activity& other) {
    return other.name == activity.name && other.arguments == activity.arguments;
  });
}

hsm::Activity with_random_arguments(const sim::Palette& palette, std::size_t channel,
                                    std::size_t position, Random& random) {
  hsm::Activity activity = sim::activity_of(palette, channel, position);
  for (const sim::Argument& offered : palette.channels[channel].activities[position].arguments) {
    activity.arguments.push_back(
        {offered.name, hsm::Constant{random_value(offered, palette, random)}});
  }
  return activity;
}

}  // namespace evochart::evolve::variation
