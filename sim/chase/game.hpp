// The rules of the chase: one episode, tick by tick. Scoring and recording both run this, for one
// Bob or a squad, and whether a script, a chart or a person plays Ann.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "sim/chase/level.hpp"
#include "sim/chase/minds.hpp"

namespace evochart::sim::chase {

/// A tick's dice. They depend on nothing that a chart does, so all charts meet the same luck.
/// The mix is Chris Wellons's public-domain lowbias32.
constexpr std::uint32_t dice(std::uint32_t luck, std::int32_t tick) {
  std::uint32_t bits = luck + static_cast<std::uint32_t>(tick) * 0x9e3779b9U;
  bits = (bits ^ bits >> 16) * 0x7feb352dU;
  bits = (bits ^ bits >> 15) * 0x846ca68bU;
  return bits ^ bits >> 16;
}

/// `Bearings` is a BearingTable or a BearingCache. The minds are started afresh.
template <typename Bearings>
class Game {
 public:
  Game(const Rules& rules, const Grid& grid, Bearings& bearings, const Episode& episode,
       Minds& minds)
      : rules_(rules),
        grid_(grid),
        bearings_(bearings),
        episode_(episode),
        minds_(minds),
        reach_(rules.reach()) {
    scene_.ann.cell = scene_.ann.seen.cell = episode.ann;
    for (Bob& bob : bobs()) {
      const std::size_t member = member_of(bob);
      bob.cell = bob.seen.cell = bob.noise.cell =
          member == 0 ? episode.bob : episode.fellows[member - 1];
    }
    minds_.ann_thinks(scene_, coin(), bearings_);
    for (Bob& bob : bobs()) minds_.bob_thinks(scene_, member_of(bob), grid_, bearings_);
  }

  const Scene& scene() const { return scene_; }
  bool over() const { return scene_.outcome != Outcome::playing; }

  void tick() {
    tick_with([this] { ann_acts(); });
  }
  /// A tick in which a person plays Ann. She shoots if told to and ready, and else takes the step.
  void steered_tick(Step step, bool shoots) {
    tick_with([&] { ann_obeys(step, shoots); });
  }

 private:
  std::span<Bob> bobs() {
    return std::span(scene_.bobs).first(static_cast<std::size_t>(rules_.bobs));
  }
  std::size_t member_of(const Bob& bob) const {
    return static_cast<std::size_t>(&bob - scene_.bobs.data());
  }
  template <typename Visit>
  void for_each_standing(Visit visit) {
    for (Bob& bob : bobs()) {
      if (!bob.is_down) visit(bob);
    }
  }

  // All the Bobs decide before any moves, so none gains by his place in the squad.
  template <typename Turn>
  void tick_with(Turn anns_turn) {
    ++scene_.tick;
    scene_.agent_ticks += rules_.side == bobs_side ? rules_.bobs - scene_.bobs_down : 1;
    for (Bob& bob : bobs()) bob.events = bob.arrived ? bit_of(Event::arrived) : 0;
    if (rules_.is_squad()) carry_shouts();
    ann_looks();
    anns_turn();
    if (over()) return;
    for_each_standing([this](Bob& bob) {
      bob_senses(bob);
      minds_.bob_thinks(scene_, member_of(bob), grid_, bearings_);
    });
    for_each_standing([this](Bob& bob) {
      bob_acts(bob);
      if (bob.cell == scene_.ann.cell) scene_.outcome = Outcome::caught;
    });
    if (!over() && scene_.tick == rules_.ticks) scene_.outcome = Outcome::time_up;
  }

  // A hearer keeps what he knows himself, if that is as fresh.
  void carry_shouts() {
    Memory news;
    int shouts = 0;
    for_each_standing([&](const Bob& bob) {
      if (!bob.shouted) return;
      ++shouts;
      if (bob.seen.tick > news.tick) news = bob.seen;
    });
    if (shouts == 0) return;
    scene_.shouts += shouts;
    scene_.ann.warned_until = scene_.tick + rules_.warning_ticks;
    scene_.ann.events |= bit_of(AnnEvent::bob_shouts);
    for_each_standing([&](Bob& bob) {
      if (shouts > 1 || !bob.shouted) bob.events |= bit_of(Event::fellow_shouts);
      if (news.tick > bob.seen.tick) bob.seen = news;
    });
  }

