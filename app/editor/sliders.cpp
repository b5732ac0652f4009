#include "app/editor/sliders.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/numbers.hpp"
#include "sim/palette/channels.hpp"

namespace evochart::app {
namespace {

// The list is written on each keystroke.
constexpr std::size_t most_sliders = 100;

struct Slider {
  std::string label;
  double value = 0;
  hsm::Interval range;
  bool whole = false;
  bool in_seconds = false;
  /// Changes the list's draft.
  std::function<void(double)> set;
  hsm::StateId state = hsm::root;
  hsm::TransitionId transition = hsm::none;
};

// For a number that nothing else bounds.
hsm::Interval up_to_double(double value) {
  const double end = std::clamp(value == 0 ? 1 : 2 * value, -hsm::max_number, hsm::max_number);
  return {std::min(end, 0.0), std::max(end, 0.0)};
}

class SliderList {
 public:
  SliderList(const hsm::Chart& chart, const sim::Palette& palette)
      : chart_(chart), palette_(palette), draft_(chart.draft()) {
    for (hsm::NamedNumber& number : draft_.numbers) {
      sliders_.push_back({.label = number.name,
                          .value = number.value,
                          .range = number.range.value_or(up_to_double(number.value)),
                          .in_seconds = number.in_seconds,
                          .set = [&number](double value) { number.value = value; }});
    }
    for (hsm::Variable& variable : draft_.variables) {
      if (variable.initial) hold_to_whole(*variable.initial);
    }
    for (state_ = 0; state_ < draft_.states.size(); ++state_) add_state(draft_.states[state_]);
    if (sliders_.size() > most_sliders) sliders_.resize(most_sliders);
  }

  SliderList(const SliderList&) = delete;

  const std::vector<Slider>& sliders() const { return sliders_; }
  /// With what the sliders have been set to.
  hsm::Chart changed_chart() const { return hsm::Chart(draft_); }

 private:
  void add_state(hsm::State& state) {
    transition_ = hsm::none;
    for (auto* actions : {&state.initial_actions, &state.entry, &state.exit}) add_actions(*actions);
    for (hsm::Activity& activity : state.activities) {
      for (hsm::Argument& argument : activity.arguments) add_argument(activity.name, argument);
    }
    for (transition_ = state.first_transition; transition_ < state.end_transition; ++transition_) {
      hsm::Transition& transition = draft_.transitions[transition_];
      if (transition.after > 0) add_delay("after", transition.after, transition.written_delay);
      if (transition.guard) add_thresholds(*transition.guard);
      add_actions(transition.actions);
    }
  }

  void add_actions(std::vector<hsm::Action>& actions) {
    hsm::for_each_action(actions, [&](hsm::Action& action) {
      if (action.delay > 0) add_delay(action.name + " after", action.delay, action.written_delay);
      if (!action.value) return;
      action.kind == hsm::Action::Kind::assign ? hold_to_whole(*action.value)
                                               : add_thresholds(*action.value);
    });
  }

  void add_argument(const std::string& activity, hsm::Argument& argument) {
    hsm::Constant& constant = argument.constant;
    const sim::Argument* const offered = sim::find_argument(palette_, activity, argument.name);
    if (offered == nullptr) return;
    const hsm::Interval range{offered->low, offered->high};
    if (!constant.number.empty()) return narrow(constant.number, range, offered->whole);
    add({.label = argument.name + " =",
         .value = constant.value,
         .range = range,
         .whole = offered->whole,
         .in_seconds = constant.in_seconds,
         .set = [&constant](double value) { constant.value = value; }});
  }

  void add_delay(std::string label, hsm::Tick& ticks, std::optional<hsm::Constant>& written) {
    constexpr auto longest = static_cast<double>(hsm::max_delay);
    if (!written) {
      const auto count = static_cast<double>(ticks);
      return add({.label = std::move(label),
                  .value = count,
                  .range = {1, std::clamp(2 * count, 20.0, longest)},
                  .whole = true,
                  .set = [&ticks](double value) {
                    ticks = static_cast<hsm::Tick>(std::clamp(value, 1.0, double{longest}));
                  }});
    }
    hsm::Constant& constant = *written;
    if (!constant.number.empty()) {
      const hsm::Interval allowed{constant.in_seconds ? 0.0 : 1.0, longest};
      return narrow(constant.number, allowed, !constant.in_seconds);
    }
    add({.label = std::move(label),
         .value = constant.value,
         .range = {0, std::max(2 * constant.value, 1.0)},
         .in_seconds = true,
         .set = [&constant](double value) { constant.value = value; }});
  }

  // A threshold is a constant that is one side of a comparison.
  void add_thresholds(hsm::Expression& condition) {
    hsm::for_each_term(condition, [&](hsm::Expression& term) {
      if (!hsm::is_comparison(term.kind)) return;
      add_threshold(term, term.operands.front(), term.operands.back());
      add_threshold(term, term.operands.back(), term.operands.front());
    });
  }

