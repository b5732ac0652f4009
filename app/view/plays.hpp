// A chart's replays, and how much of it ran, as web/src/documents.ts declares them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/view/replay_numbers.hpp"
#include "hsm/formats/json/json_writer.hpp"
#include "sim/world.hpp"

namespace evochart::app {

/// The test episodes that a run's charts are recorded on.
struct Sample {
  std::uint64_t test_seed = 0;
  /// Usage is counted over this many, from the first.
  std::uint32_t counted = 0;
  /// The numbers of those that are replayed.
  std::vector<std::uint32_t> replayed;
};

/// Whether a frame's entities are abridged against the last frame's. Those in a run file never are.
enum class Entities : std::uint8_t { abridged, whole };

void write_episode(hsm::JsonWriter& json, std::uint32_t number, const sim::Recording& recording,
                   const sim::Palette& palette, const ReplayNumbers& numbers,
                   Entities form = Entities::abridged);

/// Throws InputError if the chart loops, or does not suit the world.
std::string plays_document(const sim::World& world, const hsm::Chart& chart, const Sample& sample,
                           Entities form = Entities::abridged);

}  // namespace evochart::app
