// Operators on `when` rules, comparisons and numbers.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "evolve/variation/families.hpp"
#include "evolve/variation/numbers/conditions.hpp"
#include "evolve/variation/numbers/dials.hpp"
#include "evolve/variation/parts.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/edit/edit.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::evolve::variation {
namespace {

using hsm::Expression;

constexpr double converted_share = 0.25;
constexpr double from_parent_share = 0.4;
constexpr double other_channel_share = 0.3;
constexpr double opposite_return_share = 0.3;
constexpr double alternative_test_share = 0.25;
constexpr double twins_share = 0.7;
constexpr double fresh_value_share = 0.1;

// Lists the parts that && and || join, or with `junctions` those operators themselves.
void list_tests(Expression& condition, std::vector<Expression*>& found, bool junctions = false) {
  const bool joins = hsm::is_junction(condition.kind);
  if (joins == junctions) found.push_back(&condition);
  if (!joins) return;
  for (Expression& operand : condition.operands) list_tests(operand, found, junctions);
}

Expression opposite(Expression condition) {
  using enum Expression::Kind;
  if (condition.kind == logical_not) return std::move(condition.operands[0]);
  if (condition.kind == less || condition.kind == greater) {
    condition.kind = condition.kind == less ? greater : less;
  } else if (hsm::is_junction(condition.kind)) {
    condition.kind = condition.kind == logical_and ? logical_or : logical_and;
    for (Expression& operand : condition.operands) operand = opposite(std::move(operand));
  } else {
    return hsm::compose::negation(std::move(condition));
  }
  return condition;
}

// Has `change` edit the guard of a random transition that `suits`.
template <typename Suits, typename Change>
Outcome change_condition(Offspring& offspring, Random& random, const Suits& suits,
                         const Change& change) {
  const TransitionId id = choose(random, offspring.transitions().size(), [&](TransitionId t) {
    return offspring.is_prompted(t) && suits(offspring.transition(t));
  });
  if (id == none) return std::nullopt;
  const Transition& old = offspring.transition(id);
  Transition changed = old;
  change(changed.guard);
  if (!changed.guard || same_guard(changed, old) ||
      clashes(offspring.transitions_of(old.source), old.source, changed, &old)) {
    return std::nullopt;
  }
  Description words("changed the condition of {} in {} to `{}`", quote(old),
                    offspring.state(old.source).name, hsm::write_expression(*changed.guard));
  offspring.begin_edit().transitions[id] = std::move(changed);
  return offspring.end_edit(std::move(words));
}

// Redraws a test, or only its direction, or gives its sense a weighted partner, or takes that away.
void retarget(Expression& test, const sim::Palette& palette, Random& random) {
  const std::uint32_t way = random.below(4);
  if (way == 0) {
    test = opposite(std::move(test));
    return;
  }
  if (way == 1 && !palette.senses.empty() && hsm::is_ordering(test.kind) &&
      hsm::is_numeral(test.operands[1].kind)) {
    Expression& side = test.operands[0];
    const auto own = std::ranges::find(palette.senses, side.name, &sim::Sense::name);
    const sim::Sense& other = random.pick(palette.senses);
    if (own != palette.senses.end() && own->name != other.name) {
      return add_weighted_sense(test, *own, other, random);
    }
    if (side.kind == Expression::Kind::add || side.kind == Expression::Kind::subtract) {
      Expression first = std::move(side.operands[0]);
      side = std::move(first);
      return;
    }
  }
  test = random_test(palette, random);
}

// More than usual only where the range is too narrow for those to tell its values apart.
int digits_for(hsm::Interval range) {
  const double size = std::max(std::abs(range.low), std::abs(range.high));
  int digits = significant_digits;
  double width = range.high - range.low;
  while ((width *= 10) <= size) ++digits;
  return digits;
}

// A step at one of several scales, of the dial's span or of the value itself.
double nudged(const Dial& dial, double value, Random& random) {
  static constexpr std::array scales = {0.5, 0.15, 0.05, 0.01};
  const double size = dial.span > 0 && (value == 0 || random.chance(0.5)) ? dial.span
                      : value != 0                                        ? std::abs(value)
                                                                          : 1;
  double step = size * random.pick(scales);
  step *= random.unit();
  if (dial.whole) step = std::floor(step) + 1;
  double next = random.chance(0.5) ? value + step : value - step;
  if (dial.range.high - dial.range.low <= dial.span && random.chance(fresh_value_share)) {
    next = dial.range.low + random.unit() * dial.span;
  }
  next = rounded(dial.whole ? std::round(next) : next, digits_for(dial.range));
  return std::clamp(next, dial.range.low, dial.range.high);
}

// Outside a tuning, a named number with no range is fixed, and timers are change_timer's.
bool is_free(const Dial& dial, const Chart& chart, const Space& space) {
  if (dial.range.low >= dial.range.high) return false;
  if (!space.tuned.empty()) return true;
  if (dial.kind == Dial::Kind::named) {
    return chart.numbers()[chart.index().numbers.find(dial.name)].range.has_value();
  }
  return dial.kind != Dial::Kind::ticks &&
         (dial.kind != Dial::Kind::seconds || space.palette.longest_timer > 0);
}

// A rule and its exceptions repeat a comparison, which means one thing only while they agree.
void set_twins(Dials& dials, std::size_t of, double value) {
  const Dial own = dials.all()[of];
  if (own.value == 0 || (own.kind != Dial::Kind::threshold && own.kind != Dial::Kind::weight))
    return;
  for (std::size_t at = 0; at < dials.all().size(); ++at) {
    const Dial& other = dials.all()[at];
    if (other.kind == own.kind && other.value == own.value && other.span == own.span)
      dials.set(at, value);
  }
}

}  // namespace

