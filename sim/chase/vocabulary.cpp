#include "sim/chase/vocabulary.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "sim/chase/hand_designed.hpp"

namespace evochart::sim::chase {
namespace {

sim::Sense whole(const char* name, std::int32_t high, std::string help) {
  return {name, 0, static_cast<double>(high), true, std::move(help)};
}

std::string capped(const char* help, std::int32_t cap) {
  return fmt::format("{}; {} at most, and at first.", help, cap);
}

// The ranges are narrower than the caps where a threshold beyond them would seldom matter.
std::vector<sim::Sense> bobs_senses(const Rules& rules) {
  return {whole("ann_steps", 20, capped("Steps to where Bob last saw Ann", most_sensed_steps)),
          whole("noise_steps", 40, capped("Steps to the last noise", most_sensed_steps)),
          whole("health", rules.hit_points, "Bob's hit points."),
          whole("ann_shots", rules.shots, "Shots left in Ann's gun; 0 while she reloads."),
          whole("since_seen", 40, capped("Ticks since Bob saw Ann", most_sensed_ticks)),
          whole("since_noise", 40, capped("Ticks since the last noise", most_sensed_ticks))};
}

// What both sides have alike.
Palette bare_palette(const Rules& rules) {
  Palette palette{
      .metrics = {{"catch_rate", 1, "The share of episodes in which Bob caught Ann."},
                  {"death_rate", 1, "The share of episodes in which Bob was shot down."},
                  {"ticks", 1, "The length of an episode."},
                  {"coins_lost", 1, "Coins that Ann picked up."},
                  {"seen_share", score_scale, "The share of ticks in which Ann saw Bob."},
                  {"distance", 1, "Steps that Bob walked."}},
      .score_scale = score_scale,
      .longest_timer = static_cast<hsm::Tick>(std::max(rules.ticks / 4, 1))};
  if (!rules.is_squad()) return palette;
  palette.metrics[1].help = "The share of episodes in which the whole squad was shot down.";
  palette.metrics.push_back({"bobs_down", 1, "Members of the squad that were shot down."});
  palette.metrics.push_back({"shouts", 1, "Shouts of the whole squad."});
  return palette;
}

void add_squad_words(const Rules& rules, Palette& palette) {
  palette.events.push_back({"fellow_shouts", "Another Bob has shouted."});
  palette.actions = {{"shout", "Tells the others where he last saw Ann, and warns her."}};
  palette.senses.push_back(
      {"member", 1, static_cast<double>(rules.bobs), true, "Which of the squad he is, from 1."});
  palette.senses.push_back(
      whole("fellow_steps", 20,
            fmt::format("Steps to the nearest other Bob; {} at most, and with none left.",
                        most_sensed_steps)));
}

Palette anns_palette(const Rules& rules) {
  Palette palette = bare_palette(rules);
  palette.events = {{"coin", "Ann has picked up a coin."},
                    {"hit", "Her last shot hit."},
                    {"reloaded", "Her gun is full again."},
                    {"bob_lost", "Bob has gone out of sight."},
                    {"bob_seen", "Bob has come into sight."}};
  if (rules.is_squad()) palette.events.push_back({"bob_shouts", "A Bob has shouted."});
  palette.guards = {{"bob_visible", "Ann sees Bob."},
                    {"bob_in_range", "Ann sees Bob near enough to shoot."},
                    {"unarmed", "Ann is reloading."}};
  palette.channels = {
      {"move",
       {{"collect", "#eab308", "Walks to the coin, and picks it up."},
        {"back_away", "#ef4444", "Walks away from where she last saw Bob."},
        {"hide", "#14b8a6", "Walks to the nearest cell out of sight of where she last saw Bob."},
        {"wait", "#3b82f6", "Stays where she is."}}},
      {"gun",
       {{"fire", "#94a3b8", "Shoots in place of a step, when she is ready and Bob is in range."},
        {"hold_fire", "#a855f7", "Does not shoot."},
        {"reload", "#92603a", "Does not shoot, and starts to reload unless her gun is full."}}}};
  palette.senses = {
      whole("bob_steps", 12, capped("Steps to where Ann last saw Bob", most_sensed_steps)),
      whole("coin_steps", 40, fmt::format("Steps to the coin; {} at most.", most_sensed_steps)),
      whole("shots", rules.shots, "Shots left in her gun; 0 while she reloads."),
      whole("coins_left", rules.coins, "Coins that she has yet to pick up."),
      whole("bob_health", rules.hit_points, "The hit points of the Bob that she last saw."),
      whole("since_seen", 40, capped("Ticks since Ann saw Bob", most_sensed_ticks))};
  return palette;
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
  Palette palette = bare_palette(rules);
  palette.events = {
      {"arrived", "The last tick's search or investigate ended on its goal."},
      {"noise", fmt::format("Ann fired or picked up a coin, {}.",
                            rules.hearing > 0 ? "within hearing" : "anywhere on the map")},
      {"ann_left", "Ann is no longer near."},
      {"ann_near", "Ann has come near by path, seen or not."},
      {"ann_lost", "Ann has gone out of sight."},
      {"ann_seen", "Ann has come into sight."},
      {"ann_reloading", "Ann has fired her last shot and starts to reload."},
      {"shot", "A shot hit Bob."}};
  palette.guards = {{"ann_visible", "Bob sees Ann."},
                    {"wounded", "Bob has been hit twice, or as often as the config says."},
                    {"ann_unarmed", "Ann is reloading."}};
  palette.channels = {move, posture};
  palette.senses = bobs_senses(rules);
  if (rules.is_squad()) add_squad_words(rules, palette);
  return palette;
}

// Bob has no script in the rules, so the ambush serves as his.
std::vector<Role> make_roles(const Rules& rules) {
  return {{"bob", make_palette(rules), make_ambush()}, {"ann", anns_palette(rules)}};
}

}  // namespace evochart::sim::chase
