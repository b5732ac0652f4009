#include <set>

#include <fmt/format.h>

#include "sim/chase/game.hpp"
#include "sim/chase/hand_designed.hpp"
#include "sim/chase/lanes/batch.hpp"
#include "sim/maps/generate.hpp"
#include "tests/sim/support.hpp"

namespace evochart::sim::chase {
namespace {

Rules usual_rules() { return read_rules(Settings(rule_keys())); }

Map map_from(std::string_view recipe) { return generate_map(recipe, Random(1, Purpose::map)); }

// Long and thin, so that paths outrun a first patch while the table stays small.
constexpr std::array thin_recipes{"generate:rooms:110x12", "generate:maze:41x15",
                                  "generate:pillars:130x7", "generate:pillars:5x130"};

TEST(LargeMaps, PatchesAgreeWithTheTableOnEveryPair) {
  const Rules rules = usual_rules();
  for (const char* recipe : thin_recipes) {
    Allowance allowance;
    const Level level(map_from(recipe), rules, allowance);
    const Grid& grid = level.grid();
    const BearingTable table(grid, rules);
    BearingCache cache(rules);
    cache.turn_to(level.patches());
    for (Cell target = 0; target < grid.size(); ++target) {
      for (Cell cell = 0; cell < grid.size(); ++cell) {
        ASSERT_EQ(cache.towards(cell, target), table.towards(cell, target));
        ASSERT_EQ(cache.away(cell, target), table.away(cell, target));
        ASSERT_EQ(cache.hiding(cell, target), table.hiding(cell, target));
        if (grid.farther_than(cell, target, rules.reach())) continue;
        ASSERT_EQ(cache.sense(cell, target), table.sense(cell, target));
      }
    }
  }
}

TEST(LargeMaps, PatchesAndTheTableMeasurePathsAsASearchDoes) {
  const Rules rules = usual_rules();
  for (const char* recipe : thin_recipes) {
    Allowance allowance{.patch_bytes = 20'000};
    const Level level(map_from(recipe), rules, allowance);
    const Grid& grid = level.grid();
    BearingCache cache(rules);
    cache.turn_to(level.patches());
    Distances distances(grid);
    Random random(1, Purpose::episode);
    PathLength in_patches;
    PathLength in_table;
    Cell cell = 0;
    for (int walk = 0; walk < 60; ++walk) {
      const Cell target = random.below(grid.size());
      const std::vector<std::int32_t>& steps = distances.from(target);
      const Cell goal = random.chance(0.5) ? target : random.below(grid.size());
      for (int left = 80; left > 0; --left) {
        cell = grid.after(cell, random.chance(0.7) ? cache.towards(cell, goal) : random.below(5));
        const std::int32_t expected = std::min(steps[cell], most_sensed_steps);
        ASSERT_EQ(cache.steps(cell, target, in_patches), expected) << recipe;
        ASSERT_EQ(level.table()->steps(cell, target, in_table), expected) << recipe;
      }
    }
  }
}

template <typename Bearings>
std::vector<std::uint32_t> trace_of(const Rules& rules, const Grid& grid, Bearings& bearings,
                                    const Episode& episode, Minds& minds) {
  Game game(rules, grid, bearings, episode, minds);
  std::vector<std::uint32_t> trace;
  while (!game.over()) {
    game.tick();
    const Bob& bob = game.scene().bobs[0];
    trace.insert(trace.end(), {bob.cell, game.scene().ann.cell, bob.events});
  }
  return trace;
}

TEST(LargeMaps, EveryActivityMovesAsWithTheTableHoweverLittleIsKept) {
  const Rules rules = usual_rules();
  Inputs inputs;
  const Roles roles(make_roles(rules), Settings(rule_keys()), inputs);
  const Palette& palette = roles.palette();
  for (const std::int64_t bytes : {0, 20'000, 100'000'000}) {
    Allowance allowance{.patch_bytes = bytes};
    std::deque<Level> levels;
    for (const char* recipe : thin_recipes) levels.emplace_back(map_from(recipe), rules, allowance);
    BearingCache cache(rules);
    Random random(1, Purpose::episode);
    for (const Activity& move : palette.channels[move_channel].activities) {
      const hsm::Program program(
          adopt(palette, hsm::read_notation(fmt::format("Bob:\n Seek:\n  - do investigate\n"
                                                        "  - ann_seen >> Act\n Act:\n  - do {}\n",
                                                        move.name))));
      Minds minds(roles, rules, Actor(palette, program), &program.chart());
      for (int i = 0; i < 20; ++i) {
        const Level& level = random.pick(levels);
        const Episode episode = level.draw_episode(random, cache);
        const BearingTable& table = *level.table();
        ASSERT_EQ(trace_of(rules, level.grid(), cache.turn_to(level.patches()), episode, minds),
                  trace_of(rules, level.grid(), table, episode, minds))
            << move.name;
      }
    }
    EXPECT_GE(allowance.patch_bytes.load(), 0);
  }
}

struct PlayedInLanes {
  std::vector<std::int32_t> scores;
  std::vector<std::int32_t> metrics;
  std::int64_t patch_bytes_taken = 0;
};

// Some copies of the hand-designed Bob play enough episodes to fill a thread's overflow.
PlayedInLanes play_in_lanes(std::size_t copies, std::int64_t table_bytes,
                            std::int64_t patch_bytes) {
  const Rules rules = usual_rules();
  const Palette palette = make_palette(rules);
  const std::vector<hsm::Program> programs(copies, hsm::Program(adopt(palette, make_bob())));
  const std::vector<std::uint64_t> seeds = first_episodes(400);
  Allowance allowance{table_bytes, patch_bytes};
  std::deque<Level> levels;
  for (const char* recipe : thin_recipes) levels.emplace_back(map_from(recipe), rules, allowance);
  const Batch batch{programs, seeds};
  LaneStore store;
  LaneBatch lanes(rules, batch, store);
  for (std::size_t row = 0; row < copies; ++row) EXPECT_TRUE(lanes.take_chart(row, palette));
  BearingCache cache(rules);
  Random random(1, Purpose::episode);
  for (std::size_t column = 0; column < seeds.size(); ++column) {
    const Level& level = random.pick(levels);
    EXPECT_TRUE(lanes.take_episode(column, level, level.draw_episode(random, cache)));
  }
  PlayedInLanes played;
  played.scores.resize(copies * seeds.size());
  played.metrics.resize(played.scores.size() * metric_count);
  lanes.play({played.scores, played.metrics});
  played.patch_bytes_taken = patch_bytes - allowance.patch_bytes;
  return played;
}

TEST(LargeMaps, TheLanesAgreeWithTheTableHoweverLittleIsKept) {
  const PlayedInLanes with_tables = play_in_lanes(1, 100'000'000, 0);
  for (const std::int64_t bytes : {0, 20'000, 100'000'000}) {
    const PlayedInLanes with_patches = play_in_lanes(1, 0, bytes);
    EXPECT_EQ(with_patches.scores, with_tables.scores);
    EXPECT_EQ(with_patches.metrics, with_tables.metrics);
  }
}

TEST(LargeMaps, LanesThatMissTheSamePatchAtOnceSurveyItOnce) {
  // Lanes that ask in another order may survey a few patches more or fewer.
  EXPECT_LT(play_in_lanes(8, 0, 100'000'000).patch_bytes_taken,
            play_in_lanes(1, 0, 100'000'000).patch_bytes_taken * 5 / 4);
}

TEST(LargeMaps, AnOverflowKeepsWhatIsInUseAndForgetsTheRest) {
  Overflow<int> overflow(4);
  for (int number = 0; number < 20; ++number) {
    overflow.add({nullptr, number}, number);
    ASSERT_THAT(overflow.find({nullptr, 0}), testing::Pointee(0));
  }
  EXPECT_EQ(overflow.find({nullptr, 1}), nullptr);
}

// With no walls, so that open_steps() is the length of a path.
Map open_square(int side) {
  Map map{.width = side, .height = side};
  map.tiles.resize(static_cast<std::size_t>(side) * static_cast<std::size_t>(side), Tile::floor);
  return map;
}

// The most steps between any two of Bob, Ann and the coins, over many episodes.
int widest_spread(int side, std::int32_t spread_steps) {
  Rules rules = usual_rules();
  rules.spread_steps = spread_steps;
  Allowance allowance;
  const Level level(open_square(side), rules, allowance);
  Random random(1, Purpose::episode);
  BearingCache cache(rules);
  int widest = 0;
  for (int i = 0; i < 200; ++i) {
    const Episode episode = level.draw_episode(random, cache);
    EXPECT_GE(level.grid().open_steps(episode.bob, episode.ann), rules.start_steps);
    std::vector<Cell> cells(episode.coins.begin(), episode.coins.begin() + rules.coins);
    cells.insert(cells.end(), {episode.bob, episode.ann});
    for (const Cell a : cells) {
      for (const Cell b : cells) widest = std::max(widest, level.grid().open_steps(a, b));
    }
  }
  return widest;
}

TEST(LargeMaps, StartEverythingWithinTheSpreadWhichSmallMapsIgnore) {
  EXPECT_EQ(widest_spread(100, 30), 30);
  EXPECT_GT(widest_spread(100, 0), 150);
  EXPECT_EQ(widest_spread(64, 30), widest_spread(64, 0));
}

TEST(LargeMaps, KeepToTheirMarks) {
  Map map = open_square(100);
  map.tiles[0] = map.tiles[9999] = Tile::bob;
  map.tiles[99] = map.tiles[9900] = Tile::coin;
  Allowance allowance;
  const Rules rules = usual_rules();
  const Level level(std::move(map), rules, allowance);
  BearingCache cache(rules);
  Random random(1, Purpose::episode);
  std::set<Cell> bobs;
  std::set<Cell> coins;
  for (int i = 0; i < 50; ++i) {
    const Episode episode = level.draw_episode(random, cache);
    bobs.insert(episode.bob);
    coins.insert(episode.coins[0]);
    EXPECT_LE(level.grid().open_steps(episode.bob, episode.ann), 24);
  }
  EXPECT_THAT(bobs, testing::ElementsAre(0, 9999));
  EXPECT_THAT(coins, testing::ElementsAre(99, 9900));
}

}  // namespace
}  // namespace evochart::sim::chase
