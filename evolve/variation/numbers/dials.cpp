#include "evolve/variation/numbers/dials.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "sim/palette/names.hpp"

namespace evochart::evolve {
namespace {

using hsm::Expression;

constexpr double longest_delay = hsm::max_delay;

void narrow(Dial& dial, hsm::Interval range) {
  dial.range = {std::max(dial.range.low, range.low), std::min(dial.range.high, range.high)};
  if (dial.whole) dial.range = {std::ceil(dial.range.low), std::floor(dial.range.high)};
}

bool is_measured(const Expression& term) {
  return term.kind == Expression::Kind::sense || term.kind == Expression::Kind::variable;
}

}  // namespace

// A named number takes on the limits of every place where it is used, as a literal there would.
class Dials::Finder {
 public:
  Finder(Dials& found, hsm::Draft& draft, const sim::Palette& palette)
      : found_(found), draft_(draft), palette_(palette) {}

  void run() {
    for (hsm::NamedNumber& number : draft_.numbers) {
      Dial dial{.name = number.name, .value = number.value};
      if (number.range) narrow(dial, *number.range);
      found_.dials_.push_back(std::move(dial));
      found_.places_.emplace_back(&number.value);
    }
    uses_.resize(draft_.numbers.size());
    for (hsm::Variable& variable : draft_.variables) {
      if (variable.initial) look_at_value(*variable.initial);
    }
    for (state_ = 0; state_ < draft_.states.size(); ++state_) look_at(draft_.states[state_]);
    for (transition_ = 0; transition_ < draft_.transitions.size(); ++transition_) {
      hsm::Transition& transition = draft_.transitions[transition_];
      state_ = transition.source;
      look_at_delay(transition.after, transition.written_delay);
      if (transition.guard) look_at_condition(*transition.guard);
      look_at(transition.actions);
    }
    for (std::size_t at = 0; at < uses_.size(); ++at) {
      Dial& dial = found_.dials_[at];
      const hsm::Interval written = draft_.numbers[at].range.value_or(hsm::Interval());
      dial.whole = dial.whole || (uses_[at] == Use::among_wholes && hsm::is_whole(dial.value) &&
                                  hsm::is_whole(written.low) && hsm::is_whole(written.high));
      narrow(dial, dial.range);
      if (draft_.numbers[at].range) dial.span = dial.range.high - dial.range.low;
    }
  }

 private:
  enum class Use : std::uint8_t { unused, among_wholes, among_fractions };

  void add(Dial dial, Place place) {
    dial.state = state_;
    dial.transition = transition_;
    found_.dials_.push_back(std::move(dial));
    found_.places_.push_back(place);
  }

  // `whole` binds the number only if the place can take nothing else.
  void note_use(const std::string& name, const Dial& place, bool binds) {
    const auto at = static_cast<std::size_t>(
        std::ranges::find(draft_.numbers, name, &hsm::NamedNumber::name) - draft_.numbers.begin());
    Dial& dial = found_.dials_[at];
    dial.whole = dial.whole || (binds && place.whole);
    dial.span = std::max(dial.span, place.span);
    narrow(dial, place.range);
    uses_[at] = std::max(uses_[at], place.whole ? Use::among_wholes : Use::among_fractions);
  }

  void add_constant(Dial dial, hsm::Constant& constant) {
    if (!constant.number.empty()) return note_use(constant.number, dial, true);
    dial.value = constant.value;
    add(std::move(dial), &constant.value);
  }

  void look_at(hsm::State& state) {
    for (hsm::Activity& activity : state.activities) {
      for (auto& [name, constant] : activity.arguments) {
        add_constant(argument_dial(activity.name, name), constant);
      }
    }
    for (auto* actions : {&state.initial_actions, &state.entry, &state.exit}) look_at(*actions);
  }

  Dial argument_dial(const std::string& activity, const std::string& name) const {
    Dial dial{.kind = Dial::Kind::argument, .name = name};
    const std::optional<sim::ActivityPlace> place = sim::find_activity(palette_, activity);
    if (!place) return dial;
    const auto& offered = palette_.channels[place->channel].activities[place->activity].arguments;
    if (const auto found = std::ranges::find(offered, name, &sim::Argument::name);
        found != offered.end()) {
      dial.whole = found->whole;
      dial.span = found->high - found->low;
      narrow(dial, {found->low, found->high});
    }
    return dial;
  }

