// Senses and no events, with scores in the hundreds: a pole on a cart must stay up for 500 ticks.
// The constants are those of Gymnasium's CartPole.
#include <cmath>

#include "bench/suite/worlds.hpp"

namespace evochart::suite {
namespace {

sim::Ending balance(sim::Actor& actor, sim::Random& random) {
  constexpr double seconds = 0.02;
  constexpr double pole_mass = 0.1;
  constexpr double mass = 1.1;
  constexpr double arm = 0.5;
  const auto jitter = [&] { return (random.unit() - 0.5) / 10; };
  double place = jitter();
  double speed = jitter();
  double tilt = jitter();
  double spin = jitter();
  int tick = 0;
  actor.start();
  end_tick(actor);
  for (; tick < 500 && std::abs(place) < 2.4 && std::abs(tilt) < 0.2094; ++tick) {
    for (std::size_t sense = 0; const double value : {place, speed, tilt, spin})
      actor.set_sense(sense++, value);
    actor.advance();
    // Series, since libraries' sines differ in their last digits.
    const double sine = tilt - tilt * tilt * tilt / 6;
    const double cosine = 1 - tilt * tilt / 2;
    const double push =
        ((actor.activity() == 0 ? -10 : 10) + pole_mass * arm * spin * spin * sine) / mass;
    const double turn =
        (9.8 * sine - cosine * push) / (arm * (4.0 / 3 - pole_mass * cosine * cosine / mass));
    place += seconds * speed;
    speed += seconds * (push - pole_mass * arm * turn * cosine / mass);
    tilt += seconds * spin;
    spin += seconds * turn;
    end_tick(actor);
  }
  return {tick};
}

}  // namespace

sim::WorldKind pole_kind() {
  return plain_kind(
      "pole",
      {.channels = channel_of({"push_left", "push_right"}),
       .longest_timer = 20,
       .senses = {{"place", -2.4, 2.4}, {"speed", -3, 3}, {"tilt", -0.21, 0.21}, {"spin", -3, 3}}},
      balance);
}

}  // namespace evochart::suite