Outcome add_when(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const sim::Palette& palette = offspring.palette();
  if (!has_conditions(palette)) return std::nullopt;
  Transition rule{.guard = random_condition(palette, random), .when = true};
  Draft draft = chart.draft();
  const TransitionId old = choose_prompted(offspring, random);
  const bool converts = old != none && random.chance(converted_share);
  // Where charts act by actions alone, a rule with no target acts in every tick that it holds.
  const bool only_acts =
      !converts && palette.channels.empty() && !palette.actions.empty() && random.chance(0.5);
  if (only_acts) {
    rule.source = choose(random, chart.states().size(),
                         [&](StateId id) { return is_ordinary(chart.state(id)); });
    rule.actions = {random_call(palette, random)};
  } else if (converts) {
    Transition gone = take(draft, old);
    rule.source = gone.source;
    rule.targets = std::move(gone.targets);
    rule.actions = std::move(gone.actions);
    rule.origin = gone.origin;
  } else {
    const Flags reachable = reachable_states(chart);
    const auto [source, target] =
        choose_pair(random, reachable.size(), reachable.size(), [&](StateId from, StateId to) {
          return reachable[from] != 0 && is_ordinary(chart.state(from)) &&
                 is_alternative(chart, to) &&
                 (chart.state(to).parent == from || are_alternatives(chart, from, to));
        });
    if (source == none) return std::nullopt;
    rule.source = source;
    rule.targets = {target};
  }
  if (clashes(draft.transitions, rule.source, rule)) return std::nullopt;
  const std::string& source = chart.state(rule.source).name;
  Description words = only_acts  ? Description("added {} to {}", quote(rule), source)
                      : converts ? Description("changed {} of {} to {}",
                                               quote(chart.transition(old)), source, quote(rule))
                                 : Description("added {} from {} to {}", quote(rule), source,
                                               chart.state(rule.targets.front()).name);
  place(draft, std::move(rule));
  return offspring.replace(std::move(draft), std::move(words));
}

