#include "sim/chase/vocabulary.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "hsm/formats/notation.hpp"

namespace evochart::sim::chase {
namespace {

// The ranges are narrower than the caps where a threshold beyond them would seldom matter.
std::vector<sim::Sense> bobs_senses(const Rules& rules) {
  const auto whole = [](const char* name, std::int32_t high, std::string help) {
    return sim::Sense{name, 0, static_cast<double>(high), true, std::move(help)};
  };
  const auto capped = [](const char* help, std::int32_t cap) {
    return fmt::format("{}; {} at most, and at first.", help, cap);
  };
  return {whole("ann_steps", 20, capped("Steps to where Bob last saw Ann", most_sensed_steps)),
          whole("noise_steps", 40, capped("Steps to the last noise", most_sensed_steps)),
          whole("health", rules.hit_points, "Bob's hit points."),
          whole("ann_shots", rules.shots, "Shots left in Ann's gun; 0 while she reloads."),
          whole("since_seen", 40, capped("Ticks since Bob saw Ann", most_sensed_ticks)),
          whole("since_noise", 40, capped("Ticks since the last noise", most_sensed_ticks))};
}

}  // namespace

Palette make_palette(const Rules& rules) {
  const Channel move{
      "move",
      {{"stand", "#3b82f6", "Stays where he is."},
       {"wander", "#22a559", "Walks straight on, turning at walls and now and then by chance."},
       {"hunt", "#eab308", "Walks towards Ann while she is visible, and else stands."},
       {"search", "#f97316", "Walks to where he last saw Ann."},
       {"flee", "#ef4444", "Walks away from where he last saw Ann."},
       {"investigate", "#a855f7", "Walks to the last noise."},
       {"hide", "#14b8a6", "Walks to the nearest cell out of sight of where he last saw Ann."}}};
  const Channel posture{"posture",
                        {{"upright", "#94a3b8", "Takes a step every tick."},
                         {"crouch", "#92603a", "Is slower, and seen only from close by."}}};
  return {
      .events = {{"arrived", "The last tick's search or investigate ended on its goal."},
                 {"noise", "Ann fired or picked up a coin, anywhere on the map."},
                 {"ann_left", "Ann is no longer near."},
                 {"ann_near", "Ann has come near by path, seen or not."},
                 {"ann_lost", "Ann has gone out of sight."},
                 {"ann_seen", "Ann has come into sight."},
                 {"ann_reloading", "Ann has fired her last shot and starts to reload."},
                 {"shot", "A shot hit Bob."}},
      .guards = {{"ann_visible", "Bob sees Ann."},
                 {"wounded", "Bob has been hit twice, or as often as the config says."},
                 {"ann_unarmed", "Ann is reloading."}},
      .channels = {move, posture},
      .metrics = {{"catch_rate", 1, "The share of episodes in which Bob caught Ann."},
                  {"death_rate", 1, "The share of episodes in which Bob was shot down."},
                  {"ticks", 1, "The length of an episode."},
                  {"coins_lost", 1, "Coins that Ann picked up."},
                  {"seen_share", score_scale, "The share of ticks in which Ann saw Bob."},
                  {"distance", 1, "Steps that Bob walked."}},
      .score_scale = score_scale,
      .longest_timer = static_cast<hsm::Tick>(std::max(rules.ticks / 4, 1)),
      .senses = bobs_senses(rules),
  };
}

hsm::Chart make_bob() {
  return hsm::read_notation(R"(
Bob:
  - shot >> Flee
  Idle:
    - ann_near >> Alert
    Stand:
      - do stand
      - after 20 >> Roam
    Roam:
      - do wander
      - after 10 >> Stand
  Alert:
    - do wander
    - ann_left >> Roam
    - ann_seen >> Hunt
  Hunt:
    - do hunt
    - ann_lost >> Search
  Search:
    - do search
    - ann_seen >> Hunt
    - arrived >> Alert
  Flee:
    - do flee
    - after 10 >> Alert
)");
}

hsm::Chart make_ambush() {
  return hsm::read_notation(R"(
Ambush:
  - sense ann_steps
  - number reach = 4 in 1..10
  Creep:
    - do investigate
    - do crouch on posture
    - when ann_visible && ann_steps <= reach >> Pounce
  Pounce:
    - do search
    - arrived [!ann_visible] >> Creep
)");
}

}  // namespace evochart::sim::chase
