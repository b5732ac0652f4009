#include "sim/chase/chase.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "sim/chase/conduct.hpp"
#include "sim/chase/game.hpp"
#include "sim/chase/hand_designed.hpp"
#include "sim/chase/lanes/batch.hpp"
#include "sim/chase/level_set.hpp"
#include "sim/chase/record.hpp"
#include "sim/live/live_episode.hpp"
#include "sim/wrappers/costly.hpp"

namespace evochart::sim {
namespace chase {
namespace {

constexpr const char* hand_designed_key = "world.hand_designed";
// Reading or generating a map, and numbering its cells.
constexpr std::uint64_t ticks_a_cell = 3;

Step step_for(Order order) {
  if (order < Order::north || order > Order::west) return stay;
  return 1 + static_cast<Step>(order) - static_cast<Step>(Order::north);
}

class Chase final : public SteerableWorld, public ShowsConduct, public CostlyToMake {
 public:
  Chase(const Settings& settings, Inputs& inputs)
      : rules_(read_rules(settings)),
        roles_(make_roles(rules_), settings, inputs),
        prefers_ambush_(settings.text(hand_designed_key) == "ambush"),
        levels_(settings, rules_, inputs) {}

  const Palette& palette() const override { return roles_.palette(); }
  const Roles* roles() const override { return &roles_; }
  std::optional<hsm::Chart> hand_designed() const override {
    if (rules_.side == anns_side) return adopt(palette(), make_ann());
    if (rules_.is_squad()) return adopt(palette(), make_pack());
    return adopt(palette(), prefers_ambush_ ? make_ambush() : make_bob());
  }
  std::vector<std::string> describe() const override {
    std::vector<std::string> lines = levels_.description();
    lines.insert(lines.end(), roles_.description().begin(), roles_.description().end());
    return lines;
  }
  std::vector<Metric> conduct_metrics() const override { return stillness_metrics(rules_.side); }
  std::uint64_t ticks_to_make() const override { return ticks_a_cell * levels_.cells_of_entries(); }
  void expect_few_episodes() override { levels_.build_no_tables(); }

  void play(const Batch& batch, const Results& results) const override {
    LaneBatch lanes(rules_, batch, lane_store_);
    std::vector<bool> flat(batch.programs.size());
    for (std::size_t row = 0; row < flat.size() && suits_lanes(); ++row) {
      flat[row] = lanes.take_chart(row, palette());
    }
    if (lanes.play_from_store(results)) return;
    std::vector<std::unique_ptr<Minds>> minds(batch.programs.size());

    // All charts play an episode before the next is drawn, while its bearings are still at hand.
    BearingCache cache(rules_);
    for (const std::size_t column : order_of_play(batch)) {
      const auto [level, episode] = draw(batch.split, batch.episodes[column], cache);
      const bool in_lanes = lanes.take_episode(column, level, episode);
      const Grid& grid = level.grid();
      const BearingTable* table = level.table();
      if (table == nullptr) cache.turn_to(level.patches());
      for (std::size_t row = 0; row < minds.size(); ++row) {
        if (in_lanes && flat[row]) continue;
        if (!minds[row]) minds[row] = minds_for(batch.programs[row]);
        const std::size_t at = row * batch.episodes.size() + column;
        if (table != nullptr) {
          play_out(Game(rules_, grid, *table, episode, *minds[row]), results, at);
        } else {
          play_out(Game(rules_, grid, cache, episode, *minds[row]), results, at);
        }
      }
    }
    lanes.play(results);
  }

  Ending play_episode(Actor& actor, Split split, std::uint64_t seed) const override {
    BearingCache cache(rules_);
    const auto [level, episode] = draw(split, seed, cache);
    if (const BearingTable* table = level.table()) {
      return play_and_draw(level.grid(), *table, episode, actor);
    }
    return play_and_draw(level.grid(), cache.turn_to(level.patches()), episode, actor);
  }

  std::string steered() const override { return rules_.side == bobs_side ? "Ann" : ""; }

  std::uint32_t locality(Split split, std::uint64_t seed) const override {
    Random random = luck(split, seed);
    return levels_.draw_level(split, random);
  }

