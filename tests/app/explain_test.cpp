#include "tests/app/scripted_game.hpp"

namespace evochart::app {
namespace {

using testing::HasSubstr;
using testing::Not;

// The ambush. Pounce is vital, and Dawdle is planted: it runs often, and does what Creep does.
constexpr const char* planted_ambush = R"(Ambush:
  - number reach = 4 in 1..10
  Stalk:
    - do investigate
    - do crouch on posture
    - when ann_visible && ann_steps <= reach >> Pounce
    Creep:
      - after 7 >> Dawdle
    Dawdle:
      - noise >> Creep
  Pounce:
    - do search
    - arrived [!ann_visible] >> Stalk
)";

class Explain : public GameWorkspace {
 protected:
  Explain() {
    write("planted.chart", planted_ambush);
    write("rooms.toml", "world.generated_maps = 2\nworld.maps = 'generate:rooms:24x24'\n");
  }

  static nlohmann::json named(const nlohmann::json& list, const char* key,
                              const std::string& name) {
    for (const auto& one : list) {
      if (one[key] == name) return one;
    }
    throw std::runtime_error("nothing is called " + name + " in " + list.dump());
  }

  double score_of(const std::string& chart, Words more = {}) const {
    write("other.chart", chart);
    more.insert(more.begin(),
                {"score", "other.chart", "--config", "rooms.toml", "--episodes", "200"});
    return json_of(more)["score"];
  }
};

TEST_F(Explain, FindsThePlantedUselessPartAndTheVitalOne) {
  const auto found =
      json_of({"explain", "planted.chart", "--config", "rooms.toml", "--episodes", "200"});
  const auto part = [&](const std::string& name) { return named(found["parts"], "name", name); };
  for (const char* useless :
       {"Dawdle", "Creep: after 7 >> Dawdle", "7 in Creep: after 7 >> Dawdle"}) {
    EXPECT_EQ(part(useless)["worth"], 0) << useless;
    EXPECT_EQ(part(useless)["ci95"], nlohmann::json({0, 0}));
  }
  EXPECT_GT(named(found["states"], "name", "Dawdle")["share"], 0.3);

  const double whole = score_of(planted_ambush);
  EXPECT_EQ(found["score"], whole);
  const auto vital = part("Pounce");
  EXPECT_EQ(vital["kind"], "state");
  EXPECT_GT(vital["worth"], 0.4);
  EXPECT_NEAR(vital["worth"].get<double>(), whole - score_of("A:\n - do investigate\n - do crouch"),
              1e-12);

  const auto reach = part("reach");
  EXPECT_EQ(reach["kind"], "number");
  EXPECT_EQ(reach["transitions"], nlohmann::json::array({0}));
  std::string shorter = planted_ambush;
  shorter.replace(shorter.find("= 4"), 3, "= 3");
  EXPECT_EQ(reach["trials"][1]["value"], 3);
  EXPECT_EQ(reach["trials"][1]["score"], score_of(shorter));

  const auto rule = named(found["rules"], "key", "world.bob.crouch_seen_steps");
  EXPECT_EQ(rule["worst_step"], 5);
  EXPECT_EQ(rule["score"], score_of(planted_ambush, {"--set", "world.bob.crouch_seen_steps=5"}));
  EXPECT_THAT(found["rules"].dump(), Not(HasSubstr("world.score")));
  EXPECT_THAT(found["rules"].dump(), Not(HasSubstr("map_seed")));
}

TEST_F(Explain, FlagsKnifeEdgesAndTellsEachStateInThePalettesWords) {
  const auto found = json_of({"explain", "planted.chart", "--set",
                              "world.maps=generate:rooms:24x24", "--episodes", "300"});
  EXPECT_TRUE(named(found["parts"], "name", "reach")["knife_edge"]);
  EXPECT_FALSE(named(found["parts"], "name", "7 in Creep: after 7 >> Dawdle")["knife_edge"]);
  EXPECT_THAT(found["warnings"].dump(),
              HasSubstr("`world.bob.crouch_seen_steps` at 5 in place of 4 costs it 0."));
  const std::string pounce = named(found["states"], "name", "Pounce")["sentence"];
  EXPECT_THAT(pounce,
              testing::StartsWith("Comes here from Stalk when `ann_visible && ann_steps <= reach`. "
                                  "Walks to where he last saw Ann (`search`). Lasts about "));
  EXPECT_THAT(named(found["states"], "name", "Stalk")["sentence"],
              HasSubstr("then goes to Pounce when Bob sees Ann and `ann_steps <= reach` (steps to "
                        "where Bob last saw Ann)"));
  write("shy.chart",
        "R:\n A:\n - do wander\n - ann_near [!ann_visible] >> B\n B:\n - after 3 >> A\n");
  const auto shy =
      json_of({"explain", "shy.chart", "--config", "rooms.toml", "--episodes", "4"})["states"];
  EXPECT_THAT(shy[0]["sentence"],
              HasSubstr("when Ann has come near by path, seen or not, unless Bob sees Ann"));
  EXPECT_THAT(shy[1]["sentence"], HasSubstr("Stays where he is (`stand`). Lasts "));
}

TEST_F(Explain, TellsOfWhatHappensWithinATick) {
  write("think.chart", "R:\n Go:\n - do wander\n - after 5 >> Think\n Think:\n - [true] >> Go\n");
  const auto states =
      json_of({"explain", "think.chart", "--config", "rooms.toml", "--episodes", "4"})["states"];
  EXPECT_THAT(states[0]["sentence"], HasSubstr("about 5 ticks, then goes to Think after 5 ticks"));
  EXPECT_THAT(states[0]["sentence"],
              HasSubstr("Of its exits, 100% lead back here within the same tick."));
  EXPECT_EQ(states[1]["sentence"], "Only passed through within a tick, from Go after 5 ticks.");

  write("patient.chart", "R:\n Wait:\n - noise >> Wait\n - after 30 >> Go\n Go:\n - do wander\n");
  EXPECT_THAT(json_of({"explain", "patient.chart", "--config", "rooms.toml", "--episodes",
                       "4"})["states"][0]["sentence"],
              HasSubstr("Starts over on `noise`."));
}

TEST_F(Explain, AdvisesAddingToTheValuesThatAlreadyVary) {
  const auto found =
      json_of({"explain", "planted.chart", "--set", "world.maps=generate:rooms:24x24", "--episodes",
               "200", "--set", "vary.world.bob.hit_points=4,3"});
  EXPECT_EQ(found["rule_scenario"], "world.bob.hit_points = 3");
  EXPECT_THAT(found["advice"], HasSubstr("`world.bob.hit_points = [4, 3, 2]`"));
}

TEST_F(Explain, TellsOfActionsInADeterministicWorld) {
  write("ant.chart",
        "Ant:\n Look:\n - food_ahead / move\n - no_food / right >> Step\n"
        " Step:\n - * / move >> Look\n Lost:\n");
  const auto found = json_of({"explain", "ant.chart", "--set", "world.kind=trail"});
  EXPECT_EQ(found["episodes"], 1);
  EXPECT_THAT(
      found["states"][0]["sentence"],
      HasSubstr("When the cell ahead holds a pellet, steps forward, and eats what lies there."));
  EXPECT_THAT(found["states"][0]["sentence"],
              HasSubstr("turns right on the spot and goes to Step when the cell ahead is empty"));
  EXPECT_EQ(found["states"][2]["sentence"], "Never entered in these episodes.");
}

TEST_F(Explain, NudgesAProgramsParametersAndNotesThoseThatItDeclines) {
  write("keen.chart",
        "R:\n - go_a >> A\n - go_b [In(A) || In(B)] >> B\n A:\n - do a\n B:\n - do b\n");
  const auto found = json_of({"explain", "keen.chart", "--config", "game.toml", "--set",
                              "world.parameters.gain=2.0", "--set", "world.parameters.scale=1000",
                              "--set", "objective.at_least.share_b=0.1"});
  ASSERT_EQ(found["rules"].size(), 1);
  EXPECT_EQ(found["rules"][0]["key"], "world.parameters.gain");
  EXPECT_NEAR(found["rules"][0]["loss"].get<double>(), 0.2, 1e-9);
  EXPECT_THAT(found["notes"].dump(),
              HasSubstr("`world.parameters.scale = 900` could not be played"));
  EXPECT_EQ(named(found["parts"], "name", "B")["breaks"], nlohmann::json({"share_b"}));
}

TEST_F(Explain, ARunEndsWithItsSentencesAndWarningsForATwentiethOfItsTicks) {
  const Finished run =
      evochart({"tune", "planted.chart", "--config", "rooms.toml", "--out", "a", "--generations",
                "3", "--set", "scoring.racing=false", "--set", "scoring.test_episodes=50", "--set",
                "world.maps=generate:rooms:24x24", "--set", "evolution.population=16", "--set",
                "scoring.episodes=4000"});
  const std::string end = run.out.substr(run.out.find(" resume a "));
  EXPECT_THAT(end, HasSubstr("\n  Pounce ("));
  EXPECT_THAT(end, HasSubstr("the champion is fragile"));
  const auto ticks = json_of({"resume", "a"})["ticks_by_use"];
  EXPECT_GT(ticks["explaining"], 0);
  EXPECT_LT(ticks["explaining"].get<double>(), ticks["training"].get<double>() / 20);

  const Finished brief = evochart({"run", "small.toml"});
  EXPECT_THAT(brief.out, HasSubstr("What the champion does, in 2 test episodes:"));
  EXPECT_THAT(brief.out, HasSubstr("No test of fragility fitted"));
}

TEST_F(Explain, RefusesAChartThatLoops) {
  write("loop.chart", "R:\n A:\n - [true] >> B\n B:\n - [true] >> A\n");
  expect_refusal({"explain", "loop.chart"}, {"loop.chart"});
}

}  // namespace
}  // namespace evochart::app
