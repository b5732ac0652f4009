// Sparse, with steps that must come in order: find a key, open a door with it, and reach the goal
// beyond, as in MiniGrid's DoorKey-5x5. Only the goal scores, and sooner is better. No chart can
// score 1; one that knew the way would score about 0.965.
#include <array>

#include "bench/suite/worlds.hpp"

namespace evochart::suite {
namespace {

// Also the events, of which each tick has one: what lies ahead.
enum Tile : std::uint8_t { floor_tile, wall_tile, key_tile, door_tile, goal_tile };
enum DoorAction : std::uint8_t { turn_left, turn_right, forward, pick_up, unlock };

sim::Ending open_door(sim::Actor& actor, sim::Random& random) {
  constexpr int side = 5;
  constexpr int most_ticks = 250;
  constexpr std::array<int, 4> ahead = {1, side, -1, -side};
  std::array<Tile, std::size_t{side} * side> tiles{};
  tiles.fill(wall_tile);
  const auto tile = [&](int cell) -> Tile& { return tiles.at(static_cast<std::size_t>(cell)); };
  const auto row = [&](std::uint32_t number) { return side * (1 + static_cast<int>(number)); };
  for (const std::uint32_t number : {0U, 1U, 2U})
    tile(row(number) + 1) = tile(row(number) + 3) = floor_tile;
  tile(row(2) + 3) = goal_tile;
  tile(row(random.below(2)) + 2) = door_tile;
  const std::uint32_t first = random.below(3);
  int place = row(first) + 1;
  tile(row((first + 1 + random.below(2)) % 3) + 1) = key_tile;
  std::uint32_t heading = random.below(4);
  bool has_key = false;

  actor.start();
  end_tick(actor);
  for (int tick = 1; tick <= most_ticks; ++tick) {
    const int next = place + ahead.at(heading);
    actor.set_guard(0, has_key);
    actor.advance();
    actor.send(tile(next));
    end_tick(actor);
    if (actor.actions().empty()) continue;
    const std::uint32_t action = actor.actions().front();
    if (action == turn_left || action == turn_right)
      heading = (heading + (action == turn_left ? 3 : 1)) % 4;
    if (action == forward && tile(next) == goal_tile) return {1000 - 900 * tick / most_ticks};
    if (action == forward && tile(next) == floor_tile) place = next;
    const bool takes_key = action == pick_up && tile(next) == key_tile;
    has_key = has_key || takes_key;
    if (takes_key || (action == unlock && has_key && tile(next) == door_tile))
      tile(next) = floor_tile;
  }
  return {0};
}

}  // namespace

sim::WorldKind door_kind() {
  return plain_kind(
      "door",
      {.events = {{"floor_ahead"}, {"wall_ahead"}, {"key_ahead"}, {"door_ahead"}, {"goal_ahead"}},
       .guards = {{"has_key"}},
       .actions = {{"left"}, {"right"}, {"forward"}, {"pick_up"}, {"unlock"}},
       .score_scale = 1000},
      open_door);
}

}  // namespace evochart::suite
