// Each rule of the chase on a map small enough to play by hand.
#include "sim/chase/chase.hpp"
#include "tests/sim/support.hpp"

namespace evochart::sim {
namespace {

using testing::ElementsAre;

// Unless `changes` say otherwise, Ann always hits and always stumbles, so no dice matter.
std::unique_ptr<World> tiny_chase(const std::string& map, const Changes& changes) {
  Changes all{{"maps", "tiny"}, {"ann.hit_chance", 1}, {"ann.stumble_chance", 1}};
  all.insert(all.end(), changes.begin(), changes.end());
  return make_world(chase_kind(), all, {.files = {{"tiny", map}}});
}

Recording chase_on(const std::string& map, std::string_view chart, const Changes& changes = {}) {
  const auto world = tiny_chase(map, changes);
  return world->record(program_for(*world, chart), Split::test, 1);
}

std::string doing(const std::string& move, const std::string& posture = "upright") {
  return "Bob:\n  - do " + move + "\n  - do " + posture + "\n";
}

// Where "bob" or "ann" is in each frame, the start included.
std::vector<Point> track_of(const Recording& recording, std::string_view who) {
  std::vector<Point> track;
  for (const Frame& frame : recording.frames) {
    for (const Entity& entity : frame.entities) {
      if (recording.looks[entity.look].name.starts_with(who)) track.push_back(entity.at);
    }
  }
  return track;
}

std::vector<int> columns_of(const Recording& recording, std::string_view who) {
  std::vector<int> columns;
  for (const Point point : track_of(recording, who)) columns.push_back(point.x);
  return columns;
}

// Such as "1 noise shot", for each tick with events.
std::vector<std::string> events_by_tick(const Recording& recording) {
  std::vector<std::string> lines;
  for (std::size_t tick = 0; tick < recording.frames.size(); ++tick) {
    if (recording.frames[tick].events.empty()) continue;
    lines.push_back(std::to_string(tick));
    for (const std::string& event : recording.frames[tick].events) lines.back() += " " + event;
  }
  return lines;
}

// "y" or "n" for each tick from the first.
std::string guard_by_tick(const std::string& guard, const std::string& map,
                          const Changes& changes) {
  const std::string ask = "    - after 1 [" + guard + "] >> Yes\n    - after 1 >> No\n";
  const Recording recording = chase_on(map, "Bob:\n  No:\n" + ask + "  Yes:\n" + ask, changes);
  std::string answers;
  for (const Frame& frame : recording.frames) answers += frame.active[0] == 2 ? 'y' : 'n';
  return answers.substr(1);
}

TEST(ChaseAnn, WalksToEachCoinNoisilyAndEscapesWithTheLast) {
  const Recording played = chase_on("B#A..$\n......", doing("stand"), {{"coins", 2}});
  EXPECT_THAT(columns_of(played, "ann"), ElementsAre(2, 3, 4, 5, 5));
  EXPECT_THAT(events_by_tick(played), ElementsAre("1 ann_near", "3 noise"));
  EXPECT_EQ(played.outcome, "Ann took the last coin");
  EXPECT_EQ(played.score, 0);
  EXPECT_THAT(played.metrics, ElementsAre(0, 0, 4, 2, 0, 0));
}

TEST(ChaseAnn, ShootsEveryOtherTickFromSevenStepsAndThreeHitsDownBob) {
  const Recording played = chase_on("B......A..$", doing("stand"));
  EXPECT_THAT(events_by_tick(played),
              ElementsAre("1 noise ann_near ann_seen shot", "3 noise shot"));
  EXPECT_EQ(played.score, -256);
  EXPECT_THAT(played.metrics, ElementsAre(0, 1, 5, 0, 1024, 0));
}

TEST(ChaseAnn, IgnoresBobAtEightStepsAndIsLostAndLeftAtEleven) {
  const Recording played = chase_on("B.......A..$", doing("stand"), {{"coins", 2}});
  EXPECT_THAT(events_by_tick(played),
              ElementsAre("1 ann_near ann_seen", "3 noise ann_left ann_lost"));
  EXPECT_THAT(played.metrics, ElementsAre(0, 0, 4, 2, 768, 0));
}

TEST(ChaseAnn, ReloadsForThirtyTicksAfterFourShotsAndMissesAreOnlyNoise) {
  const Recording played =
      chase_on("B......A..$", doing("stand"), {{"ann.hit_chance", 0}, {"ticks", 40}});
  EXPECT_THAT(events_by_tick(played), ElementsAre("1 noise ann_near ann_seen", "3 noise", "5 noise",
                                                  "7 noise ann_reloading", "37 noise", "39 noise"));
  EXPECT_EQ(played.outcome, "Time ran out");
  EXPECT_THAT(played.metrics, ElementsAre(0, 0, 40, 0, 1024, 0));
}

TEST(ChaseAnn, BacksAwayBetweenShotsUntilAWallStopsHer) {
  const Recording played = chase_on(
      "B$.A..", doing("stand"), {{"ann.hit_chance", 0}, {"ann.stumble_chance", 0}, {"ticks", 6}});
  EXPECT_THAT(columns_of(played, "ann"), ElementsAre(3, 3, 4, 4, 5, 5, 5));
}

TEST(ChaseAnn, HitsAndStumblesAsOftenAsConfigured) {
  const auto share = [](const char* map, const Changes& changes, std::int32_t score) {
    const auto world = tiny_chase(map, changes);
    const Played played =
        play_all(*world, {program_for(*world, doing("hunt"))}, first_episodes(10'000));
    return static_cast<double>(std::ranges::count(played.scores, score)) / 10'000;
  };
  // Within four standard errors. From two steps, Bob catches her on tick 2 only if she stumbles.
  EXPECT_NEAR(share("B.A..$", {{"ann.hit_chance", 0.9}, {"bob.hit_points", 1}}, -256), 0.9, 0.012);
  EXPECT_NEAR(share("B.A..$", {{"ann.stumble_chance", 0.4}}, 1022), 0.4, 0.02);
}

TEST(ChaseBob, HuntsAnnDownAndScoresOneLessTheTimeTaken) {
  const Recording played = chase_on("B..A.....$", doing("hunt"));
  EXPECT_THAT(columns_of(played, "bob"), ElementsAre(0, 1, 2, 3));
  EXPECT_EQ(played.score, 1021);
  EXPECT_THAT(played.metrics, ElementsAre(1, 0, 3, 0, 1024, 3));
}

TEST(ChaseBob, ScoresWhatTheConfigSays) {
  const Changes scores{
      {"score.catch", 2}, {"score.ticks_per_point", 12}, {"score.down", -1}, {"score.escape", 0.5}};
  EXPECT_EQ(chase_on("B..A.....$", doing("hunt"), scores).score, 2048 - 256);
  EXPECT_EQ(chase_on("B..A.....$", doing("stand"), scores).score, -1024);
  EXPECT_EQ(chase_on("B........A$", doing("stand"), scores).score, 512);
}

TEST(ChaseBob, StandsByDefaultAndWhenHuntingWithoutSight) {
  for (const std::string& chart : {std::string("Bob:\n"), doing("hunt")}) {
    EXPECT_THAT(track_of(chase_on("B#A..$\n......", chart), "bob"), testing::Each(Point{0, 0}));
  }
}

TEST(ChaseBob, SearchesWhereHeLastSawAnnAndArrivesOnEveryTickThere) {
  const Recording played =
      chase_on("B.A......$", "Bob:\n  Wait:\n    - ann_lost >> Look\n  Look:\n    - do search\n",
               {{"sight", 3}, {"ann.range_steps", 1}, {"ticks", 6}});
  EXPECT_THAT(columns_of(played, "bob"), ElementsAre(0, 0, 1, 2, 3, 3, 3));
  EXPECT_THAT(events_by_tick(played),
              ElementsAre("1 ann_near ann_seen", "2 ann_lost", "5 arrived", "6 arrived"));
}

TEST(ChaseBob, InvestigatesTheLastNoiseAndAtFirstHisOwnCell) {
  const Recording played = chase_on("B...A.$", doing("investigate"), {{"sight", 1}, {"ticks", 4}});
  EXPECT_THAT(columns_of(played, "bob"), ElementsAre(0, 0, 1, 2, 3));
  EXPECT_THAT(events_by_tick(played),
              ElementsAre("1 ann_near", "2 arrived noise", "3 noise", "4 noise"));
}

TEST(ChaseBob, FleesFromWhereHeLastSawAnnUntilCornered) {
  const Recording played =
      chase_on("...B..A$", doing("flee"), {{"ann.range_steps", 1}, {"ticks", 4}});
  EXPECT_THAT(columns_of(played, "bob"), ElementsAre(3, 2, 1, 0, 0));
}

TEST(ChaseBob, HidesInTheNearestCellOutOfSight) {
  const Recording played =
      chase_on("#.#######\n....B..A$", doing("hide"), {{"ann.range_steps", 1}, {"ticks", 5}});
  EXPECT_EQ(track_of(played, "bob"),
            (std::vector<Point>{{4, 1}, {3, 1}, {2, 1}, {1, 1}, {1, 0}, {1, 0}}));
}

TEST(ChaseBob, WandersStraightOnUnlessHeTurnsByChance) {
  const auto walk = [](double chance) {
    return columns_of(chase_on("B..........A$", doing("wander"),
                               {{"bob.turn_chance", chance}, {"sight", 1}, {"ticks", 7}}),
                      "bob");
  };
  EXPECT_THAT(walk(0), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
  EXPECT_LT(walk(1).back(), 7);
}

TEST(ChaseBob, CrouchingStepsEveryOtherTickAndIsSeenOnlyWithinFourSteps) {
  EXPECT_THAT(columns_of(chase_on("B........A$", doing("hunt", "crouch"), {{"ticks", 4}}), "bob"),
              ElementsAre(0, 0, 1, 1, 2));
  EXPECT_THAT(chase_on("B....A$", doing("stand", "crouch")).metrics, ElementsAre(0, 0, 8, 8, 0, 0));
  EXPECT_EQ(chase_on("B...A$", doing("stand", "crouch")).outcome, "Ann shot Bob down");
}

TEST(ChaseBob, HasHisTimersFireBeforeTheTicksEvents) {
  const Recording played =
      chase_on("B......A..$",
               "Bob:\n  A:\n    - after 1 >> B\n  B:\n    - shot >> C\n  C:\n    - do flee\n");
  EXPECT_THAT(played.frames[1].fired, ElementsAre(0, 1));
  EXPECT_THAT(played.frames[1].activities, ElementsAre("flee", "upright"));
}

TEST(ChaseGuards, TellOfSightWoundsAndReloading) {
  EXPECT_EQ(guard_by_tick("ann_visible", "B.......A..$", {{"ticks", 4}}), "yynn");
  EXPECT_EQ(guard_by_tick("wounded", "B......A..$", {{"ticks", 4}}), "nnyy");
  EXPECT_EQ(guard_by_tick(
                "ann_unarmed", "B......A..$",
                {{"ann.hit_chance", 0}, {"ann.shots", 2}, {"ann.reload_ticks", 3}, {"ticks", 7}}),
            "nnyyynn");
}

// Its value in each frame, the start included.
std::vector<double> sense_by_tick(const std::string& sense, const std::string& map,
                                  const std::string& move, const Changes& changes) {
  const auto world = tiny_chase(map, changes);
  const std::vector<Sense>& senses = world->palette().senses;
  const auto at = std::ranges::find(senses, sense, &Sense::name) - senses.begin();
  const Recording recording = world->record(program_for(*world, doing(move)), Split::test, 1);
  std::vector<double> values;
  values.reserve(recording.frames.size());
  for (const Frame& frame : recording.frames) values.push_back(frame.senses.at(at));
  return values;
}

TEST(ChaseSenses, FollowAnnOnlyWhileBobSeesHer) {
  const Changes changes{{"sight", 4}, {"ann.range_steps", 1}, {"ticks", 5}};
  const char* map = "B.A......$";
  EXPECT_THAT(sense_by_tick("ann_steps", map, "stand", changes), ElementsAre(40, 3, 4, 4, 4, 4));
  EXPECT_THAT(sense_by_tick("since_seen", map, "stand", changes), ElementsAre(100, 0, 0, 1, 2, 3));
}

TEST(ChaseSenses, MeasureThePathToANoiseRoundWalls) {
  // Each coin appears in the one place, so from tick 2 she takes one a tick.
  const Changes changes{{"sight", 1}, {"ticks", 3}};
  const char* map = "B#$.A\n.#...\n.....";
  EXPECT_THAT(sense_by_tick("noise_steps", map, "investigate", changes), ElementsAre(40, 40, 6, 5));
  EXPECT_THAT(sense_by_tick("ann_steps", map, "investigate", changes), testing::Each(40));
}

TEST(ChaseSenses, CountHitsAndShotsAndStopAtTheirCaps) {
  const char* map = "B......A..$";
  EXPECT_THAT(sense_by_tick("health", map, "stand", {{"ticks", 4}}), ElementsAre(3, 2, 2, 1, 1));
  const Changes misses{{"ann.hit_chance", 0}, {"ann.shots", 2}, {"ann.reload_ticks", 150}};
  const std::vector<double> shots = sense_by_tick("ann_shots", map, "stand", misses);
  EXPECT_THAT(std::vector(shots.begin(), shots.begin() + 5), ElementsAre(2, 1, 1, 0, 0));
  EXPECT_EQ(shots.at(153), 1);
  const std::vector<double> since = sense_by_tick("since_noise", map, "stand", misses);
  EXPECT_THAT(std::vector(since.begin(), since.begin() + 5), ElementsAre(100, 0, 1, 0, 1));
  EXPECT_THAT(std::vector(&since.at(102), &since.at(105)), ElementsAre(99, 100, 100));
}

TEST(ChaseBob, HasHisWhenRulesOfferedBetweenHisTimersAndTheEvents) {
  const Recording played = chase_on("B......A..$",
                                    "Bob:\n A:\n - after 1 >> B\n B:\n - when health < 3 >> C\n"
                                    " C:\n - shot [ann_steps == 7] >> D\n D:\n");
  EXPECT_THAT(played.frames[1].fired, ElementsAre(0, 1, 2));
}

}  // namespace
}  // namespace evochart::sim
