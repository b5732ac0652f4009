// Highway compiles this file once for each instruction set. Arithmetic runs in vectors. Look-ups
// run in plain loops between the stages: each lane has its own tables, and gathers are no faster.
#include "sim/chase/lanes_tick.hpp"

#include <bit>

#include "sim/chase/game.hpp"
#include "sim/chase/lanes_patches.hpp"

// Each would add to the build's time. A block needs vectors whose width is known when compiling.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/chase/lanes_tick.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace evochart::sim::chase::HWY_NAMESPACE {
namespace {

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
HWY_INLINE Ints raised(Mask mask, Event event) {
  return only(mask, all(bit_of(event) << timer_slots));
}
HWY_INLINE Ints holding(Mask mask, Guard guard) {
  return only(mask, all(1 << static_cast<int>(guard)));
}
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
  HWY_INLINE Ints pair_of(Ints cell, Ints target) const { return target * (*this)[cells] + cell; }
  HWY_INLINE LaneSet lanes_of(Mask mask) const {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Tag(), mask, bytes.data());
    return (LaneSet{bytes[0]} | LaneSet{bytes[1]} << 8) << first;
  }
};
static_assert(width <= 16, "lanes_of() reads two bytes");

HWY_INLINE Ints dice_of(Ints key, Ints now) {
  const hn::RebindToUnsigned<Tag> tag;
  auto bits = hn::BitCast(tag, key) + hn::BitCast(tag, now) * hn::Set(tag, 0x9e3779b9U);
  bits = (bits ^ hn::ShiftRight<16>(bits)) * hn::Set(tag, 0x7feb352dU);
  bits = (bits ^ hn::ShiftRight<15>(bits)) * hn::Set(tag, 0x846ca68bU);
  return hn::BitCast(Tag(), bits ^ hn::ShiftRight<16>(bits));
}

// What a step adds to the number of a cell with these links.
HWY_INLINE Ints stride(Ints links, Ints step) {
  return only(step == all(2), part<east_shift, 1>(links)) +
         only(step == all(3), part<south_shift, link_bits>(links)) -
         only(step == all(1), part<0, link_bits>(links)) -
         only(step == all(4), part<west_shift, 1>(links));
}

// Keeps `across` and `down` up to date. `sign` is 1 for a step of Ann's and -1 for one of Bob's.
HWY_INLINE void follow(Block at, Ints step, int sign) {
  const auto change = [&](int forwards, int backwards) HWY_ATTR {
    const Ints by = hn::VecFromMask(Tag(), step == all(backwards)) -
                    hn::VecFromMask(Tag(), step == all(forwards));
    return sign > 0 ? by : hn::Neg(by);
  };
  at.set(across, at[across] + change(2, 4));
  at.set(down, at[down] + change(3, 1));
}

// As in Game::sense(), a pair too far apart for any flag is not worth a cache miss.
HWY_INLINE void aim_senses(const Rules& rules, Block at) {
  const int reach = rules.reach();
  const Mask near = at[across] * at[across] + at[down] * at[down] < all(reach * reach + 1);
  at.set(within_reach, hn::VecFromMask(Tag(), near));
  at.set(pair, only(near, at.pair_of(at[ann], at[bob])));
}

// Twelve slots hold the exits over and over. If the fourth is the first again, they repeat in
// threes; if not, in fours.
HWY_INLINE Ints random_exit(Ints links, Ints byte) {
  const Ints slot = hn::ShiftRight<6>(byte + byte + byte);
  const Ints thirds = hn::ShiftRight<5>(slot * all(11));
  const Ints exits = part<exits_shift, 8>(links);
  const Mask in_threes = part<0, 2>(exits) == hn::ShiftRight<6>(exits);
  const Ints which = hn::IfThenElse(in_threes, slot - thirds - thirds - thirds, slot & all(3));
  const Ints half = hn::IfThenElse(has(which, 2), hn::ShiftRight<4>(exits), exits);
  return part<0, 2>(hn::IfThenElse(has(which, 1), hn::ShiftRight<2>(half), half)) + all(1);
}

HWY_INLINE void ann_shoots(const Rules& rules, Block at, Mask shoots, Ints luck_now) {
  const Ints now = at[tick];
  const Ints fired = count(at[shots_fired], shoots);
  const Mask empty = fired == all(rules.shots);
  at.set(shots_fired, hn::IfThenZeroElse(empty, fired));
  const Ints ready = now + hn::IfThenElse(empty, all(rules.reload_ticks), all(rules.shot_ticks));
  at.set(ready_at, shoots, ready);
  at.set(reloaded_at, empty, ready);
  const Mask hit = hn::And(shoots, luck_now < all(rules.hit_chance));
  at.set(hits, count(at[hits], hit));
  at.set(triggers, raised(empty, Event::ann_reloading) | raised(hit, Event::shot));
}

