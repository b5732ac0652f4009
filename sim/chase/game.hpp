// The rules of the chase: one episode, tick by tick. Scoring and recording both run this.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "sim/actor.hpp"
#include "sim/chase/level.hpp"
#include "sim/chase/vocabulary.hpp"
#include "sim/world.hpp"

namespace evochart::sim::chase {

/// A tick's dice. They depend on nothing that a chart does, so all charts meet the same luck.
/// The mix is Chris Wellons's public-domain lowbias32.
constexpr std::uint32_t dice(std::uint32_t luck, std::int32_t tick) {
  std::uint32_t bits = luck + static_cast<std::uint32_t>(tick) * 0x9e3779b9U;
  bits = (bits ^ bits >> 16) * 0x7feb352dU;
  bits = (bits ^ bits >> 15) * 0x846ca68bU;
  return bits ^ bits >> 16;
}

constexpr std::uint32_t bit_of(Event event) { return 1U << static_cast<unsigned>(event); }

enum class Outcome : std::uint8_t { playing, caught, down, coins_gone, time_up };

/// Everything in the world that changes during an episode.
struct Scene {
  std::int32_t tick = 0;
  Outcome outcome = Outcome::playing;

  Cell ann = 0;
  std::int32_t coins_taken = 0;
  std::int32_t shots_fired = 0;  // since she last reloaded
  std::int32_t ready_at = 0;     // the first tick on which she can shoot
  std::int32_t reloaded_at = 0;

  Cell bob = 0;
  std::int32_t hits = 0;
  Move move = Move::stand;
  Posture posture = Posture::upright;
  Step heading = stay;  // of his wandering
  std::int32_t stepped_at = 0;
  bool arrived = false;

  // What Bob knows.
  std::uint32_t senses = 0;  // visible_bit and nearby_bit
  Cell last_seen = 0;
  Cell last_noise = 0;
  std::int32_t seen_at = 0;  // these two are ticks, or 0 for never
  std::int32_t heard_at = 0;

