// Sparse and noisy: a walk over a slippery lake of 4 by 4 cells, by the rules of Gymnasium's
// FrozenLake. Only the far corner scores. The best possible mean is 0.744.
#include <algorithm>
#include <string_view>

#include "bench/suite/worlds.hpp"

namespace evochart::suite {
namespace {

sim::Ending cross_lake(sim::Actor& actor, sim::Random& random) {
  constexpr std::string_view lake = "S....O.O...OO..G";
  constexpr int side = 4;
  int x = 0;
  int y = 0;
  const auto cell = [&] {
    return static_cast<std::size_t>(y) * side + static_cast<std::size_t>(x);
  };
  actor.start();
  end_tick(actor);
  for (int tick = 0; tick < 100 && lake[cell()] != 'O' && lake[cell()] != 'G'; ++tick) {
    actor.advance();
    actor.send(cell());
    // Two times in three, a step slips to one side.
    const std::uint32_t way = (actor.activity() + 3 + random.below(3)) % 4;
    x = std::clamp(x + (way == 2 ? 1 : 0) - (way == 0 ? 1 : 0), 0, side - 1);
    y = std::clamp(y + (way == 1 ? 1 : 0) - (way == 3 ? 1 : 0), 0, side - 1);
    end_tick(actor);
  }
  return {lake[cell()] == 'G' ? 1 : 0};
}

}  // namespace

sim::WorldKind lake_kind() {
  sim::Palette palette{.channels = channel_of({"left", "down", "right", "up"}),
                       .longest_timer = 20};
  for (int cell = 0; cell < 16; ++cell) palette.events.push_back({"at_" + std::to_string(cell)});
  return plain_kind("lake", palette, cross_lake);
}

}  // namespace evochart::suite
