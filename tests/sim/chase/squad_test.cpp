// Squads, and Ann as a chart, in corridors short enough to play by hand.
#include "sim/chase/chase.hpp"
#include "sim/live/live_episode.hpp"
#include "sim/replay/agents.hpp"
#include "sim/wrappers/conduct.hpp"
#include "tests/sim/world_suite.hpp"

namespace evochart::sim {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Changes in_small_rooms(Changes changes) {
  changes.insert(changes.end(),
                 {{"maps", "generate:rooms:20x20"}, {"generated_maps", 2}, {"ticks", 60}});
  return changes;
}

INSTANTIATE_TEST_SUITE_P(
    Squads, AnyWorld,
    testing::Values(WorldCase{"AgainstAChart", chase_kind,
                              in_small_rooms({{"bobs", 3},
                                              {"bob.hit_points", 1},
                                              {"bob.hearing", 8},
                                              {"ann.chart", "configs/charts/ann.chart"}})},
                    WorldCase{
                        "Ann", chase_kind,
                        in_small_rooms({{"bobs", 2}, {"role", "ann"}, {"score.by", "coins"}})}),
    testing::PrintToStringParamName());

// Ann always hits and always stumbles, so no dice matter. `anns` is her chart, if she has one.
std::unique_ptr<World> corridor(const std::string& map, const Changes& changes,
                                const std::string& anns = "") {
  Changes all{{"maps", "corridor"}, {"ann.hit_chance", 1}, {"ann.stumble_chance", 1}, {"coins", 1}};
  if (!anns.empty()) all.emplace_back("ann.chart", "her.chart");
  all.insert(all.end(), changes.begin(), changes.end());
  return make_world(chase_kind(), all, {.files = {{"corridor", map}, {"her.chart", anns}}});
}

Recording played_in(const World& world, std::string_view chart) {
  return world.record(program_for(world, chart), Split::test, 1);
}

double sensed(const World& world, const Frame& frame, std::string_view name) {
  const std::vector<Sense>& senses = world.palette().senses;
  return frame.senses.at(
      static_cast<std::size_t>(std::ranges::find(senses, name, &Sense::name) - senses.begin()));
}

const std::string long_hall = "B........A" + std::string(30, '.') + "$";

TEST(ChaseSquad, EachKnowsOnlyWhatHeSawUntilAFellowShouts) {
  const auto world = corridor(long_hall, {{"bobs", 2}});
  const Recording first = played_in(*world, R"(
Bob:
  Stay:
    - when member == 2 >> Follow
  Follow:
    - do hunt
    - after 3 / shout
)");
  const Recording second = seen_by(first, 1);
  EXPECT_THAT(agent_names(first), ElementsAre("Bob 1", "Bob 2"));
  EXPECT_THAT(first.frames[4].activities, ElementsAre("stand", "upright"));
  EXPECT_THAT(second.frames[4].activities, ElementsAre("hunt", "upright"));
  EXPECT_EQ(sensed(*world, first.frames[4], "fellow_steps"), 3);
  // She left the first one's sight after tick 1, at 10 steps. On tick 4 she is at 13.
  EXPECT_EQ(sensed(*world, first.frames[4], "ann_steps"), 10);
  EXPECT_EQ(sensed(*world, first.frames[4], "since_seen"), 3);
  EXPECT_THAT(first.frames[5].events, ElementsAre("fellow_shouts"));
  EXPECT_THAT(second.frames[5].events, IsEmpty());
  EXPECT_EQ(sensed(*world, first.frames[5], "ann_steps"), 13);
  EXPECT_EQ(sensed(*world, first.frames[5], "since_seen"), 1);
}

TEST(ChaseSquad, AShoutGivesCrouchersAwayForAWhileAndTheFallenDropOut) {
  const auto world = corridor("B.....A..$", {{"bobs", 2}});
  EXPECT_THAT(played_in(*world, "Bob:\n  - do crouch\n").metrics,
              ElementsAre(0, 0, 3, 1, 0, 0, 0, 0));
  // She fires on ticks 1, 3, 5 and 7, loses sight of him on 11, and then has three steps to go.
  const Recording loud = played_in(*world, "Bob:\n  - do crouch\n  - entry / shout\n");
  EXPECT_THAT(loud.metrics, ElementsAre(0, 0, 13, 1, 10 * 1024 / 13, 0, 1, 2));
  EXPECT_THAT(loud.frames[5].active, Not(IsEmpty()));
  EXPECT_THAT(loud.frames[6].active, IsEmpty());
  EXPECT_THAT(seen_by(loud, 1).frames[7].events, Contains("shot"));
  EXPECT_EQ(sensed(*world, seen_by(loud, 1).frames[7], "fellow_steps"), 40);
}

TEST(ChaseSquad, IsDownOnlyWithItsLastMemberAndCountsTheTicksOfAll) {
  const auto world = with_conduct(corridor("B.....A..$", {{"bobs", 3}, {"bob.hit_points", 1}}));
  const std::vector programs = {program_for(*world, "Bob:\n")};
  EXPECT_EQ(world->record(programs[0], Split::test, 1).outcome, "Ann shot the squad down");
  std::vector<std::int32_t> score(1);
  std::vector<std::int32_t> metrics(world->palette().metrics.size());
  std::vector<Trace> traces(1);
  world->play({programs, first_episodes(1)}, {score, metrics, traces});
  EXPECT_THAT(score, ElementsAre(-256));
  EXPECT_EQ(traces[0].ticks, 1U + 3 + 5);
  // Only the second and the third stood for three ticks.
  EXPECT_THAT(std::span(metrics).last(2), ElementsAre(share_of(3 + 5, 9), 5));
}

TEST(ChaseSquad, HearsOnlyWithinHisHearing) {
  const auto events_at = [](std::int64_t hearing) {
    const auto world = corridor("B#A..$\n......", {{"coins", 2}, {"bob.hearing", hearing}});
    return played_in(*world, "Bob:\n").frames.at(3).events;
  };
  EXPECT_THAT(events_at(5), ElementsAre("noise"));
  EXPECT_THAT(events_at(4), IsEmpty());
}

TEST(ChaseSquad, APersonPlaysAnnAgainstItAndAnEditReachesEveryMember) {
  const auto world = corridor(long_hall, {{"bobs", 2}}, "Ann:\n");
  const auto chart = [&](std::string_view text) { return program_for(*world, text).chart(); };
  const std::vector<Intervention> script = {
      {0, Order::wait}, {1, std::string("shot"), 1}, {2, chart("Bob:\n  - do hunt\n")}};
  const LiveEpisode live =
      play_live(*world, chart("Bob:\n  A:\n    - shot >> B\n  B:\n"), script, Split::test, 1, 1);
  EXPECT_THAT(live.recording.frames[1].active, ElementsAre(1));
  EXPECT_THAT(seen_by(live.recording, 1).frames[1].active, ElementsAre(2));
  EXPECT_THAT(live.details[1].entered, ElementsAre(2));
  EXPECT_THAT(seen_by(live.recording, 2).frames[3].activities, ElementsAre("collect", "fire"));
  EXPECT_EQ(live.recording.outcome, "The squad caught Ann");
  EXPECT_EQ(live.recording.frames.size(), 1U + 2 + 9);
}

TEST(ChaseRivals, AChartOfHerScriptGivesTheScriptsResults) {
  const std::string as_script = R"(
Ann:
  - when bob_in_range >> Back
  - when !bob_in_range >> Collect
  Collect:
  Back:
    - do back_away
)";
  for (const std::int64_t bobs : {1, 3}) {
    const Changes rules = in_small_rooms(
        {{"bobs", bobs}, {"ann.hit_chance", 0.5}, {"ann.stumble_chance", 0.4}, {"coins", 3}});
    const auto scripted = corridor("", rules);
    const auto charted = corridor("", rules, as_script);
    const std::string ambush = hsm::read_file("configs/charts/ambush.chart");
    EXPECT_EQ(play_all(*scripted, {program_for(*scripted, ambush)}, first_episodes(200)),
              play_all(*charted, {program_for(*charted, ambush)}, first_episodes(200)));
  }
}

