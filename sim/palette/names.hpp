// Goes between the things in a palette and the names that charts know them by.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/palette.hpp"

namespace evochart::sim {

std::vector<std::string> names_of(const auto& things) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const auto& thing : things) names.push_back(thing.name);
  return names;
}

/// Of all channels, in order.
std::vector<std::string> activity_names(const Palette& palette);

/// Positions in a palette, and in that channel.
struct ActivityPlace {
  std::uint32_t channel = 0;
  std::uint32_t activity = 0;
};

std::optional<ActivityPlace> find_activity(const Palette& palette, std::string_view name);

/// Empty for the main channel.
std::string_view channel_in_charts(const Palette& palette, std::size_t channel);

/// The `do` for an activity of the palette.
hsm::Activity activity_of(const Palette& palette, std::size_t channel, std::size_t activity);

/// For lists that people read: "energy in 0..36", "speed = 1 in 0.5..2" and "flee(speed = 1 in
/// 0.5..2)".
std::string caption(const Sense& sense);
std::string caption(const Argument& argument);
std::string caption(const Activity& activity);

/// Whether a transition on `descriptor` hears `event`: "door" hears "door" and "door.open".
bool hears(std::string_view descriptor, std::string_view event);

}  // namespace evochart::sim