  // They are often too far apart to sense each other, and skipping that saves a cache miss. With
  // her as the target, a table has the whole squad's senses and steps towards her in one row.
  unsigned sense(const Bob& bob) {
    const bool is_far = grid_.farther_than(scene_.ann.cell, bob.cell, reach_);
    return is_far ? 0 : bearings_.sense(bob.cell, scene_.ann.cell);
  }

  // Ann rolls the low half of the dice, and Bob the high half.
  bool ann_rolls_under(std::int32_t chance) const {
    return static_cast<std::int32_t>(dice(episode_.luck, scene_.tick) & 0xffffU) < chance;
  }

  // She attends to the nearest Bob that she sees, and of equals to the first.
  void ann_looks() {
    Ann& ann = scene_.ann;
    const bool saw = std::exchange(ann.sees, false);
    int nearest = 0;
    for_each_standing([&](const Bob& bob) {
      if ((sense(bob) & visible_bit) == 0) return;
      const int steps = grid_.open_steps(ann.cell, bob.cell);
      const bool is_hidden = bob.posture == Posture::crouch && steps > rules_.crouch_seen_steps &&
                             scene_.tick >= ann.warned_until;
      if (is_hidden || (ann.sees && steps >= nearest)) return;
      nearest = steps;
      ann.sees = true;
      ann.target = member_of(bob);
      ann.seen = {bob.cell, scene_.tick};
    });
    ann.aims = ann.sees && nearest <= rules_.range_steps;
    scene_.ticks_seen += ann.sees ? 1 : 0;
    if (ann.sees != saw) ann.events |= bit_of(saw ? AnnEvent::bob_lost : AnnEvent::bob_seen);
    if (scene_.tick == ann.magazine.reloaded_at) ann.events |= bit_of(AnnEvent::reloaded);
  }

  void ann_acts() {
    Ann& ann = scene_.ann;
    if (minds_.has_ann()) {
      minds_.ann_thinks(scene_, coin(), bearings_);
    } else {
      ann.walk = ann.aims ? Walk::back_away : Walk::collect;
    }
    ann.events = 0;
    if (ann.gun == Gun::fire && ann.aims && scene_.tick >= ann.ready_at) return ann_shoots();
    if (ann.gun == Gun::reload && ann.magazine.shots_fired > 0) {
      ann_reloads();
      make_noise(bit_of(Event::ann_reloading), true);
    }
    if (ann.aims && ann_rolls_under(rules_.stumble_chance)) return;
    ann_steps(anns_step(), ann.walk == Walk::collect);
  }

  Step anns_step() {
    const Ann& ann = scene_.ann;
    if (ann.walk == Walk::collect) return bearings_.towards(ann.cell, coin());
    if (ann.walk == Walk::back_away) return bearings_.away(ann.cell, ann.seen.cell);
    return ann.walk == Walk::hide ? bearings_.hiding(ann.cell, ann.seen.cell) : stay;
  }

  // She never stumbles. A shot with no aim only makes a noise.
  void ann_obeys(Step step, bool shoots) {
    scene_.ann.events = 0;
    shoots&& scene_.tick >= scene_.ann.ready_at ? ann_shoots() : ann_steps(step, true);
  }

  Cell coin() const { return episode_.coins[static_cast<std::size_t>(scene_.coins_taken)]; }

  // She cannot walk through a Bob.
  void ann_steps(Step step, bool collects) {
    Ann& ann = scene_.ann;
    const Cell to = grid_.after(ann.cell, step);
    if (std::ranges::any_of(bobs(),
                            [&](const Bob& bob) { return bob.cell == to && !bob.is_down; })) {
      return;
    }
    if (std::exchange(ann.cell, to) != to) ann.stepped_at = scene_.tick;
    if (!collects || to != coin()) return;
    make_noise(0, false);
    ann.events |= bit_of(AnnEvent::coin);
    if (++scene_.coins_taken == rules_.coins) scene_.outcome = Outcome::coins_gone;
  }

  void ann_reloads() {
    scene_.ann.ready_at = scene_.tick + rules_.reload_ticks;
    scene_.ann.magazine = {.reloaded_at = scene_.ann.ready_at};
  }

