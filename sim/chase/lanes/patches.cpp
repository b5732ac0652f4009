#include "sim/chase/lanes/patches.hpp"

#include <array>
#include <bit>

#include <hwy/cache_control.h>

namespace evochart::sim::chase {
namespace {

template <typename Visit>
void for_each_of(LaneSet lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

auto cells_in(const LaneState& state, LaneState::Field field) {
  return
      [&cells = state.fields[field]](std::size_t lane) { return static_cast<Cell>(cells[lane]); };
}

}  // namespace

// Both of these go over the lanes once for each link in a chain of loads, so that the lanes' cache
// misses overlap.
void sense_in_patches(LaneState& state, LaneSet lanes) {
  BearingCache& patches = *state.patches;
  const auto ann = cells_in(state, LaneState::ann);
  const auto bob = cells_in(state, LaneState::bob);
  std::array<SensePatch::Spot, lane_count> spots;
  for_each_of(lanes, [&](std::size_t lane) {
    spots[lane] = patches.store().sense_spot(ann(lane), bob(lane));
    hwy::Prefetch(spots[lane].senses);
  });
  for_each_of(lanes, [&](std::size_t lane) {
    const unsigned senses = patches.sense(spots[lane], ann(lane), bob(lane));
    state.fields[LaneState::sensed][lane] = static_cast<std::int32_t>(senses);
  });
}

void step_in_patches(LaneState& state,
                     const std::array<LaneSet, BearingTable::plane_count>& lanes) {
  BearingCache& patches = *state.patches;
  const PatchStore& store = patches.store();
  const auto cell = cells_in(state, LaneState::asker);
  const auto target = cells_in(state, LaneState::target);
  const auto& [towards, away, hiding] = lanes;
  std::array<const PathPatch*, lane_count> paths;
  std::array<Point, lane_count> places;
  for_each_of(towards | away, [&](std::size_t lane) {
    paths[lane] = store.paths.find(target(lane));
    places[lane] = store.grid.place(cell(lane));
    hwy::Prefetch(paths[lane]);
  });
  std::array<PathPatch::Spot, lane_count> spots;
  for_each_of(towards | away, [&](std::size_t lane) {
    const PathPatch::Spot spot =
        paths[lane] != nullptr ? paths[lane]->spot(places[lane]) : PathPatch::nowhere();
    spots[lane] = spot;
    hwy::Prefetch(spot.word - 1);
    hwy::Prefetch(spot.word + 1);
  });
  const auto answer = [&](LaneSet asking, auto find) {
    for_each_of(asking, [&](std::size_t lane) {
      state.fields[LaneState::entry][lane] = static_cast<std::int32_t>(find(lane));
    });
  };
  answer(hiding, [&](std::size_t lane) { return patches.hiding(cell(lane), target(lane)); });
  answer(towards, [&](std::size_t lane) {
    return patches.towards(spots[lane], cell(lane), target(lane)) - 1;
  });
  answer(away,
         [&](std::size_t lane) { return patches.away(spots[lane], cell(lane), target(lane)); });
}

void measure_in_patches(LaneState& state, std::size_t path, LaneSet lanes) {
  const auto bob = cells_in(state, LaneState::bob);
  const auto target = cells_in(state, field_for(LaneState::last_seen, path));
  for_each_of(lanes, [&](std::size_t lane) {
    state.fields[field_for(LaneState::last_seen_steps, path)][lane] =
        state.patches->steps(bob(lane), target(lane), state.sensing->last_paths[lane][path]);
  });
}

}  // namespace evochart::sim::chase
