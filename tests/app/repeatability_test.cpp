// One seed gives one result, however the run is carried out, stopped, moved or forked.
#include <csignal>

#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using Repeatability = Workspace;

Words first_of(const Words& words, std::ptrdiff_t count) {
  return {words.begin(), words.begin() + count};
}

// A speed-up or a refactoring must leave this as it is. Only a change to the rules or to the search
// may alter it, and that changes what stored runs resume to.
TEST_F(Repeatability, AFixedRunHasItsPinnedFingerprintOnEveryEngine) {
  write("pinned.toml", R"(
[world]
generated_maps = 2
maps = ["generate:rooms:20x20"]
[evolution]
population = 64
generations = 4
tolerance = 0
[scoring]
episodes = 32
validation_episodes = 32
test_episodes = 32
)");
  for (const std::string engine : {"auto", "table", "reference"}) {
    EXPECT_EQ(json_of({"run", "pinned.toml", "--out", engine, "--set",
                       "scoring.engine=" + engine})["fingerprint"],
              "563701c5c8d2fee7");
  }
}

TEST_F(Repeatability, ThreadsAndEnginesChangeNothing) {
  const nlohmann::json champion = run_small("one", {"--threads", "1"}).at("champion");
  const Words expected = fingerprints("one");
  ASSERT_EQ(expected.size(), 4);
  const std::vector<Words> ways = {{"--threads", "2"},
                                   {"--threads", "8"},
                                   {"--set", "scoring.engine=table"},
                                   {"--set", "scoring.engine=reference"}};
  for (const Words& way : ways) {
    EXPECT_EQ(run_small(way[1], way).at("champion"), champion) << way[1];
    EXPECT_EQ(fingerprints(way[1]), expected) << way[1];
  }
}

TEST_F(Repeatability, AnotherSeedGivesAnotherRun) {
  EXPECT_NE(run_small("a").at("fingerprint"), run_small("b", {"--seed", "4"}).at("fingerprint"));
}

TEST_F(Repeatability, ARunResumesAfterItsInputsAreDeletedAndItsFolderIsMoved) {
  write("start.chart", "Bob:\n  - do hunt\n");
  const nlohmann::json whole = run_small("whole", {"--set", "evolution.start=start.chart"});
  run_small("part", {"--set", "evolution.start=start.chart", "--generations", "2"});
  for (const char* input : {"small.toml", "yard.txt", "start.chart", "part/config.toml"}) {
    std::filesystem::remove(root() / input);
  }
  std::filesystem::rename(root() / "part", root() / "moved");

  const nlohmann::json resumed = json_of({"resume", "moved", "--generations", "4"});
  EXPECT_EQ(json_of({"history", "moved"}), json_of({"history", "whole"}));
  EXPECT_EQ(resumed.at("champion"), whole.at("champion"));
  EXPECT_EQ(resumed.at("baselines").at("start"), whole.at("baselines").at("start"));
  EXPECT_EQ(read("moved/config.toml"), read("whole/config.toml"));
}

TEST_F(Repeatability, AskingForFewerGenerationsLosesNone) {
  const nlohmann::json first = run_small("run");
  EXPECT_EQ(json_of({"resume", "run", "--generations", "2"}).at("generations"), 4);
  EXPECT_EQ(json_of({"resume", "run"}).at("champion"), first.at("champion"));
  EXPECT_THAT(read("run/config.toml"), testing::HasSubstr("\ngenerations = 4\n"));
}

TEST_F(Repeatability, AForkWithNoChangesRepeatsItsSourceFromAnyGeneration) {
  run_small("source", {"--generations", "6"});
  for (const std::string from : {"0", "2", "3", "5"}) {
    json_of({"resume", "source", "--from", from, "--out", from});
    EXPECT_EQ(json_of({"history", from}), json_of({"history", "source"})) << from;
  }
}

TEST_F(Repeatability, AForkKeepsItsPastAndChangesFromTheNextGeneration) {
  run_small("source");
  const Words source = fingerprints("source");
  json_of({"resume", "source", "--from", "1", "--out", "fork", "--set", "scoring.episodes=5"});
  const Words forked = fingerprints("fork");
  ASSERT_EQ(forked.size(), 4);
  EXPECT_EQ(first_of(forked, 2), first_of(source, 2));
  EXPECT_NE(forked[2], source[2]);
  EXPECT_EQ(fingerprints("source"), source);

  json_of({"resume", "fork", "--from", "2", "--out", "after"});
  EXPECT_EQ(fingerprints("after"), forked);
  json_of({"resume", "fork", "--from", "0", "--out", "before"});
  EXPECT_EQ(fingerprints("before"), source);
}

TEST_F(Repeatability, AForkReadsFromTheDiskOnlyTheFilesThatItNames) {
  run_small("source");
  write("yard.txt", "########\n#......#\n#.##.#.#\n#......#\n########\n");
  json_of({"resume", "source", "--from", "1", "--out", "stored"});
  json_of({"resume", "source", "--from", "1", "--out", "fresh", "--set", "world.maps=yard.txt"});
  EXPECT_EQ(fingerprints("stored"), fingerprints("source"));
  EXPECT_NE(fingerprints("fresh").back(), fingerprints("source").back());
}

class Signalled : public Workspace, public testing::WithParamInterface<int> {};

TEST_P(Signalled, RunResumesToTheResultOfOneThatNeverStopped) {
  // Large enough that few generations pass before the first commit.
  const Words size = {"--set", "scoring.episodes=512"};
  Child child(root(),
              {"run", "small.toml", "--out", "it's", "--generations", "1000000", size[0], size[1]});
  await_generations("it's", 1);
  child.send(GetParam());
  const Finished stopped = child.wait();
  const std::size_t kept = fingerprints("it's").size();
  if (GetParam() == SIGKILL) {
    EXPECT_EQ(stopped.status, -SIGKILL);
  } else {
    EXPECT_EQ(stopped.status, 130);
    EXPECT_THAT(stopped.err, testing::HasSubstr("resume 'it'\\''s'\n"));
    EXPECT_EQ(read("it's/best.chart"), evochart({"show", "it's"}).out);
    EXPECT_EQ(std::ranges::count(read("it's/history.csv"), '\n'), kept + 1);
  }

  const std::string total = std::to_string(kept + 2);
  json_of({"resume", "it's", "--generations", total});
  run_small("whole", {"--generations", total, size[0], size[1]});
  EXPECT_EQ(json_of({"history", "it's"}), json_of({"history", "whole"}));
}

INSTANTIATE_TEST_SUITE_P(Repeatability, Signalled,
                         testing::Values(SIGINT, SIGTERM, SIGHUP, SIGKILL));

}  // namespace
}  // namespace evochart::app
