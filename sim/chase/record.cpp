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
  // Only a squad has the rest.
  shout_look,
  fallen_look,
  first_member_look,  // each member has one upright, and one crouching
};

std::vector<Look> chase_looks(const Rules& rules) {
  std::vector<Look> looks = {
      {"floor", '.', "#f1f5f9"}, {"wall", '#', "#334155"}, {"coin", '$', "#ca8a04"},
      {"ann", 'A', "#db2777"},   {"bob", 'B', "#2563eb"},  {"bob_crouching", 'b', "#1e3a8a"},
      {"sight", ':', "#94a3b8"}, {"hit", '*', "#dc2626"},  {"miss", '-', "#fb923c"}};
  if (!rules.is_squad()) return looks;
  looks.push_back({"shout", '!', "#a855f7"});
  looks.push_back({"fallen", 'x', "#94a3b8"});
  for (char digit = '1'; digit < '1' + rules.bobs; ++digit) {
    looks.push_back({fmt::format("bob_{}", digit), digit, looks[bob_look].colour});
    looks.push_back({fmt::format("bob_{}_crouching", digit), digit, looks[crouching_look].colour});
  }
  return looks;
}

std::string counted(std::int32_t count, std::string_view thing) {
  return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

}  // namespace

Painter::Painter(Actor& actor, const Rules& rules, const Grid& grid, const Episode& episode,
                 const Minds& minds)
    : actor_(actor), rules_(rules), grid_(grid), episode_(episode), minds_(minds) {
  const Map& map = grid.map();
  std::vector<std::uint32_t> cells;
  cells.reserve(map.tiles.size());
  for (const Tile tile : map.tiles) cells.push_back(tile == Tile::wall ? wall_look : floor_look);
  actor.set_scenery(chase_looks(rules), map.width, map.height, std::move(cells));
}

void Painter::draw(const Scene& scene, const Scene& before) {
  std::vector<Line> lines;
  for (std::size_t member = 0; std::cmp_less(member, rules_.bobs); ++member) {
    if (!before.bobs[member].is_down) add_lines(scene, before, member, lines);
  }
  actor_.draw(entities_in(scene), std::move(lines));
}

Entity Painter::entity_of(const Bob& bob, std::size_t member) const {
  const bool crouches = bob.posture == Posture::crouch;
  Entity entity{.look = crouches ? crouching_look : bob_look,
                .at = grid_.place(bob.cell),
                .label = counted(rules_.hit_points - bob.hits, "hit point"),
                .agent = minds_.bobs_number(member)};
  if (!rules_.is_squad()) return entity;
  entity.look = first_member_look + static_cast<std::uint32_t>(2 * member) + (crouches ? 1 : 0);
  if (bob.is_down) entity = {fallen_look, entity.at, "", {}, entity.agent};
  return entity;
}

// The fallen of a squad lie under everything else.
std::vector<Entity> Painter::entities_in(const Scene& scene) const {
  std::vector<Entity> entities;
  if (scene.coins_taken < rules_.coins) {
    entities.push_back({coin_look,
                        grid_.place(episode_.coins[static_cast<std::size_t>(scene.coins_taken)]),
                        fmt::format("coin {} of {}", scene.coins_taken + 1, rules_.coins)});
  }
  const Magazine& magazine = scene.ann.magazine;
  entities.push_back({.look = ann_look,
                      .at = grid_.place(scene.ann.cell),
                      .label = magazine.is_reloading(scene.tick)
                                   ? "reloading"
                                   : counted(magazine.shots_left(scene.tick, rules_), "shot"),
                      .agent = minds_.anns_number()});
  for (std::size_t member = 0; std::cmp_less(member, rules_.bobs); ++member) {
    Entity entity = entity_of(scene.bobs[member], member);
    const auto place = entity.look == fallen_look ? entities.begin() : entities.end();
    entities.insert(place, std::move(entity));
  }
  return entities;
}

// Lines end where a Bob stood before his step, which is where he saw from and was shot at.
void Painter::add_lines(const Scene& scene, const Scene& before, std::size_t member,
                        std::vector<Line>& lines) const {
  const Bob& bob = scene.bobs[member];
  const Point ann = grid_.place(scene.ann.cell);
  const Point his = grid_.place(before.bobs[member].cell);
  // An episode that ends on Ann's turn ends before he senses or hears anything.
  const bool had_turn = !bob.is_down && scene.outcome != Outcome::coins_gone;
  const bool in_sight = had_turn && (bob.senses & visible_bit) != 0;
  if (in_sight) lines.push_back({sight_look, his, ann});
  if (bob.hits != before.bobs[member].hits) {
    lines.push_back({hit_look, ann, his});
  } else if (in_sight && scene.ann.fired_at > before.tick && scene.ann.target == member) {
    lines.push_back({miss_look, ann, his});
  }
  if (!had_turn || !bob.shouted) return;
  for (const Bob& fellow : std::span(scene.bobs).first(static_cast<std::size_t>(rules_.bobs))) {
    if (&fellow == &bob || fellow.is_down) continue;
    lines.push_back({shout_look, grid_.place(bob.cell), grid_.place(fellow.cell)});
  }
}

std::string outcome_in_words(Outcome outcome, const Rules& rules) {
  if (outcome == Outcome::caught)
    return rules.is_squad() ? "The squad caught Ann" : "Bob caught Ann";
  if (outcome == Outcome::down)
    return rules.is_squad() ? "Ann shot the squad down" : "Ann shot Bob down";
  return outcome == Outcome::coins_gone ? "Ann took the last coin" : "Time ran out";
}

}  // namespace evochart::sim::chase
