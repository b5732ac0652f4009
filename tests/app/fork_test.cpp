// Going on under other rules, or in a world that has changed, keeps nothing stale.
#include "tests/app/scripted_game.hpp"

namespace evochart::app {
namespace {

using Forks = GameWorkspace;
using testing::HasSubstr;
using testing::Not;

TEST_F(Forks, OfAFinishedRunSearchOnAndHoldTheChampionToTheNewLimit) {
  ASSERT_GT(json_of(run_game_words("a"))["champion"]["states"], 2);
  const Words fork = {"resume", "a", "--trust", "--from", "5", "--set", "evolution.max_states=2",
                      "--out",  "b"};
  Words idle = fork;
  idle.insert(idle.end(), {"--generations", "6"});
  expect_refusal(idle, {"--generations 7"});
  EXPECT_FALSE(exists("b"));
  const nlohmann::json summary = json_of(fork);
  EXPECT_EQ(summary["generations"], 12);
  EXPECT_LE(summary["champion"]["unsimplified"]["states"], 2);
}

TEST_F(Forks, ScoreAChampionThatTheyKeepUnderTheirOwnRules) {
  const nlohmann::json source = json_of(run_game_words("a", {"--generations", "20"}))["champion"];
  ASSERT_EQ(source["validation"], 1);
  const nlohmann::json fork =
      json_of({"resume", "a", "--trust", "--from", "19", "--out", "b", "--generations", "21",
               "--set", "world.parameters.gain=2", "--set", "evolution.target_score=2"});
  EXPECT_EQ(fork["generations"], 21);
  EXPECT_EQ(fork["champion"]["generation"], source["generation"]);
  EXPECT_EQ(fork["champion"]["validation"], 2);
  EXPECT_EQ(fork["champion"]["unsimplified"]["validation"], 2);
  EXPECT_THAT(evochart({"resume", "b", "--trust"}).err, Not(HasSubstr("warning")));
}

TEST_F(Forks, RankTheParentsOfTheirFirstGenerationByTheNewRules) {
  // With no mutation to speak of, the elite that is carried over decides the best score.
  json_of(run_game_words("a", {"--generations", "1", "--set", "evolution.population=48"}));
  json_of({"resume", "a", "--trust", "--from", "0", "--out", "b", "--generations", "2", "--set",
           "world.parameters.gain=-1", "--set", "evolution.population=2", "--set",
           "evolution.tournament=1000"});
  // Some founder only ever does c, which was the worst there was, and now loses nothing.
  EXPECT_EQ(json_of({"history", "b"})[1]["validation"], 0);
}

TEST_F(Forks, DropChartsThatUseARemovedNameAndCanBeResumedAndForkedAgain) {
  json_of(run_game_words("a"));
  const Finished forked = evochart({"resume", "a", "--trust", "--from", "5", "--out", "b",
                                    "--generations", "9", "--set", "world.parameters.sides=[a,d]"});
  ASSERT_EQ(forked.status, 0) << forked.err;
  EXPECT_THAT(forked.err, HasSubstr("and the champion"));
  EXPECT_THAT(read("b/best.chart"), Not(HasSubstr("do b")));
  json_of({"resume", "b", "--trust", "--generations", "10"});
  for (const std::string from : {"5", "6", "7"}) {
    json_of({"resume", "b", "--trust", "--from", from, "--out", from});
    EXPECT_EQ(json_of({"history", from}), json_of({"history", "b"})) << from;
  }
}

TEST_F(Forks, ThatCannotMakeTheirFirstGenerationLeaveNoFolder) {
  json_of(run_game_words("a"));
  const Finished forked = evochart({"resume", "a", "--trust", "--from", "5", "--out", "b", "--set",
                                    "world.parameters.offset=\"nan\""});
  EXPECT_EQ(forked.status, 1);
  EXPECT_THAT(forked.err, HasSubstr("'score' is NaN"));
  EXPECT_FALSE(exists("b"));
}

TEST_F(Forks, PlaceARostersChartsByNewTalliesAlone) {
  json_of(run_game_words("a", {"--generations", "12", "--set", "roster.x.metric=score", "--set",
                               "roster.x.low=-1", "--set", "roster.y.metric=right"}));
  const nlohmann::json holders =
      json_of({"resume", "a", "--trust", "--from", "11", "--out", "b", "--generations", "13",
               "--set", "world.parameters.gain=-1", "--set",
               "world.parameters.metrics=[other,right]"})["roster"]["holders"];
  ASSERT_GE(holders.size(), 2U);
  for (const nlohmann::json& holder : holders) {
    EXPECT_DOUBLE_EQ(holder["place"][0], -holder["place"][1].get<double>());
  }
}

TEST_F(Forks, AreNotNeededForKeysThatChangeNoGeneration) {
  run_small("whole", {"--generations", "6"});
  run_small("part");
  const nlohmann::json summary =
      json_of({"resume", "part", "--generations", "6", "--set", "scoring.engine=reference", "--set",
               "seed=3", "--set", "evolution.checkpoint_every=1", "--set",
               "scoring.test_episodes=5", "--set", "world.maps=yard.txt"});
  EXPECT_EQ(summary["champion"]["episodes"], 5);
  EXPECT_EQ(json_of({"history", "part"}), json_of({"history", "whole"}));
  EXPECT_THAT(read("part/config.toml"), HasSubstr("engine = \"reference\""));
}

using ChangedWorlds = GameWorkspace;

TEST_F(ChangedWorlds, AreNoticedOnceByTheChampionsScore) {
  ASSERT_GT(json_of(run_game_words("a"))["champion"]["validation"], 0.5);
  EXPECT_THAT(evochart({"resume", "a", "--trust", "--generations", "7"}).err,
              Not(HasSubstr("warning")));
  edit("game.py", "/ 4 * gain", "/ -4 * gain");
  for (const Words& more : {Words{"--from", "6", "--out", "b"}, Words{}}) {
    Words words = {"resume", "a", "--trust", "--generations", "9", "--json"};
    words.insert(words.end(), more.begin(), more.end());
    const Finished resumed = evochart(words);
    ASSERT_EQ(resumed.status, 0) << resumed.err;
    EXPECT_THAT(resumed.err, HasSubstr("warning: the world has changed"));
    EXPECT_THAT(resumed.err, HasSubstr("now scores -"));
    EXPECT_LE(nlohmann::json::parse(resumed.out)["champion"]["unsimplified"]["validation"], 0);
  }
  EXPECT_EQ(fingerprints("a"), fingerprints("b"));
  EXPECT_THAT(evochart({"resume", "a", "--trust", "--generations", "10"}).err,
              Not(HasSubstr("warning")));
}

TEST_F(ChangedWorlds, AreNoticedByTheChampionsMetricsAlone) {
  edit("game.py", R"("metrics": given.get("metrics", ["right"]),)",
       R"("metrics": ["right", "other"],)");
  json_of(run_game_words("a", {"--set", "world.parameters.metrics=[right,other]"}));
  edit("game.py", R"(["right", "other"])", R"(["other", "right"])");
  EXPECT_THAT(evochart({"resume", "a", "--trust", "--generations", "7"}).err,
              HasSubstr("has other metrics"));
}

TEST_F(ChangedWorlds, LeaveAFinishedRunsChampionAsItIs) {
  json_of(run_game_words("a"));
  const std::string champion = read("a/best.chart");
  edit("game.py", "/ 4 * gain", "/ -4 * gain");
  const Finished resumed = evochart({"resume", "a", "--trust"});
  EXPECT_EQ(resumed.status, 0);
  EXPECT_EQ(read("a/best.chart"), champion);
  follow_advice(resumed.err, "--generations 12");
}

TEST_F(ChangedWorlds, CanBeForkedInAtAGenerationThatNoLongerReplays) {
  json_of(run_game_words("a"));
  const Words source = fingerprints("a");
  edit("game.py", "/ 4 * gain", "/ -4 * gain");
  follow_advice(evochart({"resume", "a", "--trust", "--generations", "4"}).err, "--from 3");
  EXPECT_EQ(fingerprints("a-fork"), Words(source.begin(), source.begin() + 4));
  EXPECT_LE(
      json_of({"resume", "a-fork", "--trust", "--generations", "5"})["champion"]["validation"], 0);
  edit("game.py", R"(["a", "b", "c"])", R"(["x", "y"])");
  EXPECT_EQ(json_of({"resume", "a", "--trust", "--from", "3", "--out", "b"})["generations"], 6);
  EXPECT_EQ(json_of({"resume", "a", "--trust", "--from", "5", "--out", "c"})["generations"], 12);
}

TEST_F(ChangedWorlds, AreNoticedByTheirPalette) {
  json_of(run_game_words("a"));
  edit("game.py", R"(["a", "b", "c"])", R"(["a", "d"])");
  const Finished refused = evochart({"resume", "a", "--trust"});
  EXPECT_EQ(refused.status, 2) << refused.err;
  const Finished resumed = follow_advice(refused.err, "--generations");
  EXPECT_THAT(resumed.err, HasSubstr("unknown activity"));
  EXPECT_THAT(read("a/best.chart"), Not(HasSubstr("do b")));
}

}  // namespace
}  // namespace evochart::app
