// What a run and a score report, and how a run takes the loss of its terminal or its streams.
#include <csignal>
#include <thread>

#include "evolve/store/folder_lock.hpp"
#include "evolve/store/journal_mode.hpp"
#include "hsm/error.hpp"
#include "tests/app/scripted_game.hpp"

namespace evochart::app {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Reports : public GameWorkspace {
 protected:
  Reports() { write("a.chart", "Root:\n  - do a\n"); }

  static Words score_words(const Words& settings) {
    Words words = {"score", "a.chart", "--config", "game.toml", "--threads", "1"};
    for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
    return words;
  }
};

TEST_F(Reports, GiveTheSameIntervalBesideAHugeOffset) {
  const auto width = [&](const std::string& offset) {
    const nlohmann::json ci95 =
        json_of(score_words({"world.parameters.scale=1", "world.parameters.gain=4",
                             "world.parameters.offset=" + offset}))["ci95"];
    return ci95[1].get<double>() - ci95[0].get<double>();
  };
  const double plain = width("0");
  EXPECT_GT(plain, 0.5);
  EXPECT_NEAR(width("2000000000"), plain, 1e-5);
}

TEST_F(Reports, GiveNoIntervalForOneEpisodeOrOneSeed) {
  const Words one = score_words({"scoring.test_episodes=1"});
  EXPECT_TRUE(json_of(one).at("ci95").is_null());
  EXPECT_THAT(evochart(one).out, HasSubstr("too few episodes for an interval"));
  EXPECT_THAT(evochart(run_game_words("a", {"--set", "scoring.test_episodes=1"})).out,
              Not(HasSubstr("95%")));
  EXPECT_EQ(evochart({"view", "a", "--html", "a.html"}).status, 0);

  Words experiment = {"experiment", "small.toml", "--out", "e", "--set", "scoring.test_episodes=1",
                      "--seeds",    "1"};
  EXPECT_TRUE(json_of(experiment)["groups"][0]["score"].at("ci95").is_null());
  EXPECT_THAT(read("e/runs.csv"), HasSubstr(",,,"));
  experiment.back() = "1..2";
  const std::string text = evochart(experiment).out;
  EXPECT_THAT(text, HasSubstr("with their ranges"));
  EXPECT_THAT(text, HasSubstr("seen_share"));
}

TEST_F(Reports, GiveTheObjectiveOnlyWhenThereIsOne) {
  EXPECT_FALSE(json_of(score_words({})).contains("objective"));
  const Words aimed = score_words({"objective.weights.right=3", "objective.targets.right=2"});
  const nlohmann::json scored = json_of(aimed);
  EXPECT_DOUBLE_EQ(scored["objective"], -3 * (2 - scored["metrics"]["right"].get<double>()));
  EXPECT_THAT(evochart(aimed).out, ContainsRegex("\nobjective +-[3-6]"));
}

TEST_F(Reports, ShowEveryMetricInTheSummary) {
  const std::string text =
      evochart(run_game_words("a", {"--set", "world.parameters.metrics=[right,b,c,last]", "--set",
                                    "objective.weights.right=2"}))
          .out;
  EXPECT_THAT(text, ContainsRegex("\n  last +7.000 +7.000\n"));
  EXPECT_THAT(text, HasSubstr("objective\n"));
}

TEST_F(Reports, CallAScoreThatIsNotFiniteByItsName) {
  for (const auto& [spelling, name] :
       std::map<std::string, std::string>{{"NaN", "'score' is NaN"},
                                          {"-nan", "'score' is NaN"},
                                          {"-Infinity", "'score' is infinite"},
                                          {"1e99999", "infinite"},
                                          {"\"NaN\"", "not the text \"NaN\""}}) {
    write("game.py", R"(input()
print('{"protocol": 1, "events": ["e"], "activities": ["a"]}', flush=True)
input()
print('{"episodes": [{"score": )" +
                         spelling + "}]}', flush=True)\ninput()\n");
    const Finished finished = evochart(score_words({"scoring.test_episodes=1"}));
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr(name));
  }
}

TEST_F(Reports, ShowThatAProgramIsGivenListsAsLists) {
  for (const auto& [typed, given] :
       std::map<std::string, std::string>{{"[0.1,0.2]", "[0.1, 0.2]"},
                                          {"[.5, 2]", "[0.5, 2]"},
                                          {"[[1, 2], [true, \"a\"]]", "[[1, 2], [true, \"a\"]]"},
                                          {"[a,b]", R"(["a", "b"])"},
                                          {"[]", "[]"},
                                          {"\"[1,2]\"", "\"[1,2]\""}}) {
    const nlohmann::json checked =
        json_of({"check", "game.toml", "--set", "world.parameters.x=" + typed});
    EXPECT_EQ(checked["description"][1], "{\"x\": " + given + "}");
    write("again.toml", checked["resolved"]);
    EXPECT_EQ(json_of({"check", "again.toml"})["description"], checked["description"]);
  }
  expect_refusal({"check", "game.toml", "--set", "world.parameters.x=[1,inf]"}, {"must be finite"});
}

using LiveRuns = Workspace;

TEST_F(LiveRuns, KeepTheirPlainFilesUpAndStopCleanlyWhenTheTerminalGoes) {
  Child child(root(), {"run", "small.toml", "--out", "a", "--generations", "100000000"});
  for (int waits = 0;
       !exists("a/best.chart") || std::ranges::count(read("a/history.csv"), '\n') < 2; ++waits) {
    ASSERT_LT(waits, 6000);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  EXPECT_EQ(evochart({"check", "a/best.chart"}).status, 0);
  child.send(SIGHUP);
  EXPECT_EQ(child.wait().status, 130);
  EXPECT_EQ(std::ranges::count(read("a/history.csv"), '\n'), fingerprints("a").size() + 1);
}

TEST_F(LiveRuns, GoOnAfterAHangUpUnderNohup) {
  Child child(root(), {"run", "small.toml", "--out", "a", "--generations", "100000000"}, {},
              {"nohup"});
  await_generations("a", 1);
  child.send(SIGHUP);
  await_generations("a", fingerprints("a").size() + 1);
  child.send(SIGKILL);
  EXPECT_EQ(child.wait().status, -SIGKILL);
}

TEST_F(LiveRuns, HeedASignalWhileTheirProgramIsStarting) {
  write(
      "mute.toml",
      R"(world = { kind = "external", command = ["sh", "-c", "touch up; sleep 600"], timeout = 600 })");
  Child child(root(), {"run", "mute.toml", "--out", "a"});
  for (int waits = 0; !exists("up"); ++waits) {
    ASSERT_LT(waits, 6000);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  child.send(SIGTERM);
  EXPECT_EQ(child.wait().status, 130);
  EXPECT_FALSE(exists("a"));
}

TEST_F(LiveRuns, NeverPrintIntoAFileThatTookAClosedStreamsPlace) {
  const Words closing = {"sh", "-c", R"(exec "$0" "$@" <&- >&- 2>&-)"};
  EXPECT_EQ(Child(root(), {"run", "small.toml", "--out", "a", "--json"}, {}, closing).wait().status,
            0);
  EXPECT_THAT(read("a/.lock"), testing::MatchesRegex("[0-9]+\n"));
  EXPECT_EQ(fingerprints("a").size(), 4U);
}

TEST(SharedFolders, ThatGiveNoLocksAreToldFromOnesThatAreInUse) {
  using testing::ThrowsMessage;
  EXPECT_THAT(
      [] { evolve::FolderLock::refuse("a", make_error_code(std::errc::permission_denied)); },
      ThrowsMessage<InputError>(HasSubstr("another evochart")));
  EXPECT_THAT(
      [] { evolve::FolderLock::refuse("a", make_error_code(std::errc::no_lock_available)); },
      ThrowsMessage<std::runtime_error>(HasSubstr(
          "cannot lock a/.lock: No locks available; this file system gives no file locks")));
}

}  // namespace
}  // namespace evochart::app
