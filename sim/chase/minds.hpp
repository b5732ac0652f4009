// The charts of an episode: what each is told of the scene, and what it then decides.
#pragma once

#include <bit>
#include <optional>
#include <vector>

#include "sim/chase/scene.hpp"
#include "sim/chase/sense_patch.hpp"

namespace evochart::sim::chase {

/// They may play one episode after another. `Bearings` is a BearingTable or a BearingCache.
class Minds {
 public:
  /// `first` is the episode's own actor. Senses take time to work out, so a chart gets only those
  /// that it reads. For the one being scored, those are known from `scored`, or else are all.
  Minds(const Roles& roles, const Rules& rules, const Actor& first, const hsm::Chart* scored);

  /// Whether a chart plays Ann.
  bool has_ann() const { return ann_.has_value(); }
  std::optional<std::uint32_t> anns_number() const {
    return ann_ ? std::optional(ann_->actor.number()) : std::nullopt;
  }
  std::uint32_t bobs_number(std::size_t member) const { return bobs_[member].actor.number(); }
  void stop_bob(std::size_t member) {
    if (bobs_[member].actor.watched()) bobs_[member].actor.stop();
  }

  /// On tick 0 these two start the chart afresh, and later they give it one tick.
  template <typename Bearings>
  void bob_thinks(Scene& scene, std::size_t member, const Grid& grid, Bearings& bearings) {
    Mind& mind = bobs_[member];
    Bob& bob = scene.bobs[member];
    if (scene.tick == 0) mind.forget();
    mind.set_guards(bit_if((bob.senses & visible_bit) != 0, Guard::ann_visible) |
                    bit_if(bob.hits >= rules_.wounded_hits, Guard::wounded) |
                    bit_if(bob.magazine.is_reloading(scene.tick), Guard::ann_unarmed));
    if (mind.reads != 0) tell_bob(scene, member, grid, bearings);
    mind.think(scene.tick, bob.events);
    bob.move = static_cast<Move>(mind.actor.activity(move_channel));
    bob.posture = static_cast<Posture>(mind.actor.activity(posture_channel));
    bob.shouted = !mind.actor.actions().empty();
  }

  template <typename Bearings>
  void ann_thinks(Scene& scene, Cell coin, Bearings& bearings) {
    if (!ann_) return;
    Mind& mind = *ann_;
    Ann& ann = scene.ann;
    if (scene.tick == 0) mind.forget();
    mind.set_guards(bit_if(ann.sees, AnnGuard::bob_visible) |
                    bit_if(ann.aims, AnnGuard::bob_in_range) |
                    bit_if(ann.magazine.is_reloading(scene.tick), AnnGuard::unarmed));
    mind.tell(AnnSense::bob_steps,
              [&] { return steps_to(ann.seen, ann.cell, bearings, mind.paths[0]); });
    mind.tell(AnnSense::coin_steps, [&] { return bearings.steps(ann.cell, coin, mind.paths[1]); });
    mind.tell(AnnSense::shots, [&] { return ann.magazine.shots_left(scene.tick, rules_); });
    mind.tell(AnnSense::coins_left, [&] { return rules_.coins - scene.coins_taken; });
    mind.tell(AnnSense::bob_health,
              [&] { return rules_.hit_points - scene.bobs[ann.target].hits; });
    mind.tell(AnnSense::since_seen, [&] { return ticks_since(ann.seen, scene.tick); });
    mind.think(scene.tick, ann.events);
    ann.walk = static_cast<Walk>(mind.actor.activity(move_channel));
    ann.gun = static_cast<Gun>(mind.actor.activity(posture_channel));
  }

 private:
  struct Mind {
    Actor actor;
    /// A bit for each sense that it is told.
    std::uint32_t reads = 0;
    /// A bit for each guard that the actor has as true.
    std::uint32_t holding = 0;
    std::array<PathLength, 2> paths = {};

    void forget() { paths = {}; }
    void set_guards(std::uint32_t now) {
      if (std::exchange(holding, now) == now) return;
      for (std::size_t guard = 0; guard < guard_count; ++guard) {
        actor.set_guard(guard, (now >> guard & 1U) != 0);
      }
    }
    void tell(auto sense, const auto& value) {
      if ((reads & bit_of(sense)) != 0) actor.set_sense(static_cast<std::size_t>(sense), value());
    }
    void think(std::int32_t tick, std::uint32_t events) {
      if (tick == 0) return actor.start();
      actor.advance();
      for (; events != 0; events &= events - 1) {
        actor.send(static_cast<std::size_t>(std::countr_zero(events)));
      }
    }
  };

  static std::uint32_t bit_if(bool holds, auto guard) { return holds ? bit_of(guard) : 0; }
  static std::int32_t ticks_since(Memory memory, std::int32_t now) {
    return memory.tick == 0 ? most_sensed_ticks : std::min(now - memory.tick, most_sensed_ticks);
  }
  static std::int32_t steps_to(Memory memory, Cell from, auto& bearings, PathLength& last) {
    return memory.tick == 0 ? most_sensed_steps : bearings.steps(from, memory.cell, last);
  }

  template <typename Bearings>
  [[gnu::noinline, gnu::flatten]] void tell_bob(const Scene& scene, std::size_t member,
                                                const Grid& grid, Bearings& bearings) {
    Mind& mind = bobs_[member];
    const Bob& bob = scene.bobs[member];
    mind.tell(Sense::ann_steps, [&] {
      // A clear line is as short as the path, and takes no look-up.
      if ((bob.senses & visible_bit) == 0)
        return steps_to(bob.seen, bob.cell, bearings, mind.paths[0]);
      return std::min(grid.open_steps(bob.cell, bob.seen.cell), most_sensed_steps);
    });
    mind.tell(Sense::noise_steps,
              [&] { return steps_to(bob.noise, bob.cell, bearings, mind.paths[1]); });
    mind.tell(Sense::health, [&] { return rules_.hit_points - bob.hits; });
    mind.tell(Sense::ann_shots, [&] { return bob.magazine.shots_left(scene.tick, rules_); });
    mind.tell(Sense::since_seen, [&] { return ticks_since(bob.seen, scene.tick); });
    mind.tell(Sense::since_noise, [&] { return ticks_since(bob.noise, scene.tick); });
    mind.tell(Sense::member, [&] { return static_cast<double>(member + 1); });
    mind.tell(Sense::fellow_steps, [&] {
      std::int32_t nearest = most_sensed_steps;
      for (const Bob& fellow : std::span(scene.bobs).first(bobs_.size())) {
        if (&fellow == &bob || fellow.is_down) continue;
        if (grid.open_steps(bob.cell, fellow.cell) >= nearest) continue;
        PathLength path;
        nearest = std::min(nearest, bearings.steps(bob.cell, fellow.cell, path));
      }
      return nearest;
    });
  }

  const Rules& rules_;
  std::vector<Mind> bobs_;
  std::optional<Mind> ann_;
};

}  // namespace evochart::sim::chase
