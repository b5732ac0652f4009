// Many events, and scores in the hundreds: each of 32 dishes, some common and some rare, needs one
// of five ways of cooking. A shift has 40 orders, and the best possible mean is 400.
#include <algorithm>

#include "bench/suite/worlds.hpp"

namespace evochart::suite {
namespace {

constexpr std::uint32_t dishes = 32;

sim::Ending cook(sim::Actor& actor, sim::Random& random) {
  std::uint32_t tips = 0;
  actor.start();
  end_tick(actor);
  for (int order = 0; order < 40; ++order) {
    const std::uint32_t one = random.below(dishes);
    const std::uint32_t dish = std::min(one, random.below(dishes));
    const std::uint32_t tip = 5 + random.below(11);
    actor.advance();
    actor.send(dish);
    if (!actor.actions().empty() && actor.actions().front() == (dish * 7 + dish / 3) % 5)
      tips += tip;
    end_tick(actor);
  }
  return {static_cast<std::int32_t>(tips)};
}

}  // namespace

sim::WorldKind kitchen_kind() {
  sim::Palette palette{.actions = {{"bake"}, {"boil"}, {"fry"}, {"grill"}, {"steam"}}};
  for (std::uint32_t dish = 0; dish < dishes; ++dish)
    palette.events.push_back({"dish_" + std::to_string(dish)});
  return plain_kind("kitchen", palette, cook);
}

}  // namespace evochart::suite