  void look_at(std::vector<hsm::Action>& actions) {
    hsm::for_each_action(actions, [&](hsm::Action& action) {
      look_at_delay(action.delay, action.written_delay);
      if (!action.value) return;
      action.kind == hsm::Action::Kind::assign ? look_at_value(*action.value)
                                               : look_at_condition(*action.value);
    });
  }

  void look_at_delay(hsm::Tick& ticks, std::optional<hsm::Constant>& written) {
    Dial dial{.kind = Dial::Kind::ticks, .range = {1, longest_delay}, .whole = true};
    if (written && written->in_seconds) {
      const double tick = draft_.tick.seconds;
      dial = {.kind = Dial::Kind::seconds,
              .range = {std::min(tick, written->value), tick * (longest_delay - 1)}};
    }
    if (written) {
      dial.range.low = std::min(dial.range.low, written->value);
      add_constant(std::move(dial), *written);
    } else if (ticks > 0) {
      dial.value = static_cast<double>(ticks);
      add(std::move(dial), &ticks);
    }
  }

  // What a variable is given must stay whole.
  void look_at_value(Expression& term) {
    if (term.kind == Expression::Kind::number) return note_use(term.name, {.whole = true}, true);
    if (!hsm::is_arithmetic(term.kind)) return look_at_condition(term);
    for (Expression& operand : term.operands) look_at_value(operand);
  }

  // A literal in `mode == 2` names a case, and is no threshold.
  void look_at_condition(Expression& term) {
    if (!hsm::is_comparison(term.kind)) {
      for (Expression& operand : term.operands) look_at_condition(operand);
      return;
    }
    const Dial threshold{
        .kind = Dial::Kind::threshold, .whole = is_among_wholes(term), .span = span_of(term)};
    const bool has_dials = hsm::is_ordering(term.kind) && hsm::any_term(term, is_measured);
    for (Expression& side : term.operands) look_at_term(side, threshold, has_dials);
  }

  void look_at_term(Expression& term, Dial dial, bool has_dials) {
    if (term.kind == Expression::Kind::multiply) {
      dial = {.kind = Dial::Kind::weight, .whole = !term.in_doubles};
    }
    if (hsm::is_arithmetic(term.kind)) {
      for (Expression& operand : term.operands) look_at_term(operand, dial, has_dials);
    } else if (term.kind == Expression::Kind::number) {
      note_use(term.name, dial, false);
    } else if (!hsm::is_numeral(term.kind)) {
      look_at_condition(term);
    } else if (has_dials) {
      dial.value = hsm::constant_value(term);
      add(std::move(dial), &term);
    }
  }

  const sim::Sense* sense_of(const Expression& term) const {
    if (term.kind != Expression::Kind::sense) return nullptr;
    const auto found = std::ranges::find(palette_.senses, term.name, &sim::Sense::name);
    return found == palette_.senses.end() ? nullptr : &*found;
  }

  bool is_among_wholes(const Expression& comparison) const {
    return !hsm::any_term(comparison, [&](const Expression& term) {
      const sim::Sense* sense = sense_of(term);
      return term.kind == Expression::Kind::fraction ||
             (term.kind == Expression::Kind::sense && (sense == nullptr || !sense->whole));
    });
  }

  double span_of(const Expression& term) const {
    if (const sim::Sense* sense = sense_of(term)) return sense->high - sense->low;
    double span = 0;
    for (const Expression& operand : term.operands) span += span_of(operand);
    if (term.kind != Expression::Kind::multiply) return span;
    for (const Expression& factor : term.operands) {
      if (hsm::is_numeral(factor.kind) || factor.kind == Expression::Kind::number) {
        span *= std::abs(hsm::constant_value(factor));
      }
    }
    return span;
  }

