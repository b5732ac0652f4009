// [objective.at_most] and [objective.at_least].
#include "tests/app/scripted_game.hpp"

namespace evochart::app {
namespace {

using testing::HasSubstr;
using testing::Not;

class GoalLimits : public GameWorkspace {
 protected:
  // The first always does the right side. The second does `c`, which earns nothing, in place of
  // `b`.
  GoalLimits() {
    write("keen.chart", "R:\n - go_a >> A\n - go_b >> B\n A:\n - do a\n B:\n - do b\n");
    write("showy.chart", "R:\n - go_a >> A\n - go_b >> C\n A:\n - do a\n C:\n - do c\n");
  }
};

TEST_F(GoalLimits, AChartWithinThemOutranksABetterOneThatIsNot) {
  const auto score = [&](const char* chart) {
    return json_of(
        {"score", chart, "--config", "game.toml", "--set", "objective.at_least.share_c=0.2"});
  };
  const auto keen = score("keen.chart");
  const auto showy = score("showy.chart");
  EXPECT_GT(keen["score"], showy["score"]);
  EXPECT_LT(keen["objective"], showy["objective"]);
  EXPECT_EQ(showy["objective"], showy["score"]);
  EXPECT_EQ(
      keen["limits"],
      nlohmann::json::parse(
          R"([{"metric": "share_c", "at_least": 0.2, "value": 0, "met": false, "missed_by": 0.2}])"));

  for (const std::string edition : {"1", "2"}) {
    const auto champion = json_of(run_game_words(
        edition, {"--set", "edition=" + edition, "--set", "objective.at_least.share_c=0.2", "--set",
                  "evolution.start=[keen.chart,showy.chart]"}))["champion"];
    EXPECT_GE(champion["metrics"]["share_c"], 0.2);
    EXPECT_GT(champion["score"], 0.3);
  }
}

TEST_F(GoalLimits, PruningKeepsAPartThatOnlyALimitNeeds) {
  const Words prune = {"simplify", "showy.chart", "--config", "game.toml", "--tolerance", "0"};
  EXPECT_THAT(evochart(prune).out, Not(HasSubstr("do c")));
  Words limited = prune;
  limited.insert(limited.end(), {"--set", "objective.at_least.share_c=0.2"});
  EXPECT_THAT(evochart(limited).out, HasSubstr("do c"));
}

TEST_F(GoalLimits, ARosterHoldsNoChartPastThem) {
  const auto holders = json_of(run_game_words(
      "a", {"--generations", "12", "--set", "objective.at_most.switches=0", "--set",
            "roster.x.metric=share_a", "--set", "roster.y.metric=right"}))["roster"]["holders"];
  EXPECT_GE(holders.size(), 2);
  for (const auto& holder : holders) EXPECT_EQ(holder["metrics"]["switches"], 0);
}

TEST_F(GoalLimits, ARunSaysWhichOneNoChartMetAndByHowMuch) {
  const Finished run = evochart(run_game_words(
      "a", {"--set", "objective.at_least.right=1.25", "--set", "objective.at_most.share_c=0.5",
            "--set", "evolution.start=keen.chart", "--set", "evolution.target_score=0.5"}));
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.err, HasSubstr("no chart was found that keeps to all the limits"));
  EXPECT_THAT(run.err, HasSubstr("right is 1, which is 0.25 under its limit of 1.25"));
  EXPECT_THAT(run.err, Not(HasSubstr("share_c is")));
  EXPECT_THAT(run.out, HasSubstr("missed by 0.25"));
  EXPECT_THAT(run.out, Not(HasSubstr("stopped at the target")));
}

TEST_F(GoalLimits, AForkMayPutAMetricOfConductOnAnAxis) {
  run_small("a", {"--set", "roster.x.metric=catch_rate", "--set", "roster.y.metric=death_rate"});
  const Finished fork = evochart({"resume", "a", "--from", "3", "--out", "b", "--set",
                                  "roster.y.metric=still_share", "--json"});
  EXPECT_THAT(fork.err, Not(HasSubstr("has changed")));
  double stillest = 0;
  for (const auto& holder : nlohmann::json::parse(fork.out)
                                .at("roster")
                                .at("holders")
                                .get<std::vector<nlohmann::json>>()) {
    stillest = std::max(stillest, holder["place"][1].get<double>());
  }
  EXPECT_GT(stillest, 0.5);
}

TEST_F(GoalLimits, SlipsAreRefusedAndInfinityLiftsOne) {
  expect_refusal({"run", "small.toml", "--set", "objective.at_most.still_share=30"},
                 {"a share from 0 to 1"});
  expect_refusal({"run", "small.toml", "--set", "objective.at_most.stil_share=0.3"},
                 {"did you mean 'still_share'"});
  expect_refusal({"run", "small.toml", "--set", "objective.at_most.switches=3", "--set",
                  "objective.at_least.switches=4"},
                 {"switches cannot be both at least 4 and at most 3"});
  EXPECT_FALSE(json_of({"score", "keen.chart", "--config", "game.toml", "--set",
                        "objective.at_most.switches=inf"})
                   .contains("limits"));
}

}  // namespace
}  // namespace evochart::app
