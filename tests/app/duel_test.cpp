// Squads, rivals and `evochart duel`, from the command line.
#include <csignal>

#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Duels : public Workspace {
 protected:
  Duels() {
    write("duel.toml", R"(edition = 2
world = { maps = "yard.txt", bobs = 2, ticks = 40, score.by = "coins" }
evolution = { population = 12, generations = 4 }
scoring = { episodes = 8, validation_episodes = 16, test_episodes = 24 }
)");
    write("hers.chart", "Ann:\n  - do back_away\n");
    write("his.chart", "Bob:\n  - do investigate\n");
  }

  static Words duel_in(const std::string& out, const Words& more = {}) {
    Words words = {"duel", "duel.toml", "--out", out};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }
};

TEST_F(Duels, EachCellIsWhatScoreGivesForThatPair) {
  const auto duel = json_of(duel_in("d", {"--rounds", "2"}));
  const auto& bob = duel["roles"][0];
  const auto& ann = duel["roles"][1];
  EXPECT_THAT(bob["rivals"], ElementsAre("script", "ann-1", "ann-2", "ann-reply-2"));
  const auto score = [&](const std::string& rival) {
    return json_of(
        {"score", "d/bob.chart", "--config", "duel.toml", "--set", "world.ann.chart=" + rival});
  };
  const auto& last = bob["cross_play"][2];
  EXPECT_EQ(last["name"], "bob-2");
  EXPECT_EQ(last["tests"][2], score("d/ann.chart"));
  EXPECT_NEAR(bob["best_reply"]["loss"].get<double>(),
              score("script")["score"].get<double>() -
                  score("d/ann-reply-2/best.chart")["score"].get<double>(),
              1e-12);
  EXPECT_NEAR(last["tests"][1]["score"].get<double>() +
                  ann["cross_play"][1]["tests"][2]["score"].get<double>(),
              1, 1e-12);
  EXPECT_EQ(std::ranges::count(read("d/cross-play.csv"), '\n'), 1 + 2 * 3 * 4);
  EXPECT_THAT(read("d/duel.html"), HasSubstr("data-path=\"1/2/3\""));
}

TEST_F(Duels, EachRoundIsAnOrdinaryRunAgainstTheScriptAndPastChampions) {
  json_of(duel_in("d", {"--rounds", "2"}));
  json_of({"run", "duel.toml", "--out", "alone"});
  EXPECT_EQ(fingerprints("d/bob-1"), fingerprints("alone"));
  EXPECT_THAT(
      read("d/ann-2/config.toml"),
      HasSubstr(R"(world.bob.chart = ["script", "../bob-1/best.chart", "../bob-2/best.chart"])"));
  json_of({"run", "d/ann-2/config.toml", "--out", "again"});
  EXPECT_EQ(fingerprints("d/ann-2"), fingerprints("again"));
  std::filesystem::remove_all(root() / "d/bob-1");
  EXPECT_EQ(json_of({"resume", "d/ann-2", "--generations", "5"})["generations"], 5);
}

TEST_F(Duels, OnlyTheConfigsRoleGoesOnFromItsLastChampion) {
  json_of(duel_in("d", {"--rounds", "2", "--set", "scoring.episodes=auto"}));
  EXPECT_THAT(read("d/bob-2/config.toml"), HasSubstr(R"(start = ["../bob-1/best.chart"])"));
  EXPECT_THAT(read("d/bob-2/config.toml"), testing::ContainsRegex("\nepisodes = [0-9]+\n"));
  for (const std::string run : {"ann-2", "ann-reply-2", "bob-reply-2"}) {
    EXPECT_THAT(read("d/" + run + "/config.toml"), HasSubstr("start = []"));
    EXPECT_THAT(read("d/" + run + "/config.toml"), HasSubstr("\nepisodes = \"auto\"\n"));
  }
}

TEST_F(Duels, OneFingerprintOverThreadsInterruptionsMovesAndAddedRounds) {
  const Words more = {"--rounds", "2", "--generations", "12"};
  Words serial = duel_in("whole", more);
  serial.insert(serial.end(), {"--threads", "1"});
  const auto whole = json_of(serial);

  Child child(root(), duel_in("cut", {"--rounds", "1", "--generations", "12"}));
  await_generations("cut/ann-1", 1);
  child.send(SIGINT);
  EXPECT_THAT(child.wait().status, testing::AnyOf(130, 0));
  std::filesystem::rename(root() / "cut", root() / "moved");
  const auto resumed = json_of(duel_in("moved", more));
  EXPECT_EQ(resumed["fingerprint"], whole["fingerprint"]);
  for (const char* file : {"/bob.chart", "/ann.chart", "/cross-play.csv"}) {
    EXPECT_EQ(read(std::string("moved") + file), read(std::string("whole") + file));
  }

  write("moved/bob.chart", "Mine:\n");
  const Finished again = evochart(duel_in("moved", more));
  EXPECT_THAT(again.err, HasSubstr("already finished"));
  EXPECT_THAT(again.out, HasSubstr(whole["fingerprint"].get<std::string>()));
  EXPECT_EQ(read("moved/bob.chart"), "Mine:\n");
}

TEST_F(Duels, TheConfigsGoalsAreItsOwnRolesAndItsRulesVaryForBoth) {
  const auto duel = json_of(
      duel_in("d", {"--rounds", "1", "--set", "world.role=ann", "--set",
                    "evolution.start=hers.chart", "--set", "objective.at_most.share_hide=0.5",
                    "--set", "world.bob.chart=his.chart", "--set", "vary.world.sight=8,10"}));
  EXPECT_THAT(duel["roles"][0]["rivals"], ElementsAre("his.chart", "bob-1", "bob-reply-1"));
  EXPECT_THAT(read("d/ann-1/config.toml"), HasSubstr("share_hide"));
  EXPECT_THAT(read("d/bob-1/config.toml"), testing::Not(HasSubstr("share_hide")));
  EXPECT_EQ(json_of({"score", "d/bob-1"})["scenarios"].size(), 4);
}

