// Works out Bob's senses in vectors, and from them the facts of lanes/conditions.hpp and the
// reactions that need no new decision.
//
// It has no guard, since lanes/tick.cpp includes it once for each instruction set. It follows
// lanes/vectors.hpp there.
#include <algorithm>

#include <hwy/highway.h>

#include "sim/chase/lanes/tick.hpp"

HWY_BEFORE_NAMESPACE();
namespace evochart::sim::chase::HWY_NAMESPACE {

template <Sense sense>
HWY_INLINE Ints placed(Ints value) {
  return hn::ShiftLeft<shift_of(sense)>(value);
}

// As Game::set_senses(). The lengths of the paths that are out of sight have been looked up.
HWY_INLINE void pack_senses(const Rules& rules, Block at) {
  const Mask never_seen = at[seen_at] == all(0);
  const Mask never_heard = at[heard_at] == all(0);
  const Ints far = all(most_sensed_steps);
  const Ints long_ago = all(most_sensed_ticks);
  const auto since = [&](Mask never, LaneState::Field then) HWY_ATTR {
    return hn::IfThenElse(never, long_ago, hn::Min(at[tick] - at[then], long_ago));
  };
  const Ints in_sight = hn::Min(hn::Abs(at[across]) + hn::Abs(at[down]), far);
  const Ints to_ann = hn::IfThenElse(has(at[senses], visible_bit), in_sight, at[last_seen_steps]);
  const Ints loaded =
      hn::IfThenZeroElse(at[tick] < at[reloaded_at], all(rules.shots) - at[shots_fired]);
  at.set(first_senses,
         placed<Sense::ann_steps>(hn::IfThenElse(never_seen, far, to_ann)) |
             placed<Sense::noise_steps>(hn::IfThenElse(never_heard, far, at[last_noise_steps])) |
             placed<Sense::health>(hn::Max(all(rules.hit_points) - at[hits], all(0))));
  at.set(second_senses, placed<Sense::ann_shots>(loaded) |
                            placed<Sense::since_seen>(since(never_seen, seen_at)) |
                            placed<Sense::since_noise>(since(never_heard, heard_at)));
}

template <typename Vector>
HWY_INLINE Vector sense_under(Vector mask, Vector first, Vector second) {
  return hn::IfNegativeThenElse(mask, second, first) & mask;
}

HWY_INLINE void test_thresholds(const LaneFacts& lanes, Block at) {
  const Ints first = at[first_senses];
  const Ints second = at[second_senses];
  Ints found = all(0);
  for (std::size_t slot = lanes.thresholds.size(); slot-- > 0;) {
    const LaneFacts::Thresholds& each = lanes.thresholds[slot];
    const Ints value = sense_under(hn::Load(Tag(), &each.mask[at.first]), first, second);
    found = count(found + found, value > hn::Load(Tag(), &each.above[at.first]));
  }
  at.set(facts, at[facts] | hn::ShiftLeft<guard_count>(found));
}

// A vector holds half as many doubles, so this goes over the lanes by itself.
HWY_INLINE void test_sums(LaneState& state) {
  const hn::ScalableTag<double> doubles;
  const hn::Rebind<std::int32_t, decltype(doubles)> ints;
  const LaneFacts& lanes = *state.sensing;
  for (std::size_t lane = 0; lane < state.live; lane += hn::Lanes(doubles)) {
    const auto first = hn::Load(ints, &state.fields[first_senses][lane]);
    const auto second = hn::Load(ints, &state.fields[second_senses][lane]);
    auto found = hn::Zero(doubles);
    const std::uint8_t* counts = &lanes.sum_counts[lane];
    for (std::size_t slot = *std::max_element(counts, counts + hn::Lanes(doubles)); slot-- > 0;) {
      const LaneFacts::Sums& each = lanes.sums[slot];
      const auto term = [&](std::size_t i) HWY_ATTR {
        const auto value = sense_under(hn::Load(ints, &each.masks[i][lane]), first, second);
        return hn::Load(doubles, &each.weights[i][lane]) * hn::PromoteTo(doubles, value);
      };
      const auto holds = term(0) + term(1) < hn::Load(doubles, &each.below[lane]);
      found = found + found + hn::IfThenElseZero(holds, hn::Set(doubles, first_sum_fact));
    }
    hn::Store(hn::DemoteTo(ints, found), ints, &state.fields[sum_facts][lane]);
  }
}

// Offers the `when` rules, and repeats a reaction in each lane that remembers one to the same
// situation and facts. Returns the other lanes whose charts have something to react to.
HWY_INLINE LaneSet repeat_reactions(const LaneFacts& lanes, Block at) {
  const auto load = [&](const LaneFacts::ByLane<std::int32_t>& values)
                        HWY_ATTR { return hn::Load(Tag(), &values[at.first]); };
  const Ints known = at[facts] | at[sum_facts];
  const Ints offered = at[triggers] | all(1 << when_trigger);
  const Ints situation = (at[stance] & all(~all_triggers)) | offered;
  Mask is_new = (offered & at[stance]) > all(0);
  Ints next = at[stance];
  Ints low = at[low_timers];
  Ints high = at[high_timers];
  for (const LaneFacts::Reactions& past : lanes.reactions) {
    const Mask same = (((situation ^ load(past.situation)) & load(past.heard)) |
                       ((known ^ load(past.facts)) & load(past.asked))) == all(0);
    is_new = unless(is_new, same);
    next = hn::IfThenElse(same, load(past.stance), next);
    low = hn::IfThenElse(same, (low & load(past.kept[0])) | load(past.started[0]), low);
    high = hn::IfThenElse(same, (high & load(past.kept[1])) | load(past.started[1]), high);
  }
  at.set(facts, known);
  at.set(triggers, offered);
  at.set(stance, next);
  at.set(low_timers, low);
  at.set(high_timers, high);
  return at.lanes_of(is_new);
}

}  // namespace evochart::sim::chase::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
