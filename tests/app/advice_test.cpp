// Every command that a message about a run advises is typed into a shell just as it is printed.
#include <csignal>

#include "evolve/store/database.hpp"
#include "tests/app/scripted_game.hpp"

namespace evochart::app {
namespace {

using Advice = GameWorkspace;
using testing::HasSubstr;
using testing::Not;

TEST_F(Advice, AfterARunWorksForEveryWorldAndFolderName) {
  const Words roster = {"--set", "roster.x.metric=score", "--set", "roster.y.metric=right"};
  for (const Words& run :
       {run_game_words("it's $HOME", roster), Words{"run", "small.toml", "--out=-x"}}) {
    const Finished finished = evochart(run);
    const Words commands = advised_commands(finished.out);
    ASSERT_GE(commands.size(), 5U) << finished.err;
    for (const std::string& command : commands) {
      // That one serves until it is stopped.
      const bool serves = command.find(" view ") != std::string::npos;
      follow_advice("  " + command + (serves ? " --html page.html" : ""), "");
    }
  }
  EXPECT_EQ(fingerprints("it's $HOME").size(), 12U);
  EXPECT_EQ(fingerprints("./-x").size(), 8U);
}

TEST_F(Advice, LiftsEveryRuleThatStoppedTheRun) {
  const Finished finished = evochart({"run", "small.toml", "--out", "a", "--generations", "1",
                                      "--set", "evolution.target_score=-9"});
  follow_advice(finished.out, " resume ");
  EXPECT_EQ(fingerprints("a").size(), 2U);
}

TEST_F(Advice, ToForkSearchesUnderTheKeysThatWereRefused) {
  json_of(run_game_words("a"));
  write("a-fork/notes.txt", "taken");
  const Finished refused = evochart({"resume", "a/", "--trust", "--generations", "6", "--set",
                                     "world.parameters.sides=[\"a\", \"b\"]"});
  EXPECT_EQ(refused.status, 2);
  follow_advice(refused.err, "--from 5");
  EXPECT_EQ(fingerprints("a-fork-2").size(), 12U);
  EXPECT_THAT(read("a-fork-2/config.toml"), HasSubstr("sides = [\"a\", \"b\"]\n"));
}

TEST_F(Advice, ToGoBackGivesTheShorterRun) {
  run_small("a");
  run_small("short", {"--generations", "2"});
  follow_advice(evochart({"resume", "a", "--generations", "2"}).err, "--from");
  EXPECT_EQ(fingerprints("a-fork"), fingerprints("short"));
}

TEST_F(Advice, AfterATimeoutOrAnEndlessEpisodeRaisesTheLimit) {
  json_of(run_game_words("whole"));
  const Finished endless =
      evochart(run_game_words("a", {"--generations", "3", "--set", "world.max_ticks=2"}));
  EXPECT_EQ(endless.status, 1);
  follow_advice(endless.err, "world.max_ticks=20");
  // The program hangs once.
  write("slow", "");
  const Finished late =
      evochart({"resume", "a", "--trust", "--generations", "6", "--set", "world.timeout=2"});
  EXPECT_EQ(late.status, 1);
  follow_advice(late.err, "world.timeout=20");
  EXPECT_EQ(fingerprints("a"), fingerprints("whole"));
}

TEST_F(Advice, ToRaiseALimitIsTakenByAnExperiment) {
  Words words = {"experiment", "game.toml", "--seeds", "1", "--set", "world.max_ticks=2"};
  EXPECT_THAT(evochart(words).err, HasSubstr("raise world.max_ticks"));
  words.back() = "world.max_ticks=20";
  EXPECT_EQ(json_of(words)["groups"][0]["runs"], 1);
}

TEST_F(Advice, ToSeeTheHelpNamesTheProgramAsItWasCalled) {
  for (const Words& words : {Words{"run"}, {"run", "a", "b"}, {"view"}}) {
    const std::string message = evochart(words).err;
    const std::size_t start = message.find("see '") + 5;
    EXPECT_THAT(
        follow_advice("  " + message.substr(start, message.rfind('\'') - start), "--help").out,
        HasSubstr("Examples:"));
  }
}

TEST_F(Advice, ForAGameThatHasMovedIsTakenByResume) {
  std::filesystem::create_directory(root() / "old");
  std::filesystem::rename(root() / "game.py", root() / "old/game.py");
  json_of(run_game_words("a", {"--set", "world.folder=old"}));
  std::filesystem::rename(root() / "old", root() / "new");
  expect_refusal({"resume", "a", "--trust"}, {"set world.folder"});
  json_of({"resume", "a", "--trust", "--from", "3", "--out", "b", "--set", "world.folder=new"});
  json_of({"resume", "a", "--trust", "--set", "world.folder=new"});
  EXPECT_EQ(fingerprints("b"), fingerprints("a"));
}

TEST_F(Advice, ForARunThatIsBeingWrittenForksItAndAnInterruptedOneGoesOn) {
  Child writer(root(), {"run", "small.toml", "--out", "a", "--generations", "1000000"});
  await_generations("a", 1);
  const Finished refused = evochart({"resume", "a"});
  EXPECT_THAT(refused.err, HasSubstr("another evochart is writing"));
  writer.send(SIGINT);
  const Finished stopped = writer.wait();
  // Both would take a million generations.
  const std::string soon = " --set evolution.seconds=0.01";
  follow_advice("  " + advised_commands(refused.err).at(0) + soon, "--from");
  follow_advice("  " + advised_commands(stopped.err).at(0) + soon, "resume");
}

TEST_F(Advice, ForADamagedRunSavesItsSoundPart) {
  run_small("a");
  const Words whole = fingerprints("a");
  evolve::Database(root() / "a/run.db", evolve::Database::Mode::write)
      .execute("UPDATE generations SET best = 9 WHERE generation = 2");
  const Finished refused = evochart({"resume", "a"});
  EXPECT_EQ(refused.status, 2);
  follow_advice(refused.err, "--from 1");
  EXPECT_EQ(fingerprints("a-fork"), whole);
}

using EditedFiles = GameWorkspace;

TEST_F(EditedFiles, InARunsFolderAreKeptUntilTheyAreRemoved) {
  run_small("a");
  const Words names = {"a/config.toml", "a/best.chart", "a/history.csv", "a/report.html"};
  Words texts;
  for (const std::string& name : names) write(name, texts.emplace_back(read(name) + "# mine\n"));
  for (const std::string generations : {"5", "6"}) {
    const Finished resumed = evochart({"resume", "a", "--generations", generations});
    EXPECT_THAT(resumed.out, HasSubstr("is not this champion"));
    for (std::size_t i = 0; i < names.size(); ++i) {
      EXPECT_THAT(resumed.err, HasSubstr(names[i] + " was edited"));
      EXPECT_EQ(read(names[i]), texts[i]);
    }
  }
  for (const std::string& name : names) std::filesystem::remove(root() / name);
  EXPECT_THAT(evochart({"resume", "a"}).err, Not(HasSubstr("warning")));
  EXPECT_EQ(read("a/best.chart"), evochart({"show", "a"}).out);
}

TEST_F(EditedFiles, AreToldFromARunsOwnWithoutItsList) {
  run_small("a", {"--generations", "2"});
  const std::string old_champion = read("a/best.chart");
  const std::string old_history = read("a/history.csv");
  json_of({"resume", "a", "--generations", "9"});
  // As a kill would leave them.
  write("a/best.chart", old_champion);
  write("a/history.csv", old_history);
  std::filesystem::remove(root() / "a/.written");
  EXPECT_THAT(evochart({"resume", "a", "--generations", "10"}).err, Not(HasSubstr("warning")));
  write("a/best.chart", "Mine:\n");
  std::filesystem::remove(root() / "a/.written");
  EXPECT_THAT(evochart({"resume", "a"}).err, HasSubstr("best.chart was edited"));
  EXPECT_EQ(read("a/best.chart"), "Mine:\n");
}

TEST_F(EditedFiles, ThatHoldSettingsComeWithTheCommandThatUsesThem) {
  run_small("a");
  edit("a/config.toml", "size_penalty = 0.003", "size_penalty = 0.5");
  const Finished own = evochart({"resume", "a"});
  EXPECT_THAT(own.err, HasSubstr("config.toml was edited, but"));
  EXPECT_THAT(follow_advice(own.err, "--from 3").err, Not(HasSubstr("warning")));
  EXPECT_THAT(read("a-fork/config.toml"), HasSubstr("size_penalty = 0.5\n"));

  run_small("b");
  edit("small.toml", "generations = 4", "generations = 5");
  follow_advice(evochart({"resume", "b"}).err, "evolution.generations=5");
  EXPECT_EQ(fingerprints("b").size(), 5U);
  EXPECT_THAT(evochart({"resume", "b"}).err, Not(HasSubstr("warning")));
  write("small.toml", read("small.toml") + "[objective.weights]\ndeath_rate = -5\n");
  const Finished source = evochart({"resume", "b"});
  EXPECT_THAT(source.err, HasSubstr("small.toml was edited"));
  follow_advice(source.err, "death_rate");
  EXPECT_THAT(read("b-fork/config.toml"), HasSubstr("death_rate = -5.0\n"));
  write("small.toml", "not TOML");
  EXPECT_THAT(evochart({"resume", "b"}).err, HasSubstr("small.toml was edited"));
}

TEST_F(EditedFiles, ThatAreInputsComeWithTheForkThatReadsThem) {
  run_small("a");
  edit("yard.txt", "#..##...#..#", "#..........#");
  const Finished resumed = evochart({"resume", "a"});
  EXPECT_THAT(resumed.err, HasSubstr("yard.txt changed on the disk"));
  EXPECT_THAT(follow_advice(resumed.err, "world.maps").err, HasSubstr("47"));
  edit("small.toml", "seed = 3", "seed = 4");
  EXPECT_THAT(advised_commands(evochart({"resume", "a"}).err),
              testing::ElementsAre(testing::ContainsRegex("world.maps=.* --set seed=4")));
}

TEST_F(EditedFiles, AreReportedIfTheyAskForFewerGenerations) {
  edit("small.toml", "generations = 4", "generations = 900");
  run_small("a", {"--set", "evolution.seconds=1e-9"});
  edit("small.toml", "generations = 900", "generations = 800");
  EXPECT_THAT(evochart({"resume", "a"}).err, HasSubstr("--set evolution.generations=800"));
  edit("small.toml", "generations = 800", "generations = 1");
  EXPECT_THAT(evochart({"resume", "a"}).err, HasSubstr("small.toml was edited"));
}

}  // namespace
}  // namespace evochart::app