TEST(ChaseRivals, SheMayHoldHerFireOrReloadEarly) {
  const auto calm = corridor("B.....A..$", {{"ann.stumble_chance", 0}}, "Ann:\n  - do hold_fire\n");
  EXPECT_EQ(played_in(*calm, "Bob:\n").outcome, "Ann took the last coin");
  const auto thrifty =
      corridor("B.....A..$", {}, "Ann:\n  Fire:\n    - hit >> Top\n  Top:\n    - do reload\n");
  const Recording played = played_in(*thrifty, "Bob:\n");
  EXPECT_THAT(played.frames[2].events, ElementsAre("noise", "ann_reloading"));
  EXPECT_EQ(sensed(*thrifty, played.frames[31], "ann_shots"), 0);
  EXPECT_EQ(sensed(*thrifty, played.frames[32], "ann_shots"), 4);
  EXPECT_THAT(seen_by(played, 1).frames[32].events, ElementsAre("reloaded"));
}

TEST(ChaseRivals, ByCoinsHidingForEverLosesAndDowningBobWinsAll) {
  const auto hers = [](const std::string& map, const std::string& chart, std::int64_t ticks) {
    const Changes rules = {{"role", "ann"},
                           {"score.by", "coins"},
                           {"coins", 4},
                           {"ticks", ticks},
                           {"bob.chart", "her.chart"}};
    Changes all = rules;
    all.emplace_back("ann.chart", "script");
    return played_in(*corridor(map, all, "Bob:\n"), chart).score;
  };
  EXPECT_EQ(hers("B#A..$\n......", "Ann:\n  - do hide\n  - do hold_fire\n", 50), 0);
  EXPECT_EQ(hers("B#A..$\n......", "Ann:\n", 3), 256);
  EXPECT_EQ(hers("B.....A..$", "Ann:\n", 50), 1024);
  EXPECT_EQ(
      played_in(*corridor("B#A..$\n......", {{"score.by", "coins"}, {"coins", 4}, {"ticks", 3}}),
                "Bob:\n")
          .score,
      768);
}

