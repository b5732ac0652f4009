// Highway compiles this file once for each instruction set.
#include "sim/chase/lanes/tick.hpp"

#include <bit>

// Each would add to the build's time. A block needs vectors whose width is known when compiling.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/chase/lanes/tick.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

#include "sim/chase/lanes/vectors.hpp"
// This must follow lanes/vectors.hpp.
#include "sim/chase/lanes/facts.hpp"

HWY_BEFORE_NAMESPACE();
namespace evochart::sim::chase::HWY_NAMESPACE {
namespace {

HWY_INLINE Ints raised(Mask mask, Event event) {
  return only(mask, all(bit_of(event) << first_event_trigger));
}
HWY_INLINE Ints holding(Mask mask, Guard guard) {
  return only(mask, all(1 << static_cast<int>(guard)));
}

HWY_INLINE Ints dice_of(Ints key) {
  const hn::RebindToUnsigned<Tag> tag;
  auto bits = hn::BitCast(tag, key);
  bits = (bits ^ hn::ShiftRight<16>(bits)) * hn::Set(tag, 0x7feb352dU);
  bits = (bits ^ hn::ShiftRight<15>(bits)) * hn::Set(tag, 0x846ca68bU);
  return hn::BitCast(Tag(), bits ^ hn::ShiftRight<16>(bits));
}

// Takes a step that no wall blocks, and returns the new cell. `who` is `ann` or `bob`.
HWY_INLINE Ints take_step(Block at, LaneState::Field who, Ints step) {
  const Mask north = step == all(1);
  const Mask south = step == all(3);
  const Ints eastwards = count(hn::VecFromMask(Tag(), step == all(4)), step == all(2));
  const Ints southwards = count(hn::VecFromMask(Tag(), north), south);
  at.set(across, who == ann ? at[across] + eastwards : at[across] - eastwards);
  at.set(down, who == ann ? at[down] + southwards : at[down] - southwards);
  const Ints to = at[who] + eastwards + only(south, part<south_shift, link_bits>(at[mover_links])) -
                  only(north, part<0, link_bits>(at[mover_links]));
  at.set(who, to);
  return to;
}

// Turns the entry that was looked up into a step.
HWY_INLINE Ints step_of(Block at, Ints found) {
  return hn::IfThenElse(at.is(approaches), part<0, 2>(found) + all(1), found);
}

// As in Game::sense(), a pair too far apart to sense each other is not worth a cache miss.
HWY_INLINE Mask within_reach(const Rules& rules, Block at) {
  return hn::Max(hn::Abs(at[across]), hn::Abs(at[down])) < all(rules.reach() + 1);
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

HWY_INLINE void ann_shoots(const Rules& rules, Block at, Ints luck_now) {
  const Ints now = at[tick];
  const Ints fired = count(at[shots_fired], at.is(shoots));
  const Mask empty = fired == all(rules.shots);
  at.set(shots_fired, hn::IfThenZeroElse(empty, fired));
  const Ints ready = now + hn::IfThenElse(empty, all(rules.reload_ticks), all(rules.shot_ticks));
  at.set(ready_at, at.is(shoots), ready);
  at.set(reloaded_at, empty, ready);
  const Mask hit = hn::And(at.is(shoots), luck_now < all(rules.hit_chance));
  at.set(hits, count(at[hits], hit));
  at.set(triggers, raised(empty, Event::ann_reloading) | raised(hit, Event::shot));
}

template <typename Bearings>
HWY_INLINE void ann_chooses(const Rules& rules, Block at, Bearings& bearings) {
  at.set(tick, at[tick] + all(1));
  at.set(luck, at[luck] + all(0x9e3779b9U));
  at.set(roll, dice_of(at[luck]));
  const Ints luck_now = part<0, 16>(at[roll]);

  const Ints steps = hn::Abs(at[across]) + hn::Abs(at[down]);
  const Mask unseen =
      hn::And(has(at[stance], 1U << posture_shift), steps > all(rules.crouch_seen_steps));
  const Mask sees = unless(has(bearings.senses_found(at), visible_bit), unseen);
  at.set(ticks_seen, count(at[ticks_seen], sees));
  const Mask aims = unless(sees, steps > all(rules.range_steps));
  const Mask unready = at[tick] < at[ready_at];
  at.set(fights, aims);
  at.set(shoots, unless(aims, unready));
  ann_shoots(rules, at, luck_now);

  const Mask backs = unless(hn::And(aims, unready), luck_now < all(rules.stumble_chance));
  at.set(approaches, hn::Not(hn::Or(aims, at[ann] == at[coin])));
  bearings.ask_step(at, at[ann], hn::IfThenElse(aims, at[bob], at[coin]), backs,
                    hn::FirstN(Tag(), 0));
}

// Returns the lanes in which she took a coin.
HWY_INLINE LaneSet ann_moves(const Rules& rules, Block at, Ints found) {
  const Ints to = take_step(at, ann, step_of(at, found));
  const Mask takes = unless(to == at[coin], at.is(fights));
  at.set(coins_taken, count(at[coins_taken], takes));
  const Mask noisy = hn::Or(takes, at.is(shoots));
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
HWY_INLINE LaneSet bob_senses(const Rules& rules, Block at, Ints now) {
  const Ints gained = hn::AndNot(at[senses], now);
  const Ints lost = hn::AndNot(now, at[senses]);
  const Mask visible = has(now, visible_bit);
  at.set(senses, now);
  at.set(last_seen, visible, at[ann]);
  const Ints due = count_down(at, low_timers, 0) | count_down(at, high_timers, 2);
  at.set(triggers, at[triggers] | due | raised(has(gained, nearby_bit), Event::ann_near) |
                       raised(has(lost, nearby_bit), Event::ann_left) |
                       raised(has(gained, visible_bit), Event::ann_seen) |
                       raised(has(lost, visible_bit), Event::ann_lost));
  at.set(facts, holding(visible, Guard::ann_visible) |
                    holding(at[hits] > all(rules.wounded_hits - 1), Guard::wounded) |
                    holding(at[tick] < at[reloaded_at], Guard::ann_unarmed));
  return at.lanes_of((at[triggers] & at[stance]) > all(0));
}

// For sensing charts, after bob_senses(). Returns the lanes that have yet to react.
template <typename Bearings, typename EachBlock>
HWY_INLINE LaneSet bob_compares(const Rules& rules, LaneState& state, Bearings& bearings,
                                const EachBlock& each_block) {
  const LaneFacts& lanes = *state.sensing;
  const std::array<bool, 2> measures = lanes.measures;
  each_block([&](Block at) HWY_ATTR {
    const Mask visible = has(at[senses], visible_bit);
    at.set(seen_at, visible, at[tick]);
    at.set(heard_at, has(at[triggers], bit_of(Event::noise) << first_event_trigger), at[tick]);
    const auto wants = [&](Sense sense, LaneState::Field since) HWY_ATTR {
      return hn::And(has(at[senses_read], bit_of(sense)), at[since] > all(0));
    };
    if (measures[0]) bearings.ask_length(at, 0, unless(wants(Sense::ann_steps, seen_at), visible));
    if (measures[1]) bearings.ask_length(at, 1, wants(Sense::noise_steps, heard_at));
  });
  if (measures[0]) bearings.find_lengths(state, 0);
  if (measures[1]) bearings.find_lengths(state, 1);
  each_block([&](Block at) HWY_ATTR {
    pack_senses(rules, at);
    test_thresholds(lanes, at);
  });
  if (!lanes.sums.empty()) test_sums(state);
  LaneSet waiting = 0;
  each_block([&](Block at) HWY_ATTR { waiting |= repeat_reactions(lanes, at); });
  return waiting;
}

// Takes all of a lane's steps of this tick, and remembers what they came to.
HWY_INLINE void react(LaneState& state, std::size_t lane) {
  auto& fields = state.fields;
  std::uint8_t& oldest = state.sensing->oldest[lane];
  LaneFacts::Reactions& memory = state.sensing->reactions[oldest];
  oldest = static_cast<std::uint8_t>((oldest + 1U) % state.sensing->reactions.size());
  FlatStep whole{.stance = fields[stance][lane]};
  std::int32_t pending = fields[triggers][lane];
  const std::int32_t known = fields[facts][lane];
  std::int32_t heard = ~all_triggers | whole.stance;
  std::int32_t asked = 0;
  memory.situation[lane] = (whole.stance & ~all_triggers) | pending;
  do {
    const int trigger = std::countr_zero(static_cast<std::uint32_t>(pending & whole.stance));
    const FlatStep& step = state.charts[lane]->step(whole.stance, trigger, known, asked);
    pending &= step.spared & -(2 << trigger);
    whole.stance = step.stance;
    heard |= step.stance;
    for (std::size_t word = 0; word < timer_words; ++word) {
      whole.kept[word] &= step.kept[word];
      whole.started[word] = (whole.started[word] & step.kept[word]) | step.started[word];
    }
  } while ((pending & whole.stance) != 0);
  memory.heard[lane] = heard;
  memory.facts[lane] = known;
  memory.asked[lane] = asked;
  memory.stance[lane] = fields[stance][lane] = whole.stance;
  for (std::size_t word = 0; word < timer_words; ++word) {
    memory.kept[word][lane] = whole.kept[word];
    memory.started[word][lane] = whole.started[word];
    std::int32_t& timers = fields[low_timers + word][lane];
    timers = (timers & whole.kept[word]) | whole.started[word];
  }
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
      const FlatStep step = state.charts[lane]->step(from, trigger, fields[facts][lane]);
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

HWY_INLINE Mask seeks(Block at) {
  return hn::Or(does(at, Move::search), does(at, Move::investigate));
}

// Whether Bob may take a step in this tick.
HWY_INLINE Mask is_free(const Rules& rules, Block at) {
  const Mask slowed = hn::And(has(at[stance], 1U << posture_shift),
                              at[tick] - at[stepped_at] < all(rules.crouch_step_ticks));
  return unless(at[outcome] == all(Outcome::playing), slowed);
}

template <typename Bearings>
HWY_INLINE void bob_chooses(const Rules& rules, Block at, Bearings& bearings) {
  const Mask free = is_free(rules, at);
  const Ints goal = goal_of(at);
  const Mask hunts = hn::And(does(at, Move::hunt), has(at[senses], visible_bit));
  at.set(approaches, unless(hn::And(free, hn::Or(seeks(at), hunts)), at[bob] == goal));
  at.set(wanders, hn::And(free, does(at, Move::wander)));
  at.set(arrives_at, hn::IfThenElse(seeks(at), goal, all(no_cell)));
  bearings.ask_step(at, at[bob], goal, hn::And(free, does(at, Move::flee)),
                    hn::And(free, does(at, Move::hide)));
}

HWY_INLINE Ints wander(const Rules& rules, Block at) {
  if (hn::AllFalse(Tag(), at.is(wanders))) return all(0);
  const auto link = [&](int step, int shift, int bits) HWY_ATTR {
    return only(at[heading] == all(step), all(((1 << bits) - 1) << shift));
  };
  const Ints ahead = link(1, 0, link_bits) | link(2, east_shift, 1) |
                     link(3, south_shift, link_bits) | link(4, west_shift, 1);
  const Mask blocked = (at[mover_links] & ahead) == all(0);
  const Mask restless = (hn::ShiftRight<16>(at[roll]) & all(0xff00)) < all(rules.turn_chance);
  at.set(heading, hn::And(at.is(wanders), hn::Or(blocked, restless)),
         random_exit(at[mover_links], part<16, 8>(at[roll])));
  return only(at.is(wanders), at[heading]);
}

// Returns the lanes whose episodes are over.
HWY_INLINE LaneSet bob_moves(const Rules& rules, Block at, Ints found) {
  const Ints step = step_of(at, found) | wander(rules, at);
  const Ints to = take_step(at, bob, step);
  const Mask moved = step > all(stay);
  at.set(stepped_at, moved, at[tick]);
  at.set(distance, count(at[distance], moved));
  at.set(arrived, raised(to == at[arrives_at], Event::arrived));
  at.set(outcome, at[outcome] == all(Outcome::playing),
         hn::IfThenElse(to == at[ann], all(Outcome::caught),
                        only(at[tick] == all(rules.ticks), all(Outcome::time_up))));
  return at.lanes_of(at[outcome] != all(Outcome::playing));
}

// Before Bob moves. If Ann has ended the episode, he goes on doing what he did.
HWY_INLINE void count_activities(Block at) {
  const Ints now = hn::IfThenElse(at[outcome] == all(Outcome::playing),
                                  at[stance] & all(activity_bits), at[doing]);
  at.set(switches, count(at[switches], hn::And(now != at[doing], at[tick] > all(1))));
  at.set(doing, now);
  at.set(crouch_ticks, count(at[crouch_ticks], has(now, 1U << posture_shift)));
  for (std::size_t move = 0; move < move_count; ++move) {
    const LaneState::Field counter = field_for(move_ticks, move);
    at.set(counter, count(at[counter], part<move_shift, 3>(now) == all(move)));
  }
}

HWY_INLINE void count_stillness(Block at) {
  const Ints length = hn::IfThenZeroElse(at[stepped_at] == at[tick], at[stop] + all(1));
  at.set(stop, length);
  at.set(still_ticks, count(at[still_ticks], length > all(shortest_stop)) +
                          only(length == all(shortest_stop), length));
  at.set(longest_stop, hn::Max(at[longest_stop], length));
}

// The last block may run past the live lanes. What it works out there is never looked up.
template <typename Bearings>
HWY_INLINE LaneSet tick_with(const Rules& given, LaneState& state, Bearings bearings) {
  const Rules rules = given;  // which no store to a lane can then alias
  const auto each_block = [&state, live = state.live](auto stage) HWY_ATTR {
    for (Block at{state, 0}; at.first < live; at.first += width) stage(at);
  };
  const LaneSet in_play = state.in_play();
  LaneSet changed = 0;
  while ((changed & in_play) == 0) {
    each_block([&](Block at) HWY_ATTR { bearings.ask_senses(at, within_reach(rules, at)); });
    bearings.find_senses(state);
    each_block([&](Block at) HWY_ATTR { ann_chooses(rules, at, bearings); });
    bearings.find_steps(state);
    look_up(state, state.links, ann, mover_links);
    each_block([&](Block at) HWY_ATTR {
      changed |= ann_moves(rules, at, bearings.found(at));
      bearings.ask_senses(at, within_reach(rules, at));
    });
    bearings.find_senses(state);
    LaneSet waiting = 0;
    each_block([&](Block at)
                   HWY_ATTR { waiting |= bob_senses(rules, at, bearings.senses_found(at)); });
    if (state.sensing == nullptr) {
      bob_thinks(state, waiting & in_play);
    } else {
      waiting = bob_compares(rules, state, bearings, each_block) & in_play;
      for (; waiting != 0; waiting &= waiting - 1) {
        react(state, static_cast<std::size_t>(std::countr_zero(waiting)));
      }
    }
    if (state.counts_conduct) each_block([&](Block at) HWY_ATTR { count_activities(at); });
    each_block([&](Block at) HWY_ATTR { bob_chooses(rules, at, bearings); });
    bearings.find_steps(state);
    look_up(state, state.links, bob, mover_links);
    each_block([&](Block at) HWY_ATTR { changed |= bob_moves(rules, at, bearings.found(at)); });
    if (state.counts_conduct) each_block([&](Block at) HWY_ATTR { count_stillness(at); });
  }
  return changed & in_play;
}

}  // namespace

HWY_FLATTEN LaneSet tick_blocks(const Rules& rules, LaneState& state) {
  return state.patches == nullptr ? tick_with(rules, state, InTables{})
                                  : tick_with(rules, state, InPatches{});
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
