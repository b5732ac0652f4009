#include "tests/app/scripted_game.hpp"

namespace evochart::app {
namespace {

using testing::HasSubstr;
using testing::Not;

class Vary : public GameWorkspace {
 protected:
  Vary() {
    write("varied.toml", R"(edition = 2
world.maps = "yard.txt"
evolution = { population = 16, generations = 6, checkpoint_every = 2 }
scoring = { judge = "worst", test_episodes = 40 }
objective.at_most.switches = 30

[vary]
world.bob.hit_points = [1, 2, 5]
"world.ann.hit_chance" = [0.5, 1]
)");
    write("hunter.chart", "Bob:\n  - do hunt\n");
  }

  nlohmann::json score_hunter(Words more) const {
    more.insert(more.begin(), {"score", "hunter.chart", "--config", "varied.toml"});
    return json_of(more);
  }
};

TEST_F(Vary, EachRowOfTheTableIsTheScoreUnderThoseRules) {
  const auto table = score_hunter({});
  ASSERT_EQ(table["scenarios"].size(), 6);
  double sum = 0;
  double worst = 1e9;
  for (const auto& row : table["scenarios"]) {
    const auto fixed = score_hunter(
        {"--set", "world.bob.hit_points=" + row["values"]["world.bob.hit_points"].dump(), "--set",
         "world.ann.hit_chance=" + row["values"]["world.ann.hit_chance"].dump()});
    EXPECT_FALSE(fixed.contains("scenarios"));
    for (const char* key : {"score", "ci95", "metrics"}) EXPECT_EQ(row[key], fixed[key]);
    sum += row["score"].get<double>();
    worst = std::min(worst, row["score"].get<double>());
  }
  EXPECT_NEAR(table["score"].get<double>(), sum / 6, 1e-12);
  EXPECT_LT(worst, sum / 6);
  EXPECT_NEAR(table["objective"].get<double>(), worst, 1e-12);
  EXPECT_NEAR(score_hunter({"--set", "scoring.judge=mean"})["objective"].get<double>(), sum / 6,
              1e-12);
}

TEST_F(Vary, TheFlagTakesThePlaceOfTheConfigsTable) {
  write("lane.txt", "########\n#......#\n########\n");
  const auto table = score_hunter(
      {"--vary", "world.maps=yard.txt,[lane.txt,yard.txt]", "--each", "--episodes", "2"});
  ASSERT_EQ(table["scenarios"].size(), 2);
  EXPECT_EQ(table["scenarios"][1]["values"].size(), 1);
  EXPECT_EQ(table["scenarios"][1]["values"]["world.maps"].size(), 2);
  ASSERT_EQ(table["each"].size(), 4);
  EXPECT_EQ(table["each"][2]["episode"], 1);
  EXPECT_EQ(table["each"][2]["scenario"], 0);
}

TEST_F(Vary, AReplayShowsOneOfTheScoredEpisodesAndNamesItsRules) {
  const auto each = score_hunter({"--each", "--episodes", "9"})["each"];
  const auto replay =
      json_of({"replay", "hunter.chart", "--config", "varied.toml", "--episode", "8"});
  EXPECT_EQ(replay["frames"].size(), each[8 * 6 + 2]["metrics"]["ticks"].get<std::size_t>() + 1);
  EXPECT_THAT(replay["outcome"],
              HasSubstr("(world.ann.hit_chance = 0.5, world.bob.hit_points = 5)"));
}

TEST_F(Vary, ARunIsTheSameOnAnyThreadsAndEngineAndThroughAResumeOrAFork) {
  for (const std::string edition : {"1", "2"}) {
    const auto run = [&](const std::string& out, Words more) {
      more.insert(more.begin(),
                  {"run", "varied.toml", "--out", out + edition, "--set", "edition=" + edition,
                   "--set", "scoring.episodes=132", "--set", "scoring.validation_episodes=50"});
      return json_of(more);
    };
    const auto whole = run("whole", {"--threads", "1"});
    EXPECT_EQ(whole["champion"]["scenarios"].size(), 6);
    EXPECT_EQ(json_of({"score", "whole" + edition})["scenarios"], whole["champion"]["scenarios"]);
    run("cut", {"--generations", "3", "--threads", "2", "--set", "scoring.engine=table"});
    const Finished resumed = evochart({"resume", "cut" + edition, "--generations", "6", "--json"});
    EXPECT_THAT(resumed.err, Not(HasSubstr("has changed")));
    for (const char* key : {"fingerprint", "ticks", "champion", "explanation"}) {
      EXPECT_EQ(nlohmann::json::parse(resumed.out)[key], whole[key]) << key;
    }
    json_of({"resume", "whole" + edition, "--from", "3", "--out", "fork" + edition});
    EXPECT_EQ(fingerprints("fork" + edition), fingerprints("whole" + edition));
  }
}

TEST_F(Vary, AnotherSpreadNeedsAFork) {
  run_small("a");
  const Finished refused = evochart({"resume", "a", "--set", "vary.world.coins=2,3"});
  EXPECT_THAT(refused.err, HasSubstr("a change of vary.world.coins makes another run"));
  const Finished forked = follow_advice(refused.err, "--from");
  EXPECT_EQ(forked.status, 0) << forked.err;
  EXPECT_THAT(forked.out, HasSubstr("in each of 2 combinations"));
}

TEST_F(Vary, AKeyThatStopsVaryingKeepsOneOfItsValues) {
  const auto table = score_hunter({"--vary", "world.bob.hit_points=2,3"});
  const auto fixed =
      score_hunter({"--set", "world.bob.hit_points=2", "--set", "world.ann.hit_chance=0.5"});
  EXPECT_EQ(table["scenarios"][0]["metrics"], fixed["metrics"]);
  EXPECT_EQ(
      score_hunter({"--set", "vary.world.coins=6,9", "--set", "world.coins=6"})["scenarios"].size(),
      12);
}

TEST_F(Vary, EditsOfAVariedKeyOrMapAreTakenInByTheAdvisedFork) {
  write("lane.txt", "########\n#......#\n########\n");
  write("two.toml", read("small.toml") +
                        "\n[vary]\nworld.coins = [4, 8]\nworld.maps = ['yard.txt', 'lane.txt']\n");
  json_of({"run", "two.toml", "--out", "a"});
  edit("a/config.toml", "\ncoins = 8", "\ncoins = 4");
  write("lane.txt", "##########\n#........#\n##########\n");
  const Finished forked = follow_advice(evochart({"resume", "a"}).err, "--from");
  EXPECT_THAT(forked.out, HasSubstr("in each of 4 combinations"));
  EXPECT_THAT(forked.err, HasSubstr("lane.txt: 10x3"));
}

TEST_F(Vary, InitCopiesVariedMaps) {
  write("lane.txt", "########\n#......#\n########\n");
  json_of({"init", "guard", "--set", "vary.world.maps=yard.txt,lane.txt"});
  std::filesystem::remove(root() / "lane.txt");
  EXPECT_THAT(evochart({"check", "guard/evochart.toml"}).out, HasSubstr("inputs/lane.txt: 8x3"));
}

TEST_F(Vary, AnExperimentGivesTheWorstScoresAndTheMissedLimits) {
  const Finished finished =
      evochart({"experiment", "varied.toml", "--seeds", "1", "--out", "e", "--generations", "2",
                "--vary", "objective.at_least.catch_rate=0,2", "--json"});
  const auto groups = nlohmann::json::parse(finished.out)["groups"];
  EXPECT_LT(groups[0]["worst_score"]["median"], groups[0]["score"]["median"]);
  EXPECT_EQ(groups[0]["within_limits"], 1);
  EXPECT_EQ(groups[1]["within_limits"], 0);
  EXPECT_THAT(finished.err, HasSubstr("under its limit of 2"));
  EXPECT_THAT(read("e/runs.csv"), HasSubstr(",ticks,worst_score,missed_limits\n"));
}

// Doing the side that is named earns `gain`, so with a gain of -1 it costs as much.
TEST_F(Vary, AProgramIsJudgedByItsMeanOrItsWorst) {
  const auto right_when_judged_by = [&](const std::string& judge) {
    return json_of(run_game_words(
        judge, {"--set", "vary.world.parameters.gain=[3,-1]", "--set", "scoring.judge=" + judge,
                "--generations", "20"}))["champion"]["metrics"]["right"];
  };
  EXPECT_GT(right_when_judged_by("mean"), 0.75);
  EXPECT_EQ(right_when_judged_by("worst"), 0);
  expect_refusal({"score", "mean"}, {"--trust", "vary.world.parameters.gain = [3, -1]"});
  expect_refusal(run_game_words("clash", {"--set", "vary.world.parameters.sides=[a,b],[a,c]"}),
                 {"different activities"});
}

TEST_F(Vary, ADeterministicWorldPlaysEachCombinationOnce) {
  write("ants.toml",
        "edition = 2\nworld.kind = 'trail'\n"
        "vary.world.trail = ['published:santa-fe', 'published:john-muir']\n");
  const auto run = json_of({"run", "ants.toml", "--out", "ants", "--generations", "3"});
  const auto& champion = run["champion"];
  EXPECT_NE(champion["scenarios"][0]["score"], champion["scenarios"][1]["score"]);
  EXPECT_EQ(champion["validation"], champion["score"]);
  EXPECT_EQ(champion["ci95"][0], champion["score"]);
  json_of({"resume", "ants", "--generations", "5"});
  json_of({"run", "ants.toml", "--out", "straight", "--generations", "5"});
  EXPECT_EQ(fingerprints("ants"), fingerprints("straight"));
}

TEST_F(Vary, SlipsAreRefusedWithTheirCause) {
  for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
           {"world.coins = 4", "bad.toml:2:7: under [vary], world.coins takes a list"},
           {"world.coins = []", "has no values"},
           {"world.coins = [4, 4]", "comes twice"},
           {"world.coins = [4, 0]", "bad.toml:2:19: world.coins must be from 1 to 100"},
           {"world.coins = [4, 'many']", "must be a whole number"},
           {"world.coins = { low = 1 }", "must be a list of values, not a table"},
           {"coins = [4, 5]", "did you mean 'world.coins'"},
           {"world.bob.hit_pionts = [1, 2]", "did you mean 'world.bob.hit_points'"},
           {"world.kind = ['chase', 'trail']", "world.kind cannot vary"},
           {"evolution.population = [8, 16]", "only the world's rules can"},
           {"world.coins = [1,2,3,4,5]\nworld.sight = [1,2,3,4,5,6,7,8,9,10,11,12,13]",
            "5 x 13 = 65 combinations, and the limit is 64"}}) {
    write("bad.toml", "[vary]\n" + line + "\n");
    expect_refusal({"run", "bad.toml"}, {message});
  }
  EXPECT_FALSE(exists("runs"));
  expect_refusal({"score", "hunter.chart", "--vary", "world.coins"}, {"write key=a,b"});
  expect_refusal({"score", "hunter.chart", "--vary", "world.coins=1,,2"}, {"a value is missing"});
  expect_refusal({"score", "hunter.chart", "--vary", "world.coins=1,2", "--set", "world.coins=3"},
                 {"also set"});
}

TEST_F(Vary, AValueThatNoEpisodeWillHaveIsWarnedOf) {
  write("both.toml", "world.coins = 3\nvary.world.coins = [4, 5]\n");
  EXPECT_THAT(evochart({"check", "both.toml"}).err, HasSubstr("world.coins = 3 is not used"));
  EXPECT_THAT(evochart({"check", "varied.toml"}).err, Not(HasSubstr("warning")));
}

TEST_F(Vary, InitSpreadsTheRulesRoundTheUsersOwnAndSetsLimits) {
  json_of({"init", "guard", "--set", "world.bob.crouch_seen_steps=6"});
  const std::string checked = evochart({"check", "guard/evochart.toml"}).out;
  EXPECT_THAT(checked, HasSubstr("4 combinations"));
  EXPECT_THAT(checked, HasSubstr("world.bob.crouch_seen_steps = [6, 7]"));
  EXPECT_THAT(checked, HasSubstr("still_share at most 0.3, switches at most 15"));
}

}  // namespace
}  // namespace evochart::app
