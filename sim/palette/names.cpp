#include "sim/palette/names.hpp"

#include <fmt/format.h>

namespace evochart::sim {

std::vector<std::string> activity_names(const Palette& palette) {
  std::vector<std::string> names;
  for (const Channel& channel : palette.channels) {
    for (const Activity& activity : channel.activities) names.push_back(activity.name);
  }
  return names;
}

std::optional<ActivityPlace> find_activity(const Palette& palette, std::string_view name) {
  for (std::uint32_t channel = 0; channel < palette.channels.size(); ++channel) {
    const std::vector<Activity>& activities = palette.channels[channel].activities;
    for (std::uint32_t activity = 0; activity < activities.size(); ++activity) {
      if (activities[activity].name == name) return ActivityPlace{channel, activity};
    }
  }
  return std::nullopt;
}

std::string_view channel_in_charts(const Palette& palette, std::size_t channel) {
  return channel == 0 ? std::string_view() : palette.channels[channel].name;
}

hsm::Activity activity_of(const Palette& palette, std::size_t channel, std::size_t activity) {
  return {.name = palette.channels[channel].activities[activity].name,
          .channel = std::string(channel_in_charts(palette, channel))};
}

std::string caption(const Sense& sense) {
  return fmt::format("{} in {}..{}", sense.name, sense.low, sense.high);
}

std::string caption(const Argument& argument) {
  return fmt::format("{} = {} in {}..{}", argument.name, argument.fallback, argument.low,
                     argument.high);
}

std::string caption(const Activity& activity) {
  std::string list;
  for (const Argument& argument : activity.arguments) {
    list += (list.empty() ? "" : ", ") + caption(argument);
  }
  return list.empty() ? activity.name : activity.name + "(" + list + ")";
}

bool hears(std::string_view descriptor, std::string_view event) {
  return event.starts_with(descriptor) &&
         (event.size() == descriptor.size() || event[descriptor.size()] == '.');
}

}  // namespace evochart::sim