TEST(ChaseRivals, AnUnknownRoleAndAChartOfTheWrongOneAreRefused) {
  EXPECT_THAT(refusal([] {
                corridor(long_hall, {{"role", "anne"}});
              }),
              HasSubstr("did you mean 'ann'?"));
  EXPECT_THAT(
      refusal([] { corridor(long_hall, {}, "Bob:\n  - do hunt\n"); }),
      HasSubstr(
          "run.toml:7: her.chart is a chart for the role 'bob', so it cannot be world.ann.chart"));
  EXPECT_THAT(refusal([] { corridor(long_hall, {}, "Ann:\n  - do colect\n"); }),
              HasSubstr("did you mean 'collect'?"));
}

TEST(ChaseRivals, ARivalThatLoopsIsNotTheFaultOfTheChartBeingScored) {
  const auto world = corridor(
      long_hall, {}, "Ann:\n  A:\n    - always [bob_visible] >> B\n  B:\n    - always >> A\n");
  try {
    played_in(*world, "Bob:\n");
    FAIL();
  } catch (const InputError& error) {
    EXPECT_EQ(dynamic_cast<const LoopError*>(&error), nullptr);
    EXPECT_THAT(error.what(), HasSubstr("her.chart"));
  }
}

TEST(ChaseRivals, TheHandDesignedChartsAreTheShippedOnes) {
  const auto shipped = [](const World& world, const std::string& name) {
    return program_for(world, hsm::read_file("configs/charts/" + name)).chart();
  };
  const auto squad = corridor(long_hall, {{"bobs", 2}});
  EXPECT_EQ(squad->hand_designed(), shipped(*squad, "pack.chart"));
  const auto hers = corridor(long_hall, {{"role", "ann"}});
  EXPECT_EQ(hers->hand_designed(), shipped(*hers, "ann.chart"));
}

}  // namespace
}  // namespace evochart::sim
