// Translates between a chart's own ids and positions in a palette, so that no tick looks up a name.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hsm/machine.hpp"
#include "sim/palette.hpp"

namespace evochart::sim {

class Binding {
 public:
  /// Throws std::invalid_argument unless the chart has been through adopt().
  Binding(const Palette& palette, const hsm::Chart& chart);

  /// What to send a machine for the palette's event at `position`.
  hsm::EventId event(std::size_t position) const { return events_[position]; }
  /// The palette's position of a guard that a machine asks its host about.
  std::uint32_t guard(hsm::GuardId id) const { return guards_[id]; }
  /// The same for a sense.
  std::uint32_t sense(hsm::SenseId id) const { return senses_[id]; }
  /// The palette's position of an action that a machine has its host carry out.
  std::uint32_t action(hsm::ActionId id) const { return actions_[id]; }
  /// An activity's position within its channel. `none` gives 0, the channel's default.
  std::uint32_t activity(hsm::ActivityId id) const { return activities_[id + 1U]; }

  /// The same for the activity that a machine runs on the palette's `channel`.
  std::uint32_t activity(const hsm::Machine& machine, std::size_t channel) const {
    const hsm::ChannelId id = channels_[channel];
    return id == hsm::none ? 0 : activity(machine.activity(id));
  }

  /// What that activity is run with.
  std::span<const hsm::Argument> arguments(const hsm::Machine& machine, std::size_t channel) const {
    const hsm::ChannelId id = channels_[channel];
    return id == hsm::none ? std::span<const hsm::Argument>() : machine.arguments(id);
  }

 private:
  std::vector<hsm::EventId> events_;
  std::vector<hsm::ChannelId> channels_;
  std::vector<std::uint32_t> guards_;
  std::vector<std::uint32_t> senses_;
  std::vector<std::uint32_t> actions_;
  // By id + 1, so that `none` wraps round to the first entry, which stands for the default.
  std::vector<std::uint32_t> activities_;
};

}  // namespace evochart::sim
