#include "sim/binding.hpp"

#include <algorithm>
#include <stdexcept>

#include "sim/palette/names.hpp"

namespace evochart::sim {
namespace {

[[noreturn]] void refuse_unadopted(const std::string& name) {
  throw std::invalid_argument("'" + name + "' does not fit the palette; adopt() the chart first");
}

template <typename Named>
std::uint32_t position_among(const std::vector<Named>& list, const std::string& name) {
  const auto found = std::ranges::find(list, name, &Named::name);
  if (found == list.end()) refuse_unadopted(name);
  return static_cast<std::uint32_t>(found - list.begin());
}

}  // namespace

Binding::Binding(const Palette& palette, const hsm::Chart& chart) : activities_{0} {
  const hsm::Index& index = chart.index();
  events_.reserve(palette.events.size());
  for (const Word& word : palette.events) events_.push_back(chart.find_event(word.name));
  for (std::size_t channel = 0; channel < palette.channels.size(); ++channel) {
    channels_.push_back(index.channels.find(channel_in_charts(palette, channel)));
  }
  for (const std::string& name : index.guards.all()) {
    guards_.push_back(position_among(palette.guards, name));
  }
  for (const std::string& name : index.senses.all()) {
    senses_.push_back(position_among(palette.senses, name));
  }
  for (const std::string& name : index.actions.all()) {
    actions_.push_back(position_among(palette.actions, name));
  }
  for (hsm::ActivityId id = 0; id < index.activities.size(); ++id) {
    const auto found = std::ranges::find(channels_, index.channel_of[id]);
    if (found == channels_.end()) refuse_unadopted(index.activities[id]);
    const Channel& channel = palette.channels[static_cast<std::size_t>(found - channels_.begin())];
    activities_.push_back(position_among(channel.activities, index.activities[id]));
  }
}

}  // namespace evochart::sim