HWY_INLINE Mask ann_sees(Block at) {
  const Mask crouches = has(at[stance], 1U << posture_shift);
  return hn::TestBit(at[bearing] & at[within_reach],
                     hn::IfThenElse(crouches, all(Bearing::close), all(Bearing::visible)));
}

HWY_INLINE Mask ann_fights(Block at) {
  return hn::And(ann_sees(at), has(at[bearing], Bearing::in_range));
}

// Returns the lanes in which she took a coin.
HWY_INLINE LaneSet ann_acts(const Rules& rules, Block at) {
  const Ints now = at[tick] + all(1);
  at.set(tick, now);
  at.set(roll, dice_of(at[luck], now));
  const Ints luck_now = part<0, 16>(at[roll]);

  at.set(ticks_seen, count(at[ticks_seen], ann_sees(at)));
  const Mask fights = ann_fights(at);
  const Mask shoots = unless(fights, now < at[ready_at]);
  const Mask backs = unless(unless(fights, shoots), luck_now < all(rules.stumble_chance));
  ann_shoots(rules, at, shoots, luck_now);

  const Ints step = hn::IfThenElse(fights, only(backs, part<Bearing::away_shift, 3>(at[bearing])),
                                   part<0, 3>(at[coin_bearing]));
  const Ints to = at[ann] + stride(at[ann_links], step);
  follow(at, only(to != at[ann], step), 1);
  at.set(ann, to);
  aim_senses(rules, at);
  const Mask takes = unless(to == at[coin], fights);
  at.set(coins_taken, count(at[coins_taken], takes));
  const Mask noisy = hn::Or(takes, shoots);
  at.set(last_noise, noisy, to);
  at.set(triggers, at[triggers] | raised(noisy, Event::noise) | at[arrived]);
  at.set(outcome, only(at[coins_taken] == all(rules.coins), all(Outcome::coins_gone)) |
                      only(at[hits] == all(rules.hit_points), all(Outcome::down)));
  return at.lanes_of(takes);
}

// Returns the triggers of the timers that run out.
HWY_INLINE Ints count_down(Block at, LaneState::Field word, int first_slot) {
  const Ints low = part<0, 16>(at[word]);
  const Ints high = hn::ShiftRight<16>(at[word]);
  at.set(word, at[word] - hn::Min(low, all(1)) - hn::ShiftLeft<16>(hn::Min(high, all(1))));
  return only(low == all(1), all(1 << first_slot)) | only(high == all(1), all(2 << first_slot));
}

// Returns the lanes whose charts have something to react to.
HWY_INLINE LaneSet bob_senses(const Rules& rules, Block at) {
  const Ints now = at[bearing] & at[within_reach];
  const Ints gained = hn::AndNot(at[senses], now);
  const Ints lost = hn::AndNot(now, at[senses]);
  const Mask visible = has(now, Bearing::visible);
  at.set(senses, now);
  at.set(last_seen, visible, at[ann]);
  const Ints due = count_down(at, low_timers, 0) | count_down(at, high_timers, 2);
  at.set(triggers, at[triggers] | due | raised(has(gained, Bearing::nearby), Event::ann_near) |
                       raised(has(lost, Bearing::nearby), Event::ann_left) |
                       raised(has(gained, Bearing::visible), Event::ann_seen) |
                       raised(has(lost, Bearing::visible), Event::ann_lost));
  at.set(guards, holding(visible, Guard::ann_visible) |
                     holding(at[hits] > all(rules.wounded_hits - 1), Guard::wounded) |
                     holding(at[tick] < at[reloaded_at], Guard::ann_unarmed));
  return at.lanes_of((at[triggers] & at[stance]) > all(0));
}

