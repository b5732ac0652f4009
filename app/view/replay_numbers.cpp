#include "app/view/replay_numbers.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"

namespace evochart::app {
namespace {

// Digits hardly compress. A value that fired has more, so as to lie on its side of the threshold.
constexpr int digits_at_a_tick = 4;
constexpr int digits_when_fired = 7;

double to_digits(double value, int digits) {
  if (hsm::is_whole(value)) return value;
  return hsm::parse_number<double>(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

bool reads_sense(const hsm::Transition& transition, const std::string& name) {
  const auto is_it = [&](const hsm::Expression& term) {
    return term.kind == hsm::Expression::Kind::sense && term.name == name;
  };
  bool found = transition.guard && hsm::any_term(*transition.guard, is_it);
  hsm::for_each_action(transition.actions, [&](const hsm::Action& action) {
    found = found || (action.value && hsm::any_term(*action.value, is_it));
  });
  return found;
}

}  // namespace

ReplayNumbers::ReplayNumbers(const sim::Palette& palette, std::vector<hsm::Chart> charts,
                             ShownSenses shown)
    : palette_(palette), charts_(std::move(charts)) {
  for (std::size_t position = 0; position < palette.senses.size(); ++position) {
    const auto declares = [&](const hsm::Chart& chart) {
      return chart.index().senses.find(palette.senses[position].name) != hsm::none;
    };
    if (shown == ShownSenses::all || std::ranges::any_of(charts_, declares)) {
      shown_.push_back(position);
    }
  }
  for (const hsm::Chart& chart : charts_) {
    for (const hsm::Transition& transition : chart.transitions()) {
      std::vector<std::size_t>& own = reads_.emplace_back();
      for (std::size_t at = 0; at < shown_.size(); ++at) {
        if (reads_sense(transition, palette.senses[shown_[at]].name)) own.push_back(at);
      }
    }
  }
  for (const sim::Channel& channel : palette.channels) {
    for (const sim::Activity& activity : channel.activities) {
      has_arguments_ = has_arguments_ || !activity.arguments.empty();
    }
  }
}

void ReplayNumbers::write_episode_members(hsm::JsonWriter& json) const {
  if (shown_.empty()) return;
  json.list("senses", shown_, [&](std::size_t at) { json.value(palette_.senses[at].name); });
}

void ReplayNumbers::write_frame_members(hsm::JsonWriter& json, const sim::Frame& frame,
                                        const sim::Frame* last) const {
  const sim::Frame blank;
  const sim::Frame& before = last != nullptr ? *last : blank;
  if (const std::vector<double> senses = senses_in(frame); senses != senses_in(before)) {
    json.members("senses", senses);
  }
  if (const std::vector<std::string> now = arguments_in(frame); now != arguments_in(before)) {
    json.members("arguments", now);
  }
  const auto reads_any = [&](hsm::TransitionId id) { return !reads_[id].empty(); };
  if (frame.senses_when_fired.size() != frame.fired.size() ||
      std::ranges::none_of(frame.fired, reads_any)) {
    return;
  }
  const std::vector<double>* values = frame.senses_when_fired.data();
  json.list("readings", frame.fired, [&](hsm::TransitionId id) {
    json.list(reads_[id], [&](std::size_t at) {
      json.tuple(at, to_digits((*values)[shown_[at]], digits_when_fired));
    });
    ++values;
  });
}

std::vector<double> ReplayNumbers::senses_in(const sim::Frame& frame) const {
  std::vector<double> values;
  for (const std::size_t at : shown_) {
    if (at < frame.senses.size()) values.push_back(to_digits(frame.senses[at], digits_at_a_tick));
  }
  return values;
}

std::vector<std::string> ReplayNumbers::arguments_in(const sim::Frame& frame) const {
  std::vector<std::string> texts;
  for (std::size_t channel = 0; has_arguments_ && channel < frame.activities.size(); ++channel) {
    const std::vector<sim::Activity>& offered = palette_.channels[channel].activities;
    const auto running =
        std::ranges::find(offered, frame.activities[channel], &sim::Activity::name);
    std::string& text = texts.emplace_back();
    if (running == offered.end()) continue;
    const std::span<const hsm::Argument> given = given_to(running->name, frame);
    for (const sim::Argument& argument : running->arguments) {
      const auto found = std::ranges::find(given, argument.name, &hsm::Argument::name);
      text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", argument.name,
                          found != given.end() ? found->constant.value : argument.fallback);
    }
  }
  return texts;
}

// An activity runs for the deepest active state that names it, and of equals the first.
std::span<const hsm::Argument> ReplayNumbers::given_to(const std::string& activity,
                                                       const sim::Frame& frame) const {
  const hsm::State* owner = nullptr;
  std::span<const hsm::Argument> given;
  for (hsm::StateId id : frame.active) {
    auto chart = charts_.begin();
    for (; id >= chart->states().size(); ++chart) {
      id -= static_cast<hsm::StateId>(chart->states().size());
    }
    for (; id != hsm::none; id = chart->state(id).parent) {
      const hsm::State& state = chart->state(id);
      const auto found = std::ranges::find(state.activities, activity, &hsm::Activity::name);
      if (found == state.activities.end() || (owner != nullptr && owner->depth >= state.depth)) {
        continue;
      }
      owner = &state;
      given = found->arguments;
    }
  }
  return given;
}

}  // namespace evochart::app