// A new state seldom pays until it has the right way in and a way out, so all three come at once.
Outcome add_when_state(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const sim::Palette& palette = offspring.palette();
  if (!has_conditions(palette)) return std::nullopt;
  const Flags reachable = reachable_states(chart);
  StateId usual = choose(random, reachable.size(), [&](StateId id) {
    return reachable[id] != 0 && is_alternative(chart, id) && is_ordinary(chart.state(id));
  });
  Draft draft = chart.draft();
  const StateId neighbour = usual == none ? root : usual;
  if (usual == none) {
    if (!chart.is_leaf(root) || chart.state(root).kind != StateKind::normal) return std::nullopt;
    usual = hsm::add_child(draft, root);
    draft.states[usual].activities.swap(draft.states[root].activities);
  }
  const StateId parent = draft.states[usual].parent;
  const StateId added = hsm::add_child(draft, parent);
  const std::uint32_t first = channel_near(chart.states(), neighbour, palette, random);
  for (std::uint32_t channel = 0; channel < palette.channels.size(); ++channel) {
    if (channel != first && !random.chance(other_channel_share)) continue;
    if (auto activity = random_activity(palette, channel, {}, random)) {
      draft.states[added].activities.push_back(std::move(*activity));
    }
  }
  if (palette.channels.empty() && !palette.actions.empty()) {
    draft.states[added].entry.push_back(random_call(palette, random));
  }
  const Expression condition = random_condition(palette, random);
  Transition way_in{.guard = condition, .targets = {added}, .when = true};
  way_in.source = random.chance(from_parent_share) ? parent : usual;
  Description words("added {}, entered from {} {}", draft.states[added].name,
                    draft.states[way_in.source].name, quote(way_in));
  place(draft, std::move(way_in));
  if (random.chance(opposite_return_share) ||
      !connect(draft, added, usual, offspring.space(), random)) {
    place(draft, {.source = added, .guard = opposite(condition), .targets = {usual}, .when = true});
  }
  return offspring.replace(std::move(draft), std::move(words));
}

Outcome add_comparison(Offspring& offspring, Random& random) {
  if (!has_conditions(offspring.palette())) return std::nullopt;
  return change_condition(offspring, random, has_room_for_test, [&](auto& guard) {
    Expression test = random_test(offspring.palette(), random);
    guard = random.chance(alternative_test_share) && guard
                ? hsm::compose::binary(Expression::Kind::logical_or, *guard, std::move(test))
                : both(guard, std::move(test));
  });
}

Outcome drop_comparison(Offspring& offspring, Random& random) {
  const auto has_several = [](const Transition& transition) {
    return transition.guard && hsm::is_junction(transition.guard->kind);
  };
  return change_condition(offspring, random, has_several, [&](auto& guard) {
    std::vector<Expression*> junctions;
    if (guard) list_tests(*guard, junctions, true);
    Expression& junction = *random.pick(junctions);
    Expression kept = std::move(random.pick(junction.operands));
    junction = std::move(kept);
  });
}

Outcome change_comparison(Offspring& offspring, Random& random) {
  if (!has_conditions(offspring.palette())) return std::nullopt;
  const auto is_guarded = [](const Transition& transition) { return transition.guard.has_value(); };
  return change_condition(offspring, random, is_guarded, [&](auto& guard) {
    std::vector<Expression*> tests;
    if (guard) list_tests(*guard, tests);
    retarget(*random.pick(tests), offspring.palette(), random);
  });
}

Outcome nudge_number(Offspring& offspring, Random& random) {
  const Chart& chart = offspring.chart();
  const Space& space = offspring.space();
  Draft draft = chart.draft();
  Dials dials(draft, space.whole_palette());
  const std::span<const Dial> limits = space.tuned.empty() ? dials.all() : space.tuned;
  const std::uint32_t at = choose(
      random, limits.size(), [&](std::uint32_t one) { return is_free(limits[one], chart, space); });
  if (at == none) return std::nullopt;
  const double old = dials.all()[at].value;
  for (int draw = 0; draw < max_draws; ++draw) {
    const double value = nudged(limits[at], old, random);
    // A weight keeps its sign, which the sum that it stands in already shows.
    if (value == old || (limits[at].kind == Dial::Kind::weight && value * old <= 0)) continue;
    Description words("changed {} from {} to {}", dial_label(chart, dials.all()[at]),
                      hsm::write_decimal(old), hsm::write_decimal(value));
    if (is_steered(space.palette) && space.tuned.empty() && random.chance(twins_share)) {
      set_twins(dials, at, value);
    }
    dials.set(at, value);
    return offspring.replace(std::move(draft), std::move(words));
  }
  return std::nullopt;
}

}  // namespace evochart::evolve::variation