  std::optional<std::uint32_t> sampled_level(Split split, std::uint64_t seed) const override {
    const std::uint32_t level = locality(split, seed);
    return levels_.is_generated(level) ? std::optional(level) : std::nullopt;
  }

 private:
  bool suits_lanes() const {
    return rules_.side == bobs_side && !rules_.is_squad() && rules_.hearing == 0 &&
           roles_.rival(anns_side) == nullptr;
  }

  std::unique_ptr<Minds> minds_for(const hsm::Program& program) const {
    return std::make_unique<Minds>(roles_, rules_, Actor(palette(), program), &program.chart());
  }

  std::pair<const Level&, Episode> draw(Split split, std::uint64_t seed,
                                        BearingCache& cache) const {
    Random random = luck(split, seed);
    const Level& level = levels_.level(levels_.draw_level(split, random));
    return {level, level.draw_episode(random, cache)};
  }

  // On large maps, the episodes of one neighbourhood follow each other, and find the same patches
  // in the processor's cache. No result depends on the order.
  std::vector<std::size_t> order_of_play(const Batch& batch) const {
    std::vector<std::size_t> columns(batch.episodes.size());
    std::iota(columns.begin(), columns.end(), std::size_t{0});
    if (columns.empty()) return columns;
    const Level& first = levels_.level(locality(batch.split, batch.episodes.front()));
    if (first.table() != nullptr) return columns;
    std::vector<std::size_t> places;
    places.reserve(columns.size());
    for (const std::uint64_t seed : batch.episodes) {
      Random random = luck(batch.split, seed);
      const std::uint32_t level = levels_.draw_level(batch.split, random);
      places.push_back(level * static_cast<std::size_t>(rules_.neighbourhoods) +
                       levels_.level(level).draw_neighbourhood(random));
    }
    std::ranges::stable_sort(columns, {}, [&](std::size_t column) { return places[column]; });
    return columns;
  }

  template <typename Bearings>
  void play_out(Game<Bearings> game, const Results& results, std::size_t at) const {
    const Scene& scene = game.scene();
    if (results.conduct.empty()) {
      while (!game.over()) game.tick();
    } else {
      ConductCount count;
      while (!game.over()) {
        game.tick();
        count.add_tick(scene, rules_);
      }
      count.conduct().report(rules_.side, results, at);
    }
    report_end(scene, rules_, results, at);
  }

  template <typename Bearings>
  Ending play_and_draw(const Grid& grid, Bearings& bearings, const Episode& episode,
                       Actor& actor) const {
    Minds minds(roles_, rules_, actor, nullptr);
    Painter painter(actor, rules_, grid, episode, minds);
    Game game(rules_, grid, bearings, episode, minds);
    const Scene& scene = game.scene();
    painter.draw(scene, scene);
    while (!game.over()) {
      const Scene before = scene;
      if (const Order order = current_order(actor); order == Order::unsteered) {
        game.tick();
      } else {
        game.steered_tick(step_for(order), order == Order::shoot);
      }
      painter.draw(scene, before);
    }
    std::vector<std::int32_t> metrics(metrics_under(rules_));
    write_metrics(scene, metrics);
    return {score_of(scene, rules_), std::move(metrics), outcome_in_words(scene.outcome, rules_)};
  }

  Rules rules_;
  Roles roles_;
  bool prefers_ambush_;
  LevelSet levels_;
  mutable LaneStore lane_store_;
};

}  // namespace
}  // namespace chase

WorldKind chase_kind() {
  std::vector<Key> keys = chase::map_keys();
  for (Key& key : chase::rule_keys()) keys.push_back(std::move(key));
  keys.push_back({.name = chase::hand_designed_key,
                  .fallback = std::string("bob"),
                  .help = "the chart that `init` writes, and that a run with no starting chart is "
                          "compared with",
                  .choices = {"bob", "ambush"},
                  .changes_no_result = true});
  return {"chase", std::move(keys), [](const Settings& settings, Inputs& inputs) {
            return std::make_unique<chase::Chase>(settings, inputs);
          }};
}

}  // namespace evochart::sim
