#include "sim/chase/record.hpp"

#include <utility>

#include <fmt/format.h>

namespace evochart::sim::chase {
namespace {

// Positions in chase_looks().
enum LookId : std::uint32_t {
  floor_look,
  wall_look,
  coin_look,
  ann_look,
  bob_look,
  crouching_look,
  sight_look,
  hit_look,
  miss_look,
};

std::vector<Look> chase_looks() {
  return {{"floor", '.', "#f1f5f9"}, {"wall", '#', "#334155"}, {"coin", '$', "#ca8a04"},
          {"ann", 'A', "#db2777"},   {"bob", 'B', "#2563eb"},  {"bob_crouching", 'b', "#1e3a8a"},
          {"sight", ':', "#94a3b8"}, {"hit", '*', "#dc2626"},  {"miss", '-', "#fb923c"}};
}

std::string counted(std::int32_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::vector<Entity> entities_in(const Scene& scene, const Rules& rules, const Grid& grid,
                                const Episode& episode) {
  std::vector<Entity> entities;
  if (scene.coins_taken < rules.coins) {
    entities.push_back({coin_look,
                        grid.place(episode.coins[static_cast<std::size_t>(scene.coins_taken)]),
                        fmt::format("coin {} of {}", scene.coins_taken + 1, rules.coins)});
  }
  entities.push_back({ann_look, grid.place(scene.ann),
                      scene.tick < scene.reloaded_at
                          ? "reloading"
                          : counted(rules.shots - scene.shots_fired, "shot")});
  entities.push_back({scene.posture == Posture::crouch ? crouching_look : bob_look,
                      grid.place(scene.bob), counted(rules.hit_points - scene.hits, "hit point")});
  return entities;
}

// An episode that ends on Ann's turn ends before Bob senses or hears anything.
bool bob_had_turn(const Scene& scene) {
  return scene.outcome != Outcome::down && scene.outcome != Outcome::coins_gone;
}

// Lines end where Bob stood before his step, which is where he saw from and was shot at.
std::vector<Line> lines_in(const Scene& scene, const Scene& before, const Grid& grid) {
  std::vector<Line> lines;
  const Point ann = grid.place(scene.ann);
  const Point bob = grid.place(before.bob);
  const bool in_sight = bob_had_turn(scene) && (scene.senses & visible_bit) != 0;
  if (in_sight) lines.push_back({sight_look, bob, ann});
  if (scene.hits != before.hits) {
    lines.push_back({hit_look, ann, bob});
  } else if (in_sight && scene.ready_at != before.ready_at) {
    lines.push_back({miss_look, ann, bob});
  }
  return lines;
}

}  // namespace

void draw_map(Actor& actor, const Map& map) {
  std::vector<std::uint32_t> cells;
  cells.reserve(map.tiles.size());
  for (const Tile tile : map.tiles) cells.push_back(tile == Tile::wall ? wall_look : floor_look);
  actor.set_scenery(chase_looks(), map.width, map.height, std::move(cells));
}

void draw_scene(Actor& actor, const Scene& scene, const Scene& before, const Rules& rules,
                const Grid& grid, const Episode& episode) {
  actor.draw(entities_in(scene, rules, grid, episode), lines_in(scene, before, grid));
}

std::string outcome_in_words(Outcome outcome) {
  if (outcome == Outcome::caught) return "Bob caught Ann";
  if (outcome == Outcome::down) return "Ann shot Bob down";
  return outcome == Outcome::coins_gone ? "Ann took the last coin" : "Time ran out";
}

}  // namespace evochart::sim::chase