  void add_threshold(const hsm::Expression& comparison, hsm::Expression& bound,
                     const hsm::Expression& other) {
    using Kind = hsm::Expression::Kind;
    if (!hsm::is_numeral(bound.kind) && bound.kind != Kind::number) return;
    const double value = hsm::constant_value(bound);
    const bool whole = hsm::is_whole(value) && is_always_whole(other);
    if (bound.kind == Kind::number) {
      if (whole) hold_to_whole(bound);
      return;
    }
    if (std::abs(value) > hsm::max_number || sliders_.size() >= most_sliders) return;
    hsm::Expression blank = comparison;
    blank.operands[&bound == comparison.operands.data() ? 0 : 1] = {.kind = Kind::guard};
    const auto spell = [](const hsm::Expression& leaf) { return leaf.name; };
    const sim::Sense* const sense = sense_of(other);
    add({.label = std::string(hsm::trimmed(hsm::write_expression(blank, spell))),
         .value = value,
         .range = sense != nullptr ? hsm::Interval{sense->low, sense->high} : up_to_double(value),
         .whole = whole,
         .set = [&bound](double wanted) {
           bound = hsm::is_whole(wanted)
                       ? hsm::Expression{Kind::integer, static_cast<std::int64_t>(wanted)}
                       : hsm::Expression{.kind = Kind::fraction, .real = wanted};
         }});
  }

  // A sense that the chart has not declared passes for a guard.
  const sim::Sense* sense_of(const hsm::Expression& term) const {
    using enum hsm::Expression::Kind;
    if (term.kind != sense && term.kind != guard) return nullptr;
    const auto found = std::ranges::find(palette_.senses, term.name, &sim::Sense::name);
    return found == palette_.senses.end() ? nullptr : &*found;
  }

  bool is_always_whole(const hsm::Expression& sum) const {
    return !hsm::any_term(sum, [&](const hsm::Expression& term) {
      const sim::Sense* const sense = sense_of(term);
      return sense != nullptr ? !sense->whole : !hsm::is_whole(term.real);
    });
  }

  void hold_to_whole(const hsm::Expression& expression) {
    hsm::for_each_term(expression, [&](const hsm::Expression& term) {
      if (term.kind == hsm::Expression::Kind::number) sliders_[term.id].whole = true;
    });
  }

  // A named number goes only where each of its uses allows.
  void narrow(const std::string& name, hsm::Interval allowed, bool whole) {
    Slider& slider = sliders_[chart_.index().numbers.find(name)];
    slider.range = {std::clamp(slider.range.low, allowed.low, allowed.high),
                    std::clamp(slider.range.high, allowed.low, allowed.high)};
    slider.whole = slider.whole || whole;
  }

  void add(Slider slider) {
    slider.range = {std::min(slider.range.low, slider.value),
                    std::max(slider.range.high, slider.value)};
    slider.state = state_;
    slider.transition = transition_;
    sliders_.push_back(std::move(slider));
  }

  const hsm::Chart& chart_;
  const sim::Palette& palette_;
  hsm::Draft draft_;
  std::vector<Slider> sliders_;
  // The part whose numbers are being added.
  hsm::StateId state_ = hsm::root;
  hsm::TransitionId transition_ = hsm::none;
};

}  // namespace

void write_sliders(hsm::JsonWriter& json, const hsm::Chart& chart, const sim::Palette& palette) {
  const SliderList list(chart, palette);
  std::size_t place = 0;
  json.list(list.sliders(), [&](const Slider& slider) {
    json.open('{');
    json.members("label", slider.label, "value", slider.value, "low", slider.range.low, "high",
                 slider.range.high, "whole", slider.whole, "in_seconds", slider.in_seconds);
    json.members("named", place++ < chart.numbers().size(), "state", slider.state, "transition",
                 slider.transition == hsm::none ? std::nullopt : std::optional(slider.transition));
    json.close('}');
  });
}

hsm::Revision move_slider(const hsm::Chart& chart, const sim::Palette& palette, std::size_t place,
                          const std::string& label, double value) {
  SliderList list(chart, palette);
  if (place >= list.sliders().size() || list.sliders()[place].label != label) {
    throw InputError("that number is no longer in the chart");
  }
  if (std::abs(value) > hsm::max_number) {
    throw InputError(fmt::format("a number must lie between -{0:g} and {0:g}", hsm::max_number));
  }
  const Slider& slider = list.sliders()[place];
  slider.set(value);
  const std::string& state = chart.state(slider.state).name;
  const std::string text = hsm::write_constant({value, slider.in_seconds});
  hsm::Revision revision{list.changed_chart(),
                         place < chart.numbers().size()
                             ? fmt::format("set `{}` to {}", label, text)
                             : fmt::format("set `{}` in {} to {}", label, state, text)};
  revision.transition = slider.transition;
  if (slider.transition == hsm::none) revision.states = {state};
  return revision;
}

}  // namespace evochart::app
