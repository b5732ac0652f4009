#include "sim/chase/lanes_patches.hpp"

#include <array>
#include <bit>

#include <hwy/cache_control.h>

namespace evochart::sim::chase {
namespace {

template <typename Visit>
void for_each_pair(const LaneState& state, LaneQuestion question, Visit visit) {
  const auto& cells = state.fields[question.cell];
  const auto& targets = state.fields[question.target];
  for (LaneSet rest = question.lanes; rest != 0; rest &= rest - 1) {
    const auto lane = static_cast<std::size_t>(std::countr_zero(rest));
    visit(lane, static_cast<Cell>(cells[lane]), static_cast<Cell>(targets[lane]));
  }
}

}  // namespace

void ask_flags(LaneState& state, LaneQuestion question) {
  BearingCache& patches = *state.patches;
  for_each_pair(state, question, [&](std::size_t lane, Cell cell, Cell target) {
    state.fields[question.answer][lane] = patches.sense(cell, target).bits;
  });
}

// It finds every lane's spot before it reads any, so that their cache misses overlap.
void ask_towards(LaneState& state, LaneQuestion question) {
  BearingCache& patches = *state.patches;
  const PatchStore& store = patches.store();
  std::array<PathPatch::Spot, lane_count> spots;
  for_each_pair(state, question, [&](std::size_t lane, Cell cell, Cell target) {
    spots[lane] = store.path_spot(cell, target);
    hwy::Prefetch(spots[lane].word);
  });
  for_each_pair(state, question, [&](std::size_t lane, Cell cell, Cell target) {
    const Step step = first_step_of(patches.nearer_steps(spots[lane], cell, target));
    state.fields[question.answer][lane] = static_cast<std::int32_t>(step);
  });
}

void ask_away(LaneState& state, LaneQuestion question) {
  for_each_pair(state, question, [&](std::size_t lane, Cell cell, Cell target) {
    state.fields[question.answer][lane] |=
        static_cast<std::int32_t>(state.patches->away(cell, target) << Bearing::away_shift);
  });
}

void ask_hiding(LaneState& state, LaneQuestion question) {
  for_each_pair(state, question, [&](std::size_t lane, Cell cell, Cell target) {
    state.fields[question.answer][lane] |=
        static_cast<std::int32_t>(state.patches->hiding(cell, target) << Bearing::hiding_shift);
  });
}

}  // namespace evochart::sim::chase
