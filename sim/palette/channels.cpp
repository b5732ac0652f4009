#include "sim/palette/channels.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "sim/palette/faults.hpp"
#include "sim/palette/names.hpp"

namespace evochart::sim {
namespace {

hsm::Activity require_activity(const Palette& palette, const std::string& name) {
  if (const auto place = find_activity(palette, name)) {
    return activity_of(palette, place->channel, place->activity);
  }
  throw InputError(fmt::format("this world has no activity '{}'{}", name,
                               suggestion(name, activity_names(palette))));
}

void take_channel_from(const hsm::Chart& model, hsm::Activity& activity) {
  const hsm::Index& index = model.index();
  const hsm::ActivityId id = index.activities.find(activity.name);
  if (id != hsm::none) activity.channel = index.channels[index.channel_of[id]];
}

}  // namespace

hsm::Draft on_palette_channels(const Palette& palette, const hsm::Chart& chart) {
  hsm::Draft draft = chart.draft();
  for (hsm::State& state : draft.states) {
    for (hsm::Activity& activity : state.activities) {
      if (const auto place = find_activity(palette, activity.name)) {
        activity.channel = channel_in_charts(palette, place->channel);
      }
    }
  }
  return draft;
}

hsm::Chart with_channels_of(const hsm::Chart& model, hsm::Draft draft) {
  for (hsm::State& state : draft.states) {
    for (hsm::Activity& activity : state.activities) take_channel_from(model, activity);
  }
  return hsm::Chart(std::move(draft));
}

hsm::Activity activity_for(const Palette& palette, const hsm::Chart& chart,
                           const std::string& name) {
  hsm::Activity activity = require_activity(palette, name);
  take_channel_from(chart, activity);
  return activity;
}

hsm::Revision set_activity(const Palette& palette, const hsm::Chart& chart, hsm::StateId id,
                           const std::string& channel, const std::optional<std::string>& activity) {
  const bool is_main = !palette.channels.empty() && palette.channels.front().name == channel;
  const std::string spelled = is_main ? "" : channel;
  const auto is_on_it = [&](const hsm::Activity& each) {
    return each.channel == spelled || each.channel == channel;
  };
  hsm::Draft draft = on_palette_channels(palette, chart);
  std::vector<hsm::Activity>& own = draft.states[id].activities;
  const auto place = std::ranges::find_if(own, is_on_it) - own.begin();
  const std::string& name = chart.state(id).name;
  std::string summary = place == std::ssize(own)
                            ? fmt::format("{} has no activity on {}", name, channel)
                            : fmt::format("took `{}` from {}", (own.begin() + place)->name, name);
  std::vector<hsm::Argument> arguments;
  if (place < std::ssize(own) && (own.begin() + place)->name == activity) {
    arguments = (own.begin() + place)->arguments;
  }
  std::erase_if(own, is_on_it);
  if (activity) {
    hsm::Activity added = require_activity(palette, *activity);
    added.arguments = std::move(arguments);
    if (!is_on_it(added)) {
      throw InputError(
          fmt::format("the activity '{}' is not on the channel '{}'", *activity, channel));
    }
    own.insert(own.begin() + place, added);
    summary = fmt::format("made {} do `{}`", name, *activity);
  }
  return {with_channels_of(chart, std::move(draft)), summary, {name}};
}

hsm::Revision set_argument(const Palette& palette, const hsm::Chart& chart, hsm::StateId id,
                           const std::string& activity, const std::string& argument,
                           const std::string& value) {
  hsm::Revision revision = hsm::revise::set_argument(chart, id, activity, argument, value);
  const Argument* const offered = find_argument(palette, activity, argument);
  const hsm::Activity& doing =
      *std::ranges::find(revision.chart.state(id).activities, activity, &hsm::Activity::name);
  const auto given = std::ranges::find(doing.arguments, argument, &hsm::Argument::name);
  if (given == doing.arguments.end()) return revision;
  if (offered == nullptr) {
    throw InputError(fmt::format("the activity '{}' has no argument '{}'", activity, argument));
  }
  if (!accepts(*offered, given->constant.value)) {
    throw InputError(fmt::format("'{}' must be a {}number from {} to {}", argument,
                                 offered->whole ? "whole " : "", offered->low, offered->high));
  }
  return revision;
}

const Argument* find_argument(const Palette& palette, const std::string& activity,
                              const std::string& argument) {
  const auto place = find_activity(palette, activity);
  if (!place) return nullptr;
  const auto& offered = palette.channels[place->channel].activities[place->activity].arguments;
  const auto found = std::ranges::find(offered, argument, &Argument::name);
  return found == offered.end() ? nullptr : &*found;
}

hsm::Revision dissolve(const Palette& palette, const hsm::Chart& chart, hsm::StateId id) {
  hsm::Revision revision =
      hsm::revise::dissolve(hsm::Chart(on_palette_channels(palette, chart)), id);
  revision.chart = with_channels_of(chart, revision.chart.draft());
  return revision;
}

}  // namespace evochart::sim