  void ann_shoots() {
    Ann& ann = scene_.ann;
    ann.fired_at = scene_.tick;
    ann.ready_at = scene_.tick + rules_.shot_ticks;
    const bool empties = ++ann.magazine.shots_fired == rules_.shots;
    if (empties) ann_reloads();
    make_noise(empties ? bit_of(Event::ann_reloading) : 0, true);
    if (!ann.aims || !ann_rolls_under(rules_.hit_chance)) return;
    Bob& bob = scene_.bobs[ann.target];
    ann.events |= bit_of(AnnEvent::hit);
    bob.events |= bit_of(Event::shot);
    if (++bob.hits < rules_.hit_points) return;
    bob.is_down = true;
    if (++scene_.bobs_down < rules_.bobs) return minds_.stop_bob(ann.target);
    scene_.outcome = Outcome::down;
  }

  // One who hears her gun can tell what is left in it.
  void make_noise(std::uint32_t more_events, bool of_gun) {
    const Ann& ann = scene_.ann;
    for_each_standing([&](Bob& bob) {
      if (rules_.hearing > 0 && grid_.farther_than(ann.cell, bob.cell, rules_.hearing)) return;
      bob.noise = {ann.cell, scene_.tick};
      bob.events |= bit_of(Event::noise) | more_events;
      if (of_gun) bob.magazine = ann.magazine;
    });
  }

  void bob_senses(Bob& bob) {
    const std::uint32_t changed = sense(bob) ^ bob.senses;
    bob.senses ^= changed;
    const bool sees = (bob.senses & visible_bit) != 0;
    if (sees) bob.seen = {scene_.ann.cell, scene_.tick};
    if (changed == 0) return;
    if ((changed & nearby_bit) != 0) {
      bob.events |= bit_of((bob.senses & nearby_bit) != 0 ? Event::ann_near : Event::ann_left);
    }
    if ((changed & visible_bit) != 0)
      bob.events |= bit_of(sees ? Event::ann_seen : Event::ann_lost);
  }

  void bob_acts(Bob& bob) {
    if (bob.posture == Posture::upright ||
        scene_.tick - bob.stepped_at >= rules_.crouch_step_ticks) {
      const Cell to = grid_.after(bob.cell, bobs_step(bob));
      if (to != bob.cell) {
        bob.cell = to;
        bob.stepped_at = scene_.tick;
        ++scene_.distance;
      }
    }
    bob.arrived = (bob.move == Move::search && bob.cell == bob.seen.cell) ||
                  (bob.move == Move::investigate && bob.cell == bob.noise.cell);
  }

  Step bobs_step(Bob& bob) {
    switch (bob.move) {
      case Move::stand:
        break;
      case Move::wander:
        return wander(bob);
      case Move::hunt:
        return (bob.senses & visible_bit) != 0 ? bearings_.towards(bob.cell, bob.seen.cell) : stay;
      case Move::search:
        return bearings_.towards(bob.cell, bob.seen.cell);
      case Move::flee:
        return bearings_.away(bob.cell, bob.seen.cell);
      case Move::investigate:
        return bearings_.towards(bob.cell, bob.noise.cell);
      case Move::hide:
        return bearings_.hiding(bob.cell, bob.seen.cell);
    }
    return stay;
  }

  // Each Bob has dice of his own. One byte says whether he turns, and another which way.
  Step wander(Bob& bob) {
    const auto own_luck = episode_.luck + static_cast<std::uint32_t>(member_of(bob));
    const std::uint32_t roll = dice(own_luck, scene_.tick) >> 16;
    const bool blocked = grid_.after(bob.cell, bob.heading) == bob.cell;
    const bool restless = static_cast<std::int32_t>(roll & 0xff00U) < rules_.turn_chance;
    const Step fresh = grid_.random_exit(bob.cell, roll & 0xffU);
    bob.heading = blocked || restless ? fresh : bob.heading;
    return bob.heading;
  }

  const Rules& rules_;
  const Grid& grid_;
  Bearings& bearings_;
  const Episode& episode_;
  Minds& minds_;
  int reach_;
  Scene scene_;
};

}  // namespace evochart::sim::chase