// Few lanes take a step in any one tick. Each round takes one in every lane that has one left.
HWY_INLINE void bob_thinks(LaneState& state, LaneSet waiting) {
  auto& fields = state.fields;
  while (waiting != 0) {
    LaneSet again = 0;
    for (; waiting != 0; waiting &= waiting - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(waiting));
      const std::int32_t from = fields[stance][lane];
      const std::int32_t pending = fields[triggers][lane];
      const int trigger = std::countr_zero(static_cast<std::uint32_t>(pending & from));
      const FlatStep step = state.charts[lane]->step(from, trigger, fields[guards][lane]);
      const std::int32_t later = pending & step.spared & -(2 << trigger);
      fields[stance][lane] = step.stance;
      fields[triggers][lane] = later;
      fields[low_timers][lane] = (fields[low_timers][lane] & step.kept[0]) | step.started[0];
      fields[high_timers][lane] = (fields[high_timers][lane] & step.kept[1]) | step.started[1];
      again |= static_cast<LaneSet>((later & step.stance) != 0) << lane;
    }
    waiting = again;
  }
}

HWY_INLINE Mask does(Block at, Move move) { return part<move_shift, 3>(at[stance]) == all(move); }

// While Ann is visible, `last_seen` is her cell, so hunting needs no goal of its own.
HWY_INLINE Ints goal_of(Block at) {
  return hn::IfThenElse(does(at, Move::investigate), at[last_noise], at[last_seen]);
}

HWY_INLINE Ints wander(const Rules& rules, Block at, Mask wanders) {
  if (hn::AllFalse(Tag(), wanders)) return all(0);
  const Mask blocked = stride(at[bob_links], at[heading]) == all(0);
  const Mask restless = (hn::ShiftRight<16>(at[roll]) & all(0xff00)) < all(rules.turn_chance);
  at.set(heading, hn::And(wanders, hn::Or(blocked, restless)),
         random_exit(at[bob_links], part<16, 8>(at[roll])));
  return only(wanders, at[heading]);
}

// Whether Bob may take a step in this tick.
HWY_INLINE Mask is_free(const Rules& rules, Block at) {
  const Mask slowed = hn::And(has(at[stance], 1U << posture_shift),
                              at[tick] - at[stepped_at] < all(rules.crouch_step_ticks));
  return unless(at[outcome] == all(Outcome::playing), slowed);
}

HWY_INLINE Mask seeks(Block at) {
  return hn::Or(does(at, Move::search), does(at, Move::investigate));
}

HWY_INLINE Mask approaches(Block at) {
  return hn::Or(seeks(at), hn::And(does(at, Move::hunt), has(at[senses], Bearing::visible)));
}

// Returns the lanes whose episodes are over.
HWY_INLINE LaneSet bob_acts(const Rules& rules, Block at) {
  const Ints now = at[tick];
  const Mask playing = at[outcome] == all(Outcome::playing);
  const Mask free = is_free(rules, at);
  const Ints step = only(approaches(at), part<0, 3>(at[bearing])) |
                    only(does(at, Move::flee), part<Bearing::away_shift, 3>(at[bearing])) |
                    only(does(at, Move::hide), part<Bearing::hiding_shift, 3>(at[bearing])) |
                    wander(rules, at, hn::And(free, does(at, Move::wander)));
  const Ints to = at[bob] + only(free, stride(at[bob_links], step));
  const Mask moved = to != at[bob];
  follow(at, only(moved, step), -1);
  at.set(bob, to);
  at.set(stepped_at, moved, now);
  at.set(distance, count(at[distance], moved));
  at.set(arrived, raised(hn::And(seeks(at), to == goal_of(at)), Event::arrived));
  at.set(outcome, playing,
         hn::IfThenElse(to == at[ann], all(Outcome::caught),
                        only(now == all(rules.ticks), all(Outcome::time_up))));
  return at.lanes_of(at[outcome] != all(Outcome::playing));
}

// The look-ups of a tick, in each lane's table.
struct InTables {
  LaneState& state;

  HWY_INLINE void around() const {
    for (Block at{state, 0}; at.first < state.live; at.first += width) {
      at.set(coin_pair, at.pair_of(at[ann], at[coin]));
    }
    auto& fields = state.fields;
    const std::size_t live = state.live;
    for (std::size_t lane = 0; lane < live; ++lane) {
      fields[bearing][lane] = state.bearings[lane][fields[pair][lane]].bits;
      fields[coin_bearing][lane] = state.bearings[lane][fields[coin_pair][lane]].bits;
      fields[ann_links][lane] = state.links[lane][fields[ann][lane]];
      fields[bob_links][lane] = state.links[lane][fields[bob][lane]];
    }
  }

  HWY_INLINE void pairs() const {
    const std::size_t live = state.live;
    for (std::size_t lane = 0; lane < live; ++lane) {
      state.fields[bearing][lane] = state.bearings[lane][state.fields[pair][lane]].bits;
    }
  }

