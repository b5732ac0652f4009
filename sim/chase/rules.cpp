#include "sim/chase/rules.hpp"

#include <array>
#include <cmath>

#include "sim/palette/role_choice.hpp"

namespace evochart::sim::chase {
namespace {

struct Number {
  const char* key;
  std::int32_t Rules::*member;
  double fallback;
  double lowest;
  double highest;
  const char* help;
  /// Users give a fraction, which Rules holds times this; 1 for a whole number.
  std::int32_t scale = 1;
};

constexpr double longest = 100'000;  // in ticks
constexpr const char* score_by_key = "world.score.by";

constexpr std::array rule_numbers{
    Number{"world.ticks", &Rules::ticks, 256, 1, longest, "ticks after which Ann has escaped"},
    Number{"world.coins", &Rules::coins, 8, 1, max_coins,
           "coins that Ann collects, one at a time, to escape"},
    Number{"world.bobs", &Rules::bobs, 1, 1, max_bobs,
           "how many opponents Ann has; each runs the chart with states of his own"},
    Number{"world.sight", &Rules::sight, 10, 1, 100,
           "the longest line of sight, in cells, for both Bob and Ann"},
    Number{"world.near_steps", &Rules::near_steps, 10, 1, 100,
           "Ann is near when the path to her has at most this many steps"},
    Number{"world.start_steps", &Rules::start_steps, 12, 1, 100,
           "Bob and Ann start at least this many steps apart, where the map allows"},
    Number{"world.spread_steps", &Rules::spread_steps, 48, 0, 1000,
           "on a large map, Bob, Ann and the coins start within this many steps of each other; 0 "
           "for anywhere"},
    Number{"world.neighbourhoods", &Rules::neighbourhoods, 8, 1, 100,
           "how many fixed parts of a large map its episodes start in"},
    Number{"world.ann.range_steps", &Rules::range_steps, 7, 1, 100,
           "Ann shoots or backs away when she sees Bob within this many steps"},
    Number{"world.ann.shot_ticks", &Rules::shot_ticks, 2, 1, longest,
           "ticks from one shot to the next"},
    Number{"world.ann.hit_chance", &Rules::hit_chance, 0.9, 0, 1, "the chance that a shot hits",
           certain},
    Number{"world.ann.shots", &Rules::shots, 4, 1, 1000, "shots before Ann must reload"},
    Number{"world.ann.reload_ticks", &Rules::reload_ticks, 30, 1, longest,
           "ticks from the shot that empties her gun until she can shoot again"},
    Number{"world.ann.stumble_chance", &Rules::stumble_chance, 0.4, 0, 1,
           "the chance that Ann loses a step while backing away", certain},
    Number{"world.bob.hit_points", &Rules::hit_points, 3, 1, 1000, "hits that bring Bob down"},
    Number{"world.bob.wounded_hits", &Rules::wounded_hits, 2, 1, 1000,
           "hits after which the guard `wounded` holds"},
    Number{"world.bob.turn_chance", &Rules::turn_chance, 0.25, 0, 1,
           "the chance that wandering Bob picks a new heading though his way is clear", certain},
    Number{"world.bob.crouch_step_ticks", &Rules::crouch_step_ticks, 2, 1, longest,
           "ticks that a step takes while Bob crouches"},
    Number{"world.bob.crouch_seen_steps", &Rules::crouch_seen_steps, 4, 1, 100,
           "Ann sees crouching Bob only within this many steps"},
    Number{"world.bob.hearing", &Rules::hearing, 0, 0, 1000,
           "Bob hears Ann from this many cells away in a straight line; 0 for anywhere"},
    Number{"world.bob.warning_ticks", &Rules::warning_ticks, 10, 0, longest,
           "for this many ticks after a shout in a squad, crouching hides nobody from Ann"},
    Number{"world.score.catch", &Rules::catch_score, 1, -100, 100,
           "the score for catching Ann, before the cost of the time taken", score_scale},
    Number{"world.score.ticks_per_point", &Rules::ticks_per_point, 1024, 1, 1e9,
           "a catch scores one point less for this many ticks taken, in proportion"},
    Number{"world.score.down", &Rules::down_score, -0.25, -100, 100,
           "the score when Bob is shot down", score_scale},
    Number{"world.score.escape", &Rules::escape_score, 0, -100, 100,
           "the score when Ann takes the last coin or time runs out", score_scale},
};

}  // namespace

std::vector<Key> rule_keys() {
  std::vector<Key> keys;
  for (const Number& number : rule_numbers) {
    const Value fallback =
        number.scale == 1 ? Value(static_cast<std::int64_t>(number.fallback)) : number.fallback;
    keys.push_back({number.key, fallback, number.help, number.lowest, number.highest});
    // One Bob more or less can mean another palette, and a lone Bob cannot shout.
    keys.back().is_rule = !keys.back().name.starts_with("world.score.") &&
                          number.member != &Rules::bobs && number.member != &Rules::warning_ticks;
  }
  keys.push_back({.name = score_by_key,
                  .fallback = std::string("outcome"),
                  .help =
                      "\"outcome\" for the four scores above, or \"coins\" for each side's share "
                      "of the coins",
                  .choices = {"outcome", "coins"}});
  for (Key& key : role_keys({"bob", "ann"})) keys.push_back(std::move(key));
  return keys;
}

Rules read_rules(const Settings& settings) {
  Rules rules;
  for (const Number& number : rule_numbers) {
    rules.*number.member = static_cast<std::int32_t>(
        number.scale == 1 ? settings.integer(number.key)
                          : std::llround(settings.number(number.key) * number.scale));
  }
  rules.scores_coins = settings.text(score_by_key) == "coins";
  rules.side = settings.text(role_key) == "ann" ? anns_side : bobs_side;
  return rules;
}

}  // namespace evochart::sim::chase
