// The shipped trail configs, through the real command.
#include "hsm/formats/text.hpp"
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using TrailRuns = Workspace;

TEST_F(TrailRuns, SantaFeStopsAtTheFirstAntToEatAll) {
  write("ant.toml", hsm::read_file("bench/tuned/santa-fe.toml"));
  const Finished run =
      evochart({"run", "ant.toml", "--out", "run", "--set", "evolution.founder_states=5", "--set",
                "evolution.further_mutation=0.75"});
  // Walking straight on eats 3, and turning right where there is no food eats 11.
  EXPECT_THAT(run.out, testing::ContainsRegex("best one-state chart +11\\.000"));
  const nlohmann::json history = json_of({"history", "run"});
  EXPECT_EQ(history.back()["best"], 89);
  EXPECT_LT(history[history.size() - 2]["best"], 89);
  EXPECT_EQ(history.back()["states"], 6);
}

TEST_F(TrailRuns, TheDefaultSearchEatsSantaFeAndResumesExactly) {
  write("ant.toml", hsm::read_file("configs/santa-fe.toml"));
  const nlohmann::json whole = json_of({"run", "ant.toml", "--out", "whole"});
  EXPECT_EQ(whole["stopped"], "target");
  EXPECT_EQ(whole["champion"]["score"], 89);
  json_of({"run", "ant.toml", "--out", "parts", "--generations", "3"});
  json_of({"resume", "parts", "--generations", "auto"});
  EXPECT_EQ(json_of({"history", "parts"}), json_of({"history", "whole"}));
}

TEST_F(TrailRuns, TheShippedAntOfSevenStatesEatsJohnMuir) {
  write("ant.toml", hsm::read_file("configs/john-muir.toml"));
  write("ant.chart", hsm::read_file("configs/charts/john-muir-ant.chart"));
  EXPECT_EQ(json_of({"score", "ant.chart", "--config", "ant.toml"})["score"], 89);
  EXPECT_EQ(json_of({"check", "ant.chart"})["states"], 8);
}

TEST_F(TrailRuns, FoundersPastTheLimitsAreRefused) {
  write("ant.toml", hsm::read_file("bench/tuned/john-muir.toml"));
  expect_refusal({"run", "ant.toml", "--set", "evolution.founder_states=33"},
                 {"34 states", "66 transitions", "evolution.max_states"});
}

}  // namespace
}  // namespace evochart::app