  /// The events of this tick, by bit_of().
  std::uint32_t events = 0;
  std::int32_t ticks_seen = 0;
  std::int32_t distance = 0;
};

inline std::int32_t score_of(const Scene& scene, const Rules& rules) {
  if (scene.outcome == Outcome::caught) {
    return rules.catch_score - scene.tick * score_scale / rules.ticks_per_point;
  }
  return scene.outcome == Outcome::down ? rules.down_score : rules.escape_score;
}

/// In the palette's order.
inline std::array<std::int32_t, metric_count> metrics_of(const Scene& scene) {
  return {scene.outcome == Outcome::caught ? 1 : 0,
          scene.outcome == Outcome::down ? 1 : 0,
          scene.tick,
          scene.coins_taken,
          scene.ticks_seen * score_scale / scene.tick,
          scene.distance};
}

/// The lanes keep no record of events, so a chase's trace has only its ticks.
inline void report_end(const Scene& end, const Rules& rules, const Results& results,
                       std::size_t at) {
  results.scores[at] = score_of(end, rules);
  std::ranges::copy(metrics_of(end), results.metrics.subspan(at * metric_count).begin());
  results.set_trace(at, {.ticks = static_cast<std::uint32_t>(end.tick)});
}

/// `Bearings` is a BearingTable or a BearingCache. The actor drives Bob, and is started afresh.
/// It is given the senses only if `sensing`, as they take time to work out.
template <typename Bearings>
class Game {
 public:
  Game(const Rules& rules, const Grid& grid, Bearings& bearings, const Episode& episode,
       Actor& actor, bool sensing)
      : rules_(rules),
        grid_(grid),
        bearings_(bearings),
        episode_(episode),
        actor_(actor),
        sensing_(sensing),
        reach_(rules.reach()),
        scene_{.ann = episode.ann,
               .bob = episode.bob,
               .last_seen = episode.bob,
               .last_noise = episode.bob} {
    set_guards(0);
    if (sensing_) set_senses();
    actor_.start();
    read_activities();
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
  template <typename Turn>
  void tick_with(Turn anns_turn) {
    ++scene_.tick;
    scene_.events = scene_.arrived ? bit_of(Event::arrived) : 0;
    anns_turn();
    if (over()) return;
    bob_senses();
    bob_thinks();
    bob_acts();
    if (scene_.bob == scene_.ann) {
      scene_.outcome = Outcome::caught;
    } else if (scene_.tick == rules_.ticks) {
      scene_.outcome = Outcome::time_up;
    }
  }

  // They are often too far apart to sense each other, and skipping that saves a cache miss.
  unsigned sense() {
    const bool is_far = grid_.farther_than(scene_.ann, scene_.bob, reach_);
    return is_far ? 0 : bearings_.sense(scene_.ann, scene_.bob);
  }

  // Ann rolls the low half of the dice, and Bob the high half.
  bool ann_rolls_under(std::int32_t chance) const {
    return static_cast<std::int32_t>(dice(episode_.luck, scene_.tick) & 0xffffU) < chance;
  }

  // Whether she has him in sight and in range.
  bool ann_aims() {
    if ((sense() & visible_bit) == 0) return false;
    const int steps = grid_.open_steps(scene_.ann, scene_.bob);
    if (scene_.posture == Posture::crouch && steps > rules_.crouch_seen_steps) return false;
    ++scene_.ticks_seen;
    return steps <= rules_.range_steps;
  }

  void ann_acts() {
    if (!ann_aims()) {
      ann_collects();
    } else if (scene_.tick >= scene_.ready_at) {
      ann_shoots(true);
    } else if (!ann_rolls_under(rules_.stumble_chance)) {
      scene_.ann = grid_.after(scene_.ann, bearings_.away(scene_.ann, scene_.bob));
    }
  }

  // She never stumbles, and cannot walk through Bob. A shot with no aim only makes a noise.
  void ann_obeys(Step step, bool shoots) {
    const bool aimed = ann_aims();
    if (shoots && scene_.tick >= scene_.ready_at) {
      ann_shoots(aimed);
    } else if (grid_.after(scene_.ann, step) != scene_.bob) {
      ann_steps(step);
    }
  }

  Cell coin() const { return episode_.coins[static_cast<std::size_t>(scene_.coins_taken)]; }

  void ann_collects() { ann_steps(bearings_.towards(scene_.ann, coin())); }

  void ann_steps(Step step) {
    scene_.ann = grid_.after(scene_.ann, step);
    if (scene_.ann != coin()) return;
    make_noise();
    if (++scene_.coins_taken == rules_.coins) scene_.outcome = Outcome::coins_gone;
  }

  void ann_shoots(bool aimed) {
    make_noise();
    scene_.ready_at = scene_.tick + rules_.shot_ticks;
    if (++scene_.shots_fired == rules_.shots) {
      scene_.shots_fired = 0;
      scene_.ready_at = scene_.reloaded_at = scene_.tick + rules_.reload_ticks;
      scene_.events |= bit_of(Event::ann_reloading);
    }
    if (!aimed || !ann_rolls_under(rules_.hit_chance)) return;
    scene_.events |= bit_of(Event::shot);
    if (++scene_.hits == rules_.hit_points) scene_.outcome = Outcome::down;
  }

  void make_noise() {
    scene_.last_noise = scene_.ann;
    scene_.heard_at = scene_.tick;
    scene_.events |= bit_of(Event::noise);
  }

  bool ann_visible() const { return (scene_.senses & visible_bit) != 0; }

  void bob_senses() {
    const std::uint32_t changed = sense() ^ scene_.senses;
    scene_.senses ^= changed;
    if (ann_visible()) {
      scene_.last_seen = scene_.ann;
      scene_.seen_at = scene_.tick;
    }
    if (changed == 0) return;
    if ((changed & nearby_bit) != 0) {
      scene_.events |=
          bit_of((scene_.senses & nearby_bit) != 0 ? Event::ann_near : Event::ann_left);
    }
    if ((changed & visible_bit) != 0) {
      scene_.events |= bit_of(ann_visible() ? Event::ann_seen : Event::ann_lost);
    }
  }

  void bob_thinks() {
    const auto bit_if = [](bool holds, Guard guard) {
      return static_cast<std::uint32_t>(holds) << static_cast<unsigned>(guard);
    };
    const std::uint32_t holding = bit_if(ann_visible(), Guard::ann_visible) |
                                  bit_if(scene_.hits >= rules_.wounded_hits, Guard::wounded) |
                                  bit_if(scene_.tick < scene_.reloaded_at, Guard::ann_unarmed);
    if (holding != holding_) set_guards(holding);
    if (sensing_) set_senses();
    actor_.advance();
    for (std::uint32_t rest = scene_.events; rest != 0; rest &= rest - 1) {
      actor_.send(static_cast<std::size_t>(std::countr_zero(rest)));
    }
    read_activities();
  }

  void set_guards(std::uint32_t holding) {
    holding_ = holding;
    for (std::size_t guard = 0; guard < guard_count; ++guard) {
      actor_.set_guard(guard, (holding >> guard & 1U) != 0);
    }
  }

  [[gnu::noinline]] void set_senses() {
    const auto set = [&](Sense sense, std::int32_t value) {
      actor_.set_sense(static_cast<std::size_t>(sense), value);
    };
    const auto steps = [&](std::int32_t at, Cell place, PathLength& last) {
      return at == 0 ? most_sensed_steps : bearings_.steps(scene_.bob, place, last);
    };
    const auto since = [&](std::int32_t at) {
      return at == 0 ? most_sensed_ticks : std::min(scene_.tick - at, most_sensed_ticks);
    };
    set(Sense::ann_steps, steps(scene_.seen_at, scene_.last_seen, to_last_seen_));
    set(Sense::noise_steps, steps(scene_.heard_at, scene_.last_noise, to_last_noise_));
    set(Sense::health, rules_.hit_points - scene_.hits);
    set(Sense::ann_shots, scene_.tick < scene_.reloaded_at ? 0 : rules_.shots - scene_.shots_fired);
    set(Sense::since_seen, since(scene_.seen_at));
    set(Sense::since_noise, since(scene_.heard_at));
  }

  void read_activities() {
    scene_.posture = static_cast<Posture>(actor_.activity(posture_channel));
    scene_.move = static_cast<Move>(actor_.activity(move_channel));
  }

  void bob_acts() {
    if (scene_.posture == Posture::upright ||
        scene_.tick - scene_.stepped_at >= rules_.crouch_step_ticks) {
      const Cell to = grid_.after(scene_.bob, choose_step());
      if (to != scene_.bob) {
        scene_.bob = to;
        scene_.stepped_at = scene_.tick;
        ++scene_.distance;
      }
    }
    scene_.arrived = (scene_.move == Move::search && scene_.bob == scene_.last_seen) ||
                     (scene_.move == Move::investigate && scene_.bob == scene_.last_noise);
  }

  Step choose_step() {
    switch (scene_.move) {
      case Move::stand:
        break;
      case Move::wander:
        return wander();
      case Move::hunt:
        return ann_visible() ? bearings_.towards(scene_.bob, scene_.ann) : stay;
      case Move::search:
        return bearings_.towards(scene_.bob, scene_.last_seen);
      case Move::flee:
        return bearings_.away(scene_.bob, scene_.last_seen);
      case Move::investigate:
        return bearings_.towards(scene_.bob, scene_.last_noise);
      case Move::hide:
        return bearings_.hiding(scene_.bob, scene_.last_seen);
    }
    return stay;
  }

  // One byte of the dice says whether he turns, and another which way.
  Step wander() {
    const std::uint32_t roll = dice(episode_.luck, scene_.tick) >> 16;
    const bool blocked = grid_.after(scene_.bob, scene_.heading) == scene_.bob;
    const bool restless = static_cast<std::int32_t>(roll & 0xff00U) < rules_.turn_chance;
    const Step fresh = grid_.random_exit(scene_.bob, roll & 0xffU);
    scene_.heading = blocked || restless ? fresh : scene_.heading;
    return scene_.heading;
  }

  const Rules& rules_;
  const Grid& grid_;
  Bearings& bearings_;
  const Episode& episode_;
  Actor& actor_;
  std::uint32_t holding_ = 0;  // a bit for each Guard that the actor has as true
  bool sensing_;
  int reach_;
  Scene scene_;
  PathLength to_last_seen_;
  PathLength to_last_noise_;
};

}  // namespace evochart::sim::chase
