// The game of examples/forager/ with other dice, and a hundred times as fast, so that it can be run
// on many seeds.
#include <algorithm>
#include <array>
#include <cmath>

#include "bench/suite/worlds.hpp"

namespace evochart::suite {
namespace {

struct Spot {
  double x = 0;
  double y = 0;

  bool operator==(const Spot&) const = default;
  double gap_to(Spot other) const {
    return std::sqrt((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y));
  }
  void go_towards(Spot goal, double length) {
    const double gap = gap_to(goal);
    *this = gap <= length ? goal
                          : Spot{x + (goal.x - x) * length / gap, y + (goal.y - y) * length / gap};
  }
};

enum Hopping : std::uint8_t { rest, forage, flee, hide };

constexpr Spot burrow{9, 6};
constexpr std::array<Spot, 4> corners = {{{0, 0}, {18, 0}, {0, 12}, {18, 12}}};

struct Meadow {
  Spot anywhere() const { return {random.unit() * 18, random.unit() * 12}; }

  void hop(const sim::Actor& actor) {
    if (actor.activity() == rest) return;
    Spot goal = actor.activity() == forage ? berry : burrow;
    if (actor.activity() == flee)
      goal = std::ranges::max(corners, {}, [&](Spot one) { return one.gap_to(fox); });
    const double length = std::min(actor.argument(0), rabbit.gap_to(goal));
    rabbit.go_towards(goal, length);
    energy -= 0.4 * length * length;
    if (rabbit != berry) return;
    energy = std::min(energy + 15, 30.0);
    berry = anywhere();
    ate = true;
  }

  sim::Random& random;
  Spot rabbit = burrow;
  Spot berry = anywhere();
  Spot fox = random.pick(corners);
  Spot fox_goal = anywhere();
  double energy = 30;
  bool ate = false;
  bool chased = false;
};

sim::Ending live(sim::Actor& actor, sim::Random& random) {
  Meadow now{random};
  int tick = 0;
  for (; tick < 100 && now.energy > 0 && !(now.chased && now.fox == now.rabbit); ++tick) {
    actor.set_sense(0, now.energy);
    for (std::size_t sense = 1; const Spot other : {now.fox, now.berry, burrow})
      actor.set_sense(sense++, now.rabbit.gap_to(other));
    actor.set_guard(0, now.chased);
    if (tick == 0) {
      actor.start();
      end_tick(actor);
    } else {
      actor.advance();
    }
    if (std::exchange(now.ate, false)) actor.send(0);
    now.energy -= 0.7;
    now.hop(actor);
    if (!actor.actions().empty()) {
      now.energy -= 2;
      now.hop(actor);
    }
    now.chased = now.rabbit != burrow && now.fox.gap_to(now.rabbit) <= 5;
    if (now.fox == now.fox_goal) now.fox_goal = random.pick(corners);
    now.fox.go_towards(now.chased ? now.rabbit : now.fox_goal, 0.8);
    end_tick(actor);
  }
  return {tick};
}

}  // namespace

sim::WorldKind meadow_kind() {
  sim::Palette palette{
      .events = {{"ate"}},
      .guards = {{"chased"}},
      .actions = {{"dash"}},
      .channels = channel_of({"rest", "forage", "flee", "hide"}),
      .score_scale = 100,
      .longest_timer = 20,
      .senses = {{"energy", 0, 30}, {"to_fox", 0, 10}, {"to_berry", 0, 15}, {"to_burrow", 0, 10}}};
  for (const Hopping hopping : {forage, flee, hide})
    palette.channels[0].activities[hopping].arguments = {{"speed", 0.2, 1.5, 1}};
  return plain_kind("meadow", palette, live);
}

}  // namespace evochart::suite
