// Small worlds on which the default search is chosen and measured. Each is hard in another way.
// They draw nothing, so their replays show only the chart.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "sim/episode_world.hpp"

namespace evochart::suite {

sim::WorldKind door_kind();
sim::WorldKind junction_kind();
sim::WorldKind kitchen_kind();
sim::WorldKind lake_kind();
sim::WorldKind meadow_kind();
sim::WorldKind pole_kind();

using PlayEpisode = sim::Ending (*)(sim::Actor& actor, sim::Random& random);

/// A world with no keys.
inline sim::WorldKind plain_kind(std::string name, sim::Palette palette, PlayEpisode play) {
  class Plain final : public sim::EpisodeWorld {
   public:
    Plain(sim::Palette its_palette, PlayEpisode its_play)
        : palette_(std::move(its_palette)), play_(its_play) {}

    const sim::Palette& palette() const override { return palette_; }
    sim::Ending play_episode(sim::Actor& actor, sim::Split split,
                             std::uint64_t seed) const override {
      sim::Random random = sim::luck(split, seed);
      return play_(actor, random);
    }

   private:
    sim::Palette palette_;
    PlayEpisode play_;
  };
  return {std::move(name),
          {},
          [palette = std::move(palette), play](const sim::Settings& /*settings*/,
                                               sim::Inputs& /*inputs*/) {
            return std::make_unique<Plain>(palette, play);
          }};
}

/// A palette's one channel.
inline std::vector<sim::Channel> channel_of(std::initializer_list<const char*> activities) {
  sim::Channel channel{.name = "main"};
  for (const char* name : activities) channel.activities.push_back({name, "#2563eb"});
  return {channel};
}

/// Ends a tick, so that a replay has a frame for it.
inline void end_tick(sim::Actor& actor) {
  if (actor.watched()) actor.draw({});
}

}  // namespace evochart::suite