TEST_F(Duels, RivalsOfOneNameAreToldApartAndATouchedRunIsNamed) {
  for (const std::string folder : {"a", "b"}) {
    std::filesystem::create_directory(root() / folder);
    write(folder + "/best.chart", read("hers.chart"));
  }
  const Words words = duel_in(
      "d", {"--rounds", "1", "--set", "vary.world.ann.chart=script,a/best.chart,b/best.chart"});
  EXPECT_THAT(json_of(words)["roles"][0]["rivals"],
              ElementsAre("script", "a/best.chart", "b/best.chart", "ann-1", "ann-reply-1"));
  write("d/bob-1/best.chart", "Mine:\n");
  EXPECT_THAT(evochart({"resume", "d/ann-1", "--generations", "5"}).err,
              HasSubstr("d/ann-1/../bob-1/best.chart changed on the disk"));
  expect_refusal(words, {"d/ann-1", "move this folder away"});
}

TEST_F(Duels, BadInputIsRefusedBeforeAnythingRuns) {
  expect_refusal(duel_in("d", {"--set", "world.role=alice"}), {"world.role", "bob, ann"});
  expect_refusal(duel_in("d", {"--set", "world.ann.chart=his.chart"}), {"for the role 'bob'"});
  expect_refusal(duel_in("d", {"--set", "world.bob.chart=hers.chart"}), {"for the role 'ann'"});
  expect_refusal(duel_in("d", {"--set", "evolution.start=hers.chart"}), {"for the role 'ann'"});
  expect_refusal(duel_in("d", {"--set", "vary.world.role=bob,ann"}), {"cannot vary"});
  expect_refusal(duel_in("d", {"--rounds", "21"}), {"from 1 to 20"});
  expect_refusal(duel_in("d", {"--rounds", "20", "--set", "vary.world.sight=6,7,8,9"}),
                 {"limit is 64"});
  write("ant.toml", "world.kind = \"trail\"\n");
  expect_refusal({"duel", "ant.toml", "--out", "d"}, {"two roles"});
  for (const char* command : {"score", "check", "explain", "replay"}) {
    expect_refusal({command, "hers.chart", "--config", "duel.toml"}, {"--set world.role=ann"});
  }
  EXPECT_FALSE(exists("d"));

  json_of(duel_in("d", {"--rounds", "1"}));
  expect_refusal(duel_in("d", {"--seed", "2"}), {"`seed = 2`"});
  expect_refusal({"resume", "d/bob-1", "--set", "world.role=ann"}, {"one role"});
  expect_refusal({"view", "d"}, {"duel.html"});
}

TEST_F(Duels, AReplayShowsTheChartOfWhicheverAgentIsNamed) {
  const auto replay = [&](const std::string& agent) {
    return Words{"replay",    "his.chart", "--config",
                 "duel.toml", "--set",     "world.ann.chart=hers.chart",
                 "--agent",   agent};
  };
  const auto second = json_of(replay("bob2"));
  EXPECT_THAT(second["agents"], ElementsAre("Bob 1", "Bob 2", "Ann"));
  EXPECT_EQ(second["frames"][0]["senses"]["member"], 2);
  EXPECT_THAT(json_of(replay("ann"))["frames"][0]["activities"], ElementsAre("back_away", "fire"));
  expect_refusal(replay("bob3"), {"Bob 1, Bob 2, Ann"});
}

TEST_F(Duels, AProgramDeclaresItsRolesAndAConfigNamesThemInAnyForm) {
  std::filesystem::copy("examples/heist/heist.py", root());
  write("thief.chart", "Thief:\n  - when guard_steps < 3 / trip\n");
  const std::string common = R"(evolution = { population = 6, generations = 2 }
scoring = { episodes = 2, validation_episodes = 2, test_episodes = 20 }
[world]
kind = "external"
command = ["python3", "-S", "heist.py"]
)";
  write("duel.toml", common + "[world.thief]\nchart = \"thief.chart\"\n");
  write("dotted.toml", common + "thief.chart = \"thief.chart\"\n");
  const auto duel = json_of(duel_in("d", {"--rounds", "1", "--threads", "1"}));
  EXPECT_TRUE(exists("d/thief.chart"));
  EXPECT_EQ(duel["roles"][0]["cross_play"][0]["tests"][0],
            json_of({"score", "d/guard.chart", "--config", "dotted.toml"}));
  EXPECT_EQ(json_of(duel_in("d", {"--rounds", "1"}))["fingerprint"], duel["fingerprint"]);
  write("typo.toml", common + "[world.theif]\nchart = \"thief.chart\"\n");
  expect_refusal({"run", "typo.toml"}, {"typo.toml:7", "did you mean 'thief'?"});
}

TEST_F(Duels, PruningDropsAShoutThatChangesNothing) {
  write("noisy.chart", "Bob:\n  - do investigate\n  - exit / shout\n");
  const auto run =
      json_of({"run", "duel.toml", "--set", "evolution.start=noisy.chart", "--set",
               "evolution.population=2", "--set", "evolution.max_states=1", "--generations", "1",
               "--set", "palette.activities=[investigate]", "--set", "scoring.validation_share=0"});
  EXPECT_EQ(run["champion"]["chart"], "Bob:\n  - do investigate\n");
}

}  // namespace
}  // namespace evochart::app
