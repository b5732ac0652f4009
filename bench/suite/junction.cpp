// Sparse, and in need of memory: a sign at the start of a corridor says which way to turn at its
// end. The right turn scores 1, so a chart that forgets the sign scores 0.5.
#include "bench/suite/worlds.hpp"

namespace evochart::suite {
namespace {

enum JunctionEvent : std::uint8_t { sign_left, sign_right, corridor, junction };
enum Going : std::uint8_t { wait, walk, go_left, go_right };

sim::Ending follow_sign(sim::Actor& actor, sim::Random& random) {
  const bool is_left = random.chance(0.5);
  std::uint32_t steps_left = 3 + random.below(8);
  actor.start();
  end_tick(actor);
  for (int tick = 0; tick < 30; ++tick) {
    actor.advance();
    if (tick == 0) {
      actor.send(is_left ? sign_left : sign_right);
    } else {
      actor.send(steps_left > 0 ? corridor : junction);
    }
    end_tick(actor);
    const std::uint32_t going = actor.activity();
    if (going == walk && steps_left > 0) --steps_left;
    if (steps_left == 0 && going >= go_left) return {(going == go_left) == is_left ? 1 : 0};
  }
  return {0};
}

}  // namespace

sim::WorldKind junction_kind() {
  return plain_kind("junction",
                    {.events = {{"sign_left"}, {"sign_right"}, {"corridor"}, {"junction"}},
                     .channels = channel_of({"wait", "walk", "go_left", "go_right"}),
                     .longest_timer = 20},
                    follow_sign);
}

}  // namespace evochart::suite
