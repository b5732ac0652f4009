// Vectors of lanes, and their look-ups. Arithmetic runs in vectors. Look-ups run in plain loops:
// each lane has its own tables, and gathers are no faster.
//
// It has no guard, since lanes/tick.cpp includes it once for each instruction set.
#include <array>
#include <bit>
#include <utility>

#include <hwy/highway.h>

#include "sim/chase/lanes/patches.hpp"

HWY_BEFORE_NAMESPACE();
namespace evochart::sim::chase::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using enum LaneState::Field;
using Tag = hn::ScalableTag<std::int32_t>;
using Ints = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
constexpr std::size_t width = hn::MaxLanes(Tag());

template <typename Number>
HWY_INLINE Ints all(Number number) {
  return hn::Set(Tag(), static_cast<std::int32_t>(number));
}
HWY_INLINE Mask has(Ints bits, unsigned flag) { return hn::TestBit(bits, all(flag)); }
HWY_INLINE Mask unless(Mask mask, Mask exception) { return hn::AndNot(exception, mask); }
HWY_INLINE Ints only(Mask mask, Ints value) { return hn::IfThenElseZero(mask, value); }
HWY_INLINE Ints count(Ints number, Mask mask) { return number - hn::VecFromMask(Tag(), mask); }
template <int shift, int bits>
HWY_INLINE Ints part(Ints word) {
  return hn::ShiftRight<shift>(word) & all((1 << bits) - 1);
}

// One vector's worth of lanes.
struct Block {
  LaneState& state;
  std::size_t first;

  HWY_INLINE Ints operator[](LaneState::Field field) const {
    return hn::Load(Tag(), &state.fields[field][first]);
  }
  HWY_INLINE void set(LaneState::Field field, Ints value) const {
    hn::Store(value, Tag(), &state.fields[field][first]);
  }
  HWY_INLINE void set(LaneState::Field field, Mask where, Ints value) const {
    set(field, hn::IfThenElse(where, value, (*this)[field]));
  }
  HWY_INLINE void set(LaneState::Field field, Mask mask) const {
    set(field, hn::VecFromMask(Tag(), mask));
  }
  HWY_INLINE Mask is(LaneState::Field field) const { return hn::MaskFromVec((*this)[field]); }
  HWY_INLINE LaneSet lanes_of(Mask mask) const {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Tag(), mask, bytes.data());
    return (LaneSet{bytes[0]} | LaneSet{bytes[1]} << 8) << first;
  }
};
static_assert(width <= 16, "lanes_of() reads two bytes");

template <typename Arrays>
HWY_INLINE void look_up(LaneState& state, const Arrays& arrays, LaneState::Field place,
                        LaneState::Field into) {
  const auto fetch = [&](std::size_t lane) HWY_ATTR {
    state.fields[into][lane] = arrays[lane][state.fields[place][lane]];
  };
  const std::size_t live = state.live;
  std::size_t lane = 0;
  for (; lane + 8 <= live; lane += 8) {
    for (std::size_t next = 0; next < 8; ++next) fetch(lane + next);
  }
  for (; lane < live; ++lane) fetch(lane);
}

// A look-up has three stages: each block asks, a plain loop finds the answers, and each block reads
// its own. A lane that asks nothing reads 0. A step is asked for towards the target in the lanes
// of `approaches`.
struct InTables {
  std::array<LaneSet, 2> measuring{};

  static HWY_INLINE void ask(Block at, Mask asks, Ints cell, Ints row) {
    const Ints number = (row * at[cells] + cell) | hn::VecFromMask(Tag(), hn::Not(asks));
    at.set(entry_number, number);
    at.set(byte_number, hn::ShiftRight<1>(number));
  }
  static HWY_INLINE void ask_senses(Block at, Mask asks) { ask(at, asks, at[ann], at[bob]); }
  static HWY_INLINE void ask_step(Block at, Ints cell, Ints goal, Mask away, Mask hiding) {
    const Mask later_plane = hn::Or(away, hiding);
    ask(at, hn::Or(at.is(approaches), later_plane), cell,
        goal + only(later_plane, at[cells]) + only(hiding, at[cells]));
  }

  static HWY_INLINE void find_senses(LaneState& state) {
    look_up(state, state.tables, byte_number, entry);
  }
  static HWY_INLINE void find_steps(LaneState& state) {
    look_up(state, state.tables, byte_number, entry);
  }

  // `path` is 0 for that to where Bob last saw Ann, and 1 for that to the last noise. The lengths
  // go to last_seen_steps and the field after it. Few change in a tick, so only those are visited.
  HWY_INLINE void ask_length(Block at, std::size_t path, Mask asks) {
    const LaneState::Field place = field_for(last_seen_entry, path);
    const Ints number = at[field_for(last_seen, path)] * at[cells] + at[bob];
    measuring[path] |= at.lanes_of(unless(asks, number == at[place]));
    at.set(place, asks, number);
  }
  HWY_INLINE void find_lengths(LaneState& state, std::size_t path) {
    const auto& places = state.fields[field_for(last_seen_entry, path)];
    LaneSet rest = std::exchange(measuring[path], 0) & state.in_play();
    for (; rest != 0; rest &= rest - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(rest));
      state.fields[field_for(last_seen_steps, path)][lane] =
          state.sensing->lengths[lane][places[lane]];
    }
  }

  static HWY_INLINE Ints found(Block at) {
    return hn::IfThenElse(has(at[entry_number], 1), hn::ShiftRight<4>(at[entry]),
                          part<0, 4>(at[entry]));
  }
  static HWY_INLINE Ints senses_found(Block at) { return found(at); }
};

// These look-ups cost more, so only the lanes that ask are visited.
struct InPatches {
  LaneSet sensing = 0;
  std::array<LaneSet, BearingTable::plane_count> stepping{};
  std::array<LaneSet, 2> measuring{};

  HWY_INLINE void ask_senses(Block at, Mask asks) {
    const Mask same = hn::And(at[ann] == at[sensed_ann], at[bob] == at[sensed_bob]);
    sensing |= at.lanes_of(unless(asks, same));
    at.set(sensed_ann, at[ann]);
    at.set(sensed_bob, at[bob]);
    at.set(sensed, only(same, at[sensed]));
  }
  HWY_INLINE void ask_step(Block at, Ints cell, Ints goal, Mask away, Mask hiding) {
    stepping[BearingTable::towards_plane] |= at.lanes_of(at.is(approaches));
    stepping[BearingTable::away_plane] |= at.lanes_of(away);
    stepping[BearingTable::hiding_plane] |= at.lanes_of(hiding);
    at.set(asker, cell);
    at.set(target, goal);
    at.set(entry, all(0));
  }

  HWY_INLINE void find_senses(LaneState& state) {
    sense_in_patches(state, std::exchange(sensing, 0) & state.in_play());
  }
  HWY_INLINE void find_steps(LaneState& state) {
    for (LaneSet& lanes : stepping) lanes &= state.in_play();
    step_in_patches(state, std::exchange(stepping, {}));
  }

  HWY_INLINE void ask_length(Block at, std::size_t path, Mask asks) {
    measuring[path] |= at.lanes_of(asks);
  }
  HWY_INLINE void find_lengths(LaneState& state, std::size_t path) {
    measure_in_patches(state, path, std::exchange(measuring[path], 0) & state.in_play());
  }

  static HWY_INLINE Ints found(Block at) { return at[entry]; }
  static HWY_INLINE Ints senses_found(Block at) { return at[sensed]; }
};

}  // namespace evochart::sim::chase::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
