#include "sim/chase/chase.hpp"

#include <cstdlib>
#include <fstream>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tests/sim/world_suite.hpp"

namespace evochart::sim {
namespace {

INSTANTIATE_TEST_SUITE_P(
    Chase, AnyWorld,
    testing::Values(WorldCase{"SmallMaps",
                              chase_kind,
                              {{"maps", Texts{"generate:rooms:20x20", "configs/maps/vault.txt"}},
                               {"generated_maps", 2},
                               {"hand_designed", "ambush"}}},
                    // Too many cells for a table of bearings.
                    WorldCase{"LargeMap",
                              chase_kind,
                              {{"maps", "generate:pillars:90x90"},
                               {"generated_maps", 1},
                               {"sight", 40},
                               {"ann.range_steps", 40},
                               {"bob.hit_points", 1},
                               {"ticks", 12}}}),
    testing::PrintToStringParamName());

TEST(Chase, HandDesignedBobIsTheShippedChart) {
  const auto world = make_world(chase_kind());
  EXPECT_EQ(world->hand_designed(), hsm::read_notation(hsm::read_file("configs/charts/bob.chart")));
}

TEST(Chase, TheAmbushIsTheShippedChartAndCatchesAnnMoreOftenThanNot) {
  const auto world = make_world(chase_kind(), {{"hand_designed", "ambush"}, {"generated_maps", 2}});
  const hsm::Program ambush(*world->hand_designed());
  EXPECT_EQ(ambush.chart(), hsm::read_notation(hsm::read_file("configs/charts/ambush.chart")));
  const Played played = play_all(*world, {ambush}, first_episodes(1000));
  EXPECT_GT(std::ranges::count_if(played.scores, [](std::int32_t score) { return score > 0; }),
            500);
}

using GridSet = std::set<std::vector<std::uint32_t>>;

GridSet grids_played(const Changes& changes, Split split) {
  Changes brief{{"ticks", 1}, {"generated_maps", 3}};
  brief.insert(brief.end(), changes.begin(), changes.end());
  const auto world = make_world(chase_kind(), brief);
  const hsm::Program program = program_for(*world, "Bob:\n");
  GridSet grids;
  for (const std::uint64_t episode : first_episodes(60)) {
    grids.insert(world->record(program, split, episode).grid);
  }
  return grids;
}

TEST(Chase, GeneratesOtherMapsForEachSplitAndMapSeed) {
  GridSet all = grids_played({{"map_seed", 2}}, Split::training);
  for (const Split split : {Split::training, Split::validation, Split::test}) {
    all.merge(grids_played({}, split));
  }
  EXPECT_EQ(all.size(), 4U * 3U);
}

TEST(Chase, PlaysTestMapsInTestsAlone) {
  const Changes keep{{"maps", "configs/maps/keep.txt"}};
  const Changes vault{{"maps", "configs/maps/vault.txt"}};
  const Changes both{keep[0], {"test_maps", "configs/maps/vault.txt"}};
  EXPECT_EQ(grids_played(both, Split::training), grids_played(keep, Split::test));
  EXPECT_EQ(grids_played(both, Split::validation), grids_played(keep, Split::test));
  EXPECT_EQ(grids_played(both, Split::test), grids_played(vault, Split::test));
}

TEST(Chase, ResultsDoNotDependOnAMapsPath) {
  const auto results = [](const std::string& path) {
    const auto world = make_world(chase_kind(), {{"maps", Texts{path, "generate:maze:9x9"}}},
                                  {.files = {{path, hsm::read_file("configs/maps/vault.txt")}}});
    return play_all(*world, {hsm::Program(*world->hand_designed())}, first_episodes(20));
  };
  EXPECT_EQ(results("here.txt"), results("elsewhere/there.txt"));
}

TEST(Chase, RefusesMapsItCannotPlayWithFileAndLine) {
  const auto refused = [](const Texts& maps) {
    return refusal([&] {
      make_world(chase_kind(), {{"maps", maps}}, {.files = {{"cell.txt", "\n###\n#.#\n###\n"}}});
    });
  };
  using testing::StartsWith;
  EXPECT_THAT(refused({"cell.txt"}), StartsWith("cell.txt:2:1: no room to play"));
  EXPECT_THAT(refused({"generate:rooms:4x4"}), StartsWith("run.toml:7: no room to play"));
  EXPECT_THAT(refused({"absent.txt"}), StartsWith("run.toml:7: "));
  EXPECT_THAT(refused({}), StartsWith("run.toml:7: world.maps is empty"));
  EXPECT_THAT(refused({"generate:pillars:1024x1024"}), StartsWith("run.toml:7: a run's maps may"));
}

TEST(Chase, PlaysOnBerlinAsItRecords) {
  const std::filesystem::path berlin = outside_maps / "movingai/Berlin_1_256.map";
  if (!std::filesystem::exists(berlin)) GTEST_SKIP() << outside_maps << " is absent";
  const auto world = make_world(chase_kind(), {{"maps", berlin.string()}});
  EXPECT_THAT(world->describe(), testing::ElementsAre(testing::HasSubstr("46880 cells in play")));
  const hsm::Program bob(*world->hand_designed());
  EXPECT_EQ(play_all(*world, {bob}, {5}).metrics, world->record(bob, Split::training, 5).metrics);
}

TEST(Chase, TimingBeatsEveryOneStateChartAndCrouchingThroughoutLoses) {
  const auto world = make_world(chase_kind(), {{"generated_maps", 2}});
  const auto catches = [&](const std::string& chart) {
    const Played played = play_all(*world, {program_for(*world, chart)}, first_episodes(1000));
    return std::ranges::count_if(played.scores, [](std::int32_t score) { return score > 0; });
  };
  const auto best_one_state = [&](const char* posture) {
    std::ptrdiff_t best = 0;
    for (const Activity& move : world->palette().channels[0].activities) {
      best = std::max(best, catches(fmt::format("Bob:\n - do {}\n - do {}\n", move.name, posture)));
    }
    return best;
  };
  const auto upright = best_one_state("upright");
  EXPECT_LT(2 * best_one_state("crouch"), upright);
  EXPECT_GT(catches("Bob:\n Creep:\n  - do investigate\n  - do crouch\n  - shot >> Pounce\n"
                    " Pounce:\n  - do hunt\n"),
            upright * 3 / 2);
}

std::string playthrough(const Recording& recording, const hsm::Chart& chart) {
  std::string text;
  for (std::size_t cell = 0; cell < recording.grid.size(); ++cell) {
    text += recording.looks[recording.grid[cell]].glyph;
    if ((cell + 1) % static_cast<std::size_t>(recording.width) == 0) text += '\n';
  }
  for (std::size_t tick = 0; tick < recording.frames.size(); ++tick) {
    const Frame& frame = recording.frames[tick];
    text += fmt::format("{:3} {:7}", tick, chart.state(frame.active[0]).name);
    for (const Entity& entity : frame.entities) {
      text += fmt::format(" {} {:2},{:<2} ({})", recording.looks[entity.look].glyph, entity.at.x,
                          entity.at.y, entity.label);
    }
    for (const Line& line : frame.lines) text += " [" + recording.looks[line.look].name + "]";
    for (const std::string& event : frame.events) text += " " + event;
    text += '\n';
  }
  return text + fmt::format("{}: score {}, metrics {}\n", recording.outcome, recording.score,
                            fmt::join(recording.metrics, " "));
}

// After a deliberate change of rules, run this with EVOCHART_UPDATE_GOLDEN=1 and read the diff.
TEST(Chase, PlaysTheRecordedPlaythrough) {
  const char* golden = "tests/sim/chase/playthrough.txt";
  const auto world = make_world(chase_kind());
  const hsm::Program bob(*world->hand_designed());
  const std::string text = playthrough(world->record(bob, Split::test, 1), bob.chart());
  if (std::getenv("EVOCHART_UPDATE_GOLDEN") != nullptr) std::ofstream(golden) << text;
  EXPECT_EQ(text, hsm::read_file(golden));
}

}  // namespace
}  // namespace evochart::sim
