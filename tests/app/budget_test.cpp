// Budgets in ticks and seconds, and what a run says of its cost.
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using testing::HasSubstr;

// Ten ticks an episode, of which it logs each by its split. Each right answer earns `gain`.
constexpr const char* counting_game = R"(import json, sys, time
given = json.loads(input())["parameters"]
def say(message): print(json.dumps(message), flush=True)
say({"protocol": 1, "events": ["go_a", "go_b"], "activities": ["a", "b", "c"]})
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        games, tick = [[seed // 3, 0] for seed in message["seeds"]], 0
        if not message["record"]:
            with open(message["split"], "a") as log: log.write("." * 10 * len(games))
    else:
        time.sleep(given.get("pause", 0))
        for game, orders in zip(games, message["episodes"]):
            game[1] += orders["activities"][0] == "ab"[game[0] >> tick & 1]
        tick += 1
    say({"episodes": [{"events": ["go_" + "ab"[seed >> tick & 1]]} if tick < 10 else
                      {"score": right * given.get("gain", 1)} for seed, right in games]})
)";

class Budgets : public Workspace {
 protected:
  Budgets() {
    write("game.py", counting_game);
    write("game.toml", R"(edition = 2
world = { kind = "external", command = ["python3", "-S", "game.py"] }
evolution.steps = 30_000
)");
  }
};

TEST_F(Budgets, TicksAreThoseThatTheWorldPlayedAndMostGoOnTraining) {
  const nlohmann::json run =
      json_of({"run", "game.toml", "--out", "a", "--set", "evolution.steps=60000"});
  EXPECT_EQ(run["stopped"], "steps");
  EXPECT_EQ(run["champion"]["score"], 10);
  EXPECT_EQ(json_of({"history", "a"}).back()["ticks"], run["ticks"]);
  EXPECT_NEAR(run["ticks"].get<double>(), 67'500, 7'500);
  const nlohmann::json& uses = run["ticks_by_use"];
  EXPECT_EQ(uses["training"], read("training").size());
  EXPECT_EQ(uses["validation"].get<std::size_t>() + uses["pruning"].get<std::size_t>() +
                uses["baselines"].get<std::size_t>(),
            read("validation").size());
  EXPECT_LE(3 * (read("validation").size() + read("test").size()), read("training").size());
}

TEST_F(Budgets, AGreaterBudgetOnlyAddsGenerations) {
  const Finished first = evochart({"run", "game.toml", "--out", "a", "--threads", "1"});
  EXPECT_THAT(first.out, HasSubstr("stopped by the limit on ticks"));
  const std::size_t made = fingerprints("a").size();
  EXPECT_EQ(follow_advice(first.out, "resume").status, 0);
  EXPECT_GT(fingerprints("a").size(), made);
  json_of({"run", "game.toml", "--out", "b", "--set", "evolution.steps=60000", "--set",
           "scoring.engine=reference"});
  EXPECT_EQ(json_of({"history", "a"}), json_of({"history", "b"}));
  EXPECT_EQ(read("a/best.chart"), read("b/best.chart"));
}

TEST_F(Budgets, AForkUnderNewRulesGetsTicksOfItsOwn) {
  const std::size_t made = json_of({"run", "game.toml", "--out", "a"})["generations"];
  const nlohmann::json fork = json_of({"resume", "a", "--from", std::to_string(made - 1), "--out",
                                       "b", "--trust", "--set", "world.parameters.gain=2"});
  EXPECT_GT(fork["ticks"], 50'000);
  EXPECT_EQ(fork["champion"]["score"], 20);
}

TEST_F(Budgets, LimitsEndASlowGeneration) {
  const Finished timed =
      evochart({"run", "game.toml", "--out", "a", "--set", "evolution.seconds=1.5", "--set",
                "world.parameters.pause=20", "--json"});
  EXPECT_EQ(timed.status, 0);
  EXPECT_EQ(nlohmann::json::parse(timed.out)["stopped"], "time");
  EXPECT_THAT(timed.err,
              HasSubstr("the first generation takes more than evolution.seconds allows"));

  const nlohmann::json counted =
      json_of({"run", "game.toml", "--out", "b", "--set", "scoring.episodes=100000"});
  EXPECT_EQ(counted["stopped"], "steps");
  EXPECT_EQ(counted["generations"], 0);
  EXPECT_LT(read("training").size(), 1'000'000);
  expect_refusal({"experiment", "game.toml", "--seeds", "1", "--set", "scoring.episodes=100000"},
                 {"evolution.steps allows"});
}

TEST_F(Budgets, ARunInWhichNothingScoredSaysSo) {
  const Finished run = evochart({"run", "game.toml", "--set", "world.parameters.gain=0"});
  EXPECT_THAT(run.err, HasSubstr("nothing scored"));
  EXPECT_THAT(run.err, HasSubstr("evolution.start"));
  EXPECT_EQ(json_of({"run", "game.toml"})["never_scored"], false);
  // A hill climber's last few charts often tie, and a large penalty hides their differences.
  write("ant.toml", "edition = 2\nworld.kind = 'trail'\nevolution.generations = 1");
  for (const char* penalty : {"evolution.size_penalty=0", "evolution.size_penalty=1"}) {
    const nlohmann::json ant = json_of({"run", "ant.toml", "--seed", "12", "--set", penalty});
    EXPECT_EQ(ant["never_scored"], false);
    EXPECT_EQ(ant["baselines"]["one_state"]["score"], 11);
  }
}

TEST_F(Budgets, CheckEstimatesTheCost) {
  const nlohmann::json estimate = json_of({"check", "game.toml"})["estimate"];
  EXPECT_EQ(estimate["ticks_an_episode"], 10);
  EXPECT_NEAR(estimate["ticks"].get<double>(), 40'000, 10'000);
  EXPECT_GT(estimate["seconds"], 0);
  EXPECT_THAT(evochart({"check", "small.toml"}).err, HasSubstr("time: roughly"));
}

using Intervals = Workspace;

TEST_F(Intervals, ScoreListsEpisodesThatAverageToIt) {
  run_small("a");
  const nlohmann::json scored = json_of({"score", "a", "--episodes", "20", "--each"});
  ASSERT_EQ(scored["each"].size(), 20);
  double sum = 0;
  for (const nlohmann::json& one : scored["each"]) sum += one["score"].get<double>();
  EXPECT_NEAR(sum / 20, scored["score"], 1e-9);
  EXPECT_EQ(scored["each"][7]["score"], json_of({"replay", "a", "--episode", "7"})["score"]);
}

TEST_F(Intervals, AnExperimentGivesPairedDifferences) {
  const nlohmann::json summary = json_of({"experiment", "small.toml", "--out", "e", "--seeds",
                                          "1..2", "--vary", "ticks:evolution.generations=1,4"});
  std::vector<double> gaps;
  for (const std::string seed : {"1", "2"}) {
    const auto score = [&](const std::string& group) {
      return nlohmann::json::parse(read(std::string("e/ticks=")
                                            .append(group)
                                            .append("/seed-")
                                            .append(seed)
                                            .append("/result.json")))["score"]
          .get<double>();
    };
    gaps.push_back(score("4") - score("1"));
  }
  const nlohmann::json& difference = summary["differences"].at(0);
  EXPECT_EQ(difference["against"], "ticks=1");
  const double mean = (gaps[0] + gaps[1]) / 2;
  EXPECT_NEAR(difference["score"]["mean"], mean, 1e-9);
  EXPECT_NEAR(difference["score"]["ci95"][1], mean + 12.7062 * std::abs(gaps[0] - gaps[1]) / 2,
              1e-6);
  EXPECT_GT(difference["ticks"]["mean"], 0);
  EXPECT_THAT(read("e/differences.csv"), HasSubstr("\nticks=4,ticks=1,score,"));
  EXPECT_THAT(read("e/runs.csv"), HasSubstr(",run,ticks_played\n"));
}

}  // namespace
}  // namespace evochart::app