  HWY_INLINE void goals(const Rules& /*rules*/) const {
    for (Block at{state, 0}; at.first < state.live; at.first += width) {
      // Where Bob has no goal, the last look-up is repeated, since it cannot miss the cache.
      const Mask has_goal = part<move_shift, 3>(at[stance]) > all(Move::wander);
      at.set(pair, has_goal, at.pair_of(at[bob], goal_of(at)));
    }
    pairs();
  }
};

// The same in a large map's patches. These cost more, so each is made only where it may be used.
struct InPatches {
  LaneState& state;

  template <typename Test>
  HWY_INLINE LaneSet lanes_where(Test test) const {
    LaneSet lanes = 0;
    for (Block at{state, 0}; at.first < state.live; at.first += width)
      lanes |= at.lanes_of(test(at));
    return lanes & state.in_play();
  }

  HWY_INLINE void around() const {
    auto& fields = state.fields;
    const std::size_t live = state.live;
    for (std::size_t lane = 0; lane < live; ++lane) {
      fields[ann_links][lane] = state.links[lane][fields[ann][lane]];
      fields[bob_links][lane] = state.links[lane][fields[bob][lane]];
    }
    // Unless Bob has just stepped, the flags are those that he last sensed.
    const LaneSet changed = lanes_where([](Block at) HWY_ATTR {
      at.set(bearing, at[senses]);
      return hn::And(at[within_reach] != all(0), at[stepped_at] == at[tick]);
    });
    ask_flags(state, {changed, ann, bob, bearing});
    const LaneSet fighting = lanes_where([](Block at) HWY_ATTR { return ann_fights(at); });
    const LaneSet unready =
        lanes_where([](Block at) HWY_ATTR { return at[tick] + all(1) < at[ready_at]; });
    ask_away(state, {fighting & unready, ann, bob, bearing});
    ask_towards(state, {state.in_play() & ~fighting, ann, coin, coin_bearing});
  }

  HWY_INLINE void pairs() const {
    const LaneSet near = lanes_where([](Block at) HWY_ATTR { return at[within_reach] != all(0); });
    ask_flags(state, {near, ann, bob, bearing});
  }

  HWY_INLINE void goals(const Rules& rules) const {
    LaneSet approaching = 0;
    LaneSet fleeing = 0;
    LaneSet hiding = 0;
    for (Block at{state, 0}; at.first < state.live; at.first += width) {
      const Mask free = is_free(rules, at);
      approaching |= at.lanes_of(unless(hn::And(free, approaches(at)), at[bob] == goal_of(at)));
      fleeing |= at.lanes_of(hn::And(free, does(at, Move::flee)));
      hiding |= at.lanes_of(hn::And(free, does(at, Move::hide)));
      at.set(pair, goal_of(at));
      at.set(bearing, all(0));
    }
    ask_towards(state, {approaching & state.in_play(), bob, pair, bearing});
    ask_away(state, {fleeing & state.in_play(), bob, pair, bearing});
    ask_hiding(state, {hiding & state.in_play(), bob, pair, bearing});
  }
};

// The last block may run past the live lanes. What it works out there is never looked up.
template <typename LookUps>
HWY_INLINE LaneSet tick_with(const Rules& given, LaneState& state) {
  const LookUps look_up{state};
  const Rules rules = given;  // which no store to a lane can then alias
  const std::size_t live = state.live;
  const LaneSet in_play = state.in_play();
  LaneSet changed = 0;
  while ((changed & in_play) == 0) {
    for (Block at{state, 0}; at.first < live; at.first += width) aim_senses(rules, at);
    look_up.around();
    for (Block at{state, 0}; at.first < live; at.first += width) changed |= ann_acts(rules, at);
    look_up.pairs();
    LaneSet waiting = 0;
    for (Block at{state, 0}; at.first < live; at.first += width) waiting |= bob_senses(rules, at);
    bob_thinks(state, waiting & in_play);
    look_up.goals(rules);
    for (Block at{state, 0}; at.first < live; at.first += width) changed |= bob_acts(rules, at);
  }
  return changed & in_play;
}

}  // namespace

LaneSet tick_blocks(const Rules& rules, LaneState& state) {
  return state.patches == nullptr ? tick_with<InTables>(rules, state)
                                  : tick_with<InPatches>(rules, state);
}

}  // namespace evochart::sim::chase::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace evochart::sim::chase {

HWY_EXPORT(tick_blocks);

LaneSet tick_lanes(const Rules& rules, LaneState& state) {
  return HWY_DYNAMIC_DISPATCH(tick_blocks)(rules, state);
}

}  // namespace evochart::sim::chase
#endif