  Dials& found_;
  hsm::Draft& draft_;
  const sim::Palette& palette_;
  hsm::StateId state_ = hsm::root;
  hsm::TransitionId transition_ = hsm::none;
  std::vector<Use> uses_;  // by named number
};

Dials::Dials(hsm::Draft& draft, const sim::Palette& palette) {
  Finder(*this, draft, palette).run();
}

void Dials::set(std::size_t dial, double value) {
  if (dials_[dial].value == value) return;
  dials_[dial].value = value;
  const Place& place = places_[dial];
  if (double* const* real = std::get_if<double*>(&place)) {
    **real = value;
  } else if (hsm::Tick* const* ticks = std::get_if<hsm::Tick*>(&place)) {
    **ticks = static_cast<hsm::Tick>(value);
  } else {
    *std::get<Expression*>(place) = hsm::compose::numeral(value);
  }
}

std::vector<Dial> dials_of(const hsm::Chart& chart, const sim::Palette& palette) {
  hsm::Draft draft = chart.draft();
  const Dials dials(draft, palette);
  return {dials.all().begin(), dials.all().end()};
}

std::vector<Dial> dials_to_tune(const hsm::Chart& chart, const sim::Palette& palette) {
  std::vector<Dial> dials = dials_of(chart, palette);
  const std::span<const hsm::NamedNumber> named = chart.numbers();
  for (std::size_t at = 0; at < dials.size(); ++at) {
    Dial& dial = dials[at];
    if (at < named.size() && named[at].range) continue;
    if (at >= named.size() && !named.empty()) {
      dial.pin();
    } else {
      narrow(dial,
             {std::min(dial.value / 2, dial.value * 2), std::max(dial.value / 2, dial.value * 2)});
    }
    dial.span = dial.range.high - dial.range.low;
  }
  return dials;
}

hsm::Chart with_dial(const hsm::Chart& chart, std::size_t dial, double value) {
  hsm::Draft draft = chart.draft();
  Dials(draft, {}).set(dial, value);
  return hsm::Chart(std::move(draft));
}

bool is_tuning_of(const hsm::Chart& tuned, const hsm::Chart& chart, std::span<const Dial> allowed) {
  const sim::Palette palette;
  const std::vector<Dial> found = dials_of(tuned, palette);
  if (found.size() != allowed.size()) return false;
  hsm::Draft draft = chart.draft();
  Dials dials(draft, palette);
  for (std::size_t at = 0; at < found.size(); ++at) {
    const double value = found[at].value;
    if (value == allowed[at].value) continue;
    if (!allowed[at].range.contains(value) || (allowed[at].whole && !hsm::is_whole(value))) {
      return false;
    }
    dials.set(at, value);
  }
  // A threshold that has moved and come back may have lost its ".0".
  hsm::Draft other = tuned.draft();
  for (hsm::Draft* each : {&draft, &other}) {
    hsm::for_each_expression(each->states, each->transitions, each->variables,
                             [](Expression& whole, hsm::Origin /*origin*/) {
                               hsm::for_each_term(whole, [](Expression& term) {
                                 if (term.kind != Expression::Kind::fraction) return;
                                 term = hsm::compose::numeral(term.real);
                               });
                             });
  }
  return hsm::Chart(std::move(draft)) == hsm::Chart(std::move(other));
}

std::string dial_label(const hsm::Chart& chart, const Dial& dial) {
  if (dial.kind == Dial::Kind::named) return dial.name;
  const std::string& state = chart.state(dial.state).name;
  if (dial.kind == Dial::Kind::argument) return fmt::format("{} in {}", dial.name, state);
  const char* noun = dial.kind == Dial::Kind::threshold ? "threshold"
                     : dial.kind == Dial::Kind::weight  ? "weight"
                                                        : "delay";
  if (dial.transition == hsm::none) return fmt::format("a {} in the actions of {}", noun, state);
  return fmt::format("a {} of `{}` in {}", noun,
                     hsm::transition_label(chart, chart.transition(dial.transition)), state);
}

// By way of text, since the library's powers and logarithms differ between machines.
double rounded(double value, int digits) {
  return hsm::parse_number<double>(fmt::format("{:.{}g}", value, digits)).value_or(value) + 0.0;
}

}  // namespace evochart::evolve
