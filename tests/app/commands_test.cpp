// What each subcommand prints.
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using Commands = Workspace;

constexpr const char* door_chart = R"(Door:
  Shut:
    - push [unlocked] / creak >> Open
  Open:
    - after 3 >> Shut
)";

TEST_F(Commands, EachHasHelpWithExamples) {
  for (const std::string name :
       {"run", "resume", "history", "show", "score", "trace", "check", "sequences"}) {
    const Finished help = evochart({name, "--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, testing::HasSubstr("Examples:\n  evochart " + name));
    EXPECT_THAT(help.out, testing::HasSubstr("--json"));
    EXPECT_THAT(evochart({"--help"}).out, testing::HasSubstr("\n  " + name));
  }
  EXPECT_THAT(evochart({"--version"}).out, testing::MatchesRegex("evochart [0-9.]+\n"));
}

TEST_F(Commands, HelpAndHintsNameAUsersOwnProgram) {
  const auto miner = [&](const Words& words) {
    return Child(root(), words, {}, {"bash", "-c", R"(exec -a build/miner "$0" "$@")"}).wait();
  };
  for (const Words& words :
       {Words{"--help"}, Words{"run", "--help"}, Words{"completion", "--help"}}) {
    const std::string help = miner(words).out;
    EXPECT_THAT(help, testing::HasSubstr("Usage: miner "));
    EXPECT_THAT(help, testing::Not(testing::HasSubstr("evochart ")));
  }
  EXPECT_THAT(miner({"--help"}).out, testing::HasSubstr("miner run guard/evochart.toml"));
  EXPECT_THAT(miner({"run"}).err, testing::HasSubstr("see 'build/miner run --help'"));
  EXPECT_THAT(miner({"view"}).err, testing::HasSubstr("see 'build/miner view --help'"));
  EXPECT_THAT(miner({"init", "new"}).out, testing::HasSubstr("build/miner run new/evochart.toml"));
  EXPECT_THAT(read("new/evochart.toml"), testing::HasSubstr("`miner check`"));
}

TEST_F(Commands, RunEndsWithTheChampionItsBaselinesAndWhatToTypeNext) {
  const Finished run = evochart({"run", "small.toml"});
  ASSERT_EQ(run.status, 0) << run.err;
  const std::string champion = evochart({"show", "runs/small-1"}).out;
  EXPECT_EQ(read("runs/small-1/best.chart"), champion);
  for (const std::string& part : Words{champion, "95% interval", "catch_rate", "one-state",
                                       "resume runs/small-1 --generations 8\n"}) {
    EXPECT_THAT(run.out, testing::HasSubstr(part));
  }
  EXPECT_THAT(run.err, testing::HasSubstr("generation 4/4"));
  EXPECT_EQ(run.err.find_first_of("\r\x1b"), std::string::npos);
  EXPECT_EQ(json_of({"run", "small.toml"}).at("run"), "runs/small-2");
}

TEST_F(Commands, TheSummaryAgreesWithHistoryShowAndScore) {
  const nlohmann::json summary = run_small("run");
  const nlohmann::json& champion = summary.at("champion");
  const nlohmann::json history = json_of({"history", "run"});
  ASSERT_EQ(history.size(), 4);
  EXPECT_EQ(history[0].at("generation"), 0);
  EXPECT_EQ(summary.at("stopped"), "generations");
  EXPECT_EQ(summary.at("evaluations"), 4 * 12);
  EXPECT_EQ(summary.at("fingerprint"), history[3].at("fingerprint"));
  EXPECT_THAT(fingerprints("run"), testing::Each(testing::MatchesRegex("[0-9a-f]{16}")));
  EXPECT_EQ(champion.at("chart"), evochart({"show", "run"}).out);
  EXPECT_TRUE(summary.at("baselines").contains("one_state"));
  EXPECT_TRUE(summary.at("baselines").contains("hand_designed"));

  const nlohmann::json score = json_of({"score", "run"});
  EXPECT_EQ(score.at("episodes"), 32);
  for (const char* key : {"score", "ci95", "metrics"}) EXPECT_EQ(score.at(key), champion.at(key));
  EXPECT_EQ(json_of({"score", "run/best.chart", "--config", "small.toml"}), score);
}

TEST_F(Commands, ScoreEpisodesArePickedByItsOwnSeedAlone) {
  write("hunt.chart", "Bob:\n  - do hunt\n");
  const auto score = [&](const std::string& flag, const std::string& value) {
    return json_of({"score", "hunt.chart", "--episodes", "050", flag, value});
  };
  const nlohmann::json usual = score("--seed", "1");
  EXPECT_EQ(usual.at("episodes"), 50);
  EXPECT_EQ(score("--set", "seed=9"), usual);
  EXPECT_NE(score("--seed", "2"), usual);
}

TEST_F(Commands, ARunsConfigFileRepeatsIt) {
  const nlohmann::json first = run_small("first", {"--set", "evolution.size_penalty=0.0123"});
  const nlohmann::json again = json_of({"run", "first/config.toml", "--out", "again"});
  EXPECT_EQ(again.at("fingerprint"), first.at("fingerprint"));
}

TEST_F(Commands, ATargetScoreStopsARunUntilItIsLifted) {
  const nlohmann::json summary = run_small("run", {"--set", "evolution.target_score=-1"});
  EXPECT_EQ(summary.at("stopped"), "target");
  EXPECT_EQ(summary.at("generations"), 1);
  EXPECT_EQ(json_of({"resume", "run", "--set", "evolution.target_score=inf"}).at("generations"), 4);
}

TEST_F(Commands, ShowConvertsAChartThereAndBack) {
  write("door.chart", door_chart);
  write("door.JSON", json_of({"show", "door.chart"}).dump());
  const std::string notation = evochart({"show", "door.chart"}).out;
  EXPECT_THAT(notation, testing::HasSubstr("push [unlocked] / creak >> Open"));
  EXPECT_EQ(evochart({"show", "door.JSON"}).out, notation);
}

TEST_F(Commands, TraceFollowsEventsWaitsAndGuards) {
  write("door.chart", door_chart);
  const nlohmann::json steps =
      json_of({"trace", "door.chart", "--set", "unlocked=true", "push", "+2", "+1"});
  ASSERT_EQ(steps.size(), 4);
  EXPECT_EQ(steps[0].at("entered"), (Words{"Door", "Shut"}));
  EXPECT_EQ(steps[1].at("input"), "push");
  EXPECT_EQ(steps[1].at("exited"), Words{"Shut"});
  EXPECT_EQ(steps[1].at("actions"), Words{"creak"});
  EXPECT_EQ(steps[2].at("active"), Words{"Open"});
  EXPECT_EQ(steps[3].at("active"), Words{"Shut"});
  EXPECT_EQ(json_of({"trace", "door.chart", "push"})[1].at("active"), Words{"Shut"});
  EXPECT_EQ(json_of({"trace", "door.chart"}).size(), 1);
  EXPECT_THAT(evochart({"trace", "door.chart", "psuh"}).err, testing::HasSubstr("'push'"));
}

TEST_F(Commands, CheckTellsAFilesKindFromItsContent) {
  write("door.txt", door_chart);
  write("config.txt", "# a comment: with a colon\n" + read("small.toml"));
  const nlohmann::json chart = json_of({"check", "door.txt"});
  EXPECT_EQ(chart.at("states"), 3);
  EXPECT_EQ(chart.at("transitions"), 2);
  const nlohmann::json map = json_of({"check", "yard.txt"});
  EXPECT_EQ(map.at("width"), 12);
  EXPECT_EQ(map.at("height"), 7);
  EXPECT_EQ(map.at("passable"), 44);
  EXPECT_THAT(evochart({"check", "yard.txt"}).out, testing::HasSubstr(read("yard.txt")));
  EXPECT_EQ(json_of({"check", "config.txt"}).at("population"), 12);
}

TEST_F(Commands, ANameThatIsNotUtf8StillGivesJson) {
  EXPECT_EQ(run_small("caf\xe9").at("run"), "caf\ufffd");
}

TEST_F(Commands, AFailedWriteOfTheResultIsStatusOne) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
  const Finished full = Child(root(), {"check", "yard.txt"}, "/dev/full").wait();
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, testing::HasSubstr("standard output"));
}

}  // namespace
}  // namespace evochart::app
