// `evochart tune`, runs with senses, and charts that leave their declarations to a world.
#include <set>

#include "hsm/formats/notation.hpp"
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using Tune = Workspace;
using Senses = Workspace;

constexpr const char* lurker = R"(# Lies in wait.
Lurker:
  - number reach = 9 in 2..12   # steps
  - number spare = 1.5 in 1.5..1.5
  S1:                           # a name that only looks generated
    - do investigate
    - do crouch on posture
    - when ann_visible && ann_steps <= reach >> Pounce
  Pounce:
    - do search
    - arrived [!ann_visible] >> S1
    - after 40 >> S1            # gives up
  Unused:
    - do flee
)";

const Words quick_tuning = {"--config", "small.toml",
                            "--set",    "scoring.episodes=32",
                            "--set",    "scoring.validation_episodes=128"};

Words tune_words(const std::string& chart, const std::string& folder, const Words& more = {}) {
  Words words = {"tune", chart, "--out", folder};
  words.insert(words.end(), quick_tuning.begin(), quick_tuning.end());
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

TEST_F(Tune, ChangesOnlyTheNamedNumbersAndKeepsTheText) {
  write("a, b.chart", lurker);
  const nlohmann::json summary = json_of(tune_words("a, b.chart", "run"));
  ASSERT_EQ(summary["numbers"].size(), 1U);
  const nlohmann::json& reach = summary["numbers"][0];
  EXPECT_EQ(reach["name"], "reach");
  EXPECT_EQ(reach["before"], 9);
  EXPECT_THAT(reach["after"].get<double>(), testing::AllOf(testing::Ge(2), testing::Lt(9)));

  std::string expected = lurker;
  expected.replace(expected.find("9 in"), 1, std::to_string(reach["after"].get<int>()));
  expected.insert(expected.find("  - number"), "  - sense ann_steps\n");
  EXPECT_EQ(read("run/best.chart"), expected);
  EXPECT_EQ(evochart({"show", "run"}).out, expected);
  EXPECT_EQ(read("a, b.chart"), lurker);

  const Finished resumed = evochart({"resume", "run", "--generations", "6"});
  EXPECT_THAT(resumed.out, testing::ContainsRegex("reach +9 +[2-8] +2\\.\\.12"));
  EXPECT_THAT(read("run/best.chart"), testing::HasSubstr("# gives up\n  Unused:"));
}

TEST_F(Tune, WithoutNamedNumbersTurnsEachLiteralFromHalfToDouble) {
  write("plain.chart",
        "R:\n A:\n - do investigate, crouch\n - when ann_visible && ann_steps < 8 >> B # near\n"
        " B:\n - do search\n - after 30 >> A # back\n");
  const nlohmann::json numbers = json_of(tune_words("plain.chart", "run"))["numbers"];
  ASSERT_EQ(numbers.size(), 2U);
  EXPECT_EQ(numbers[1]["name"], "a delay of `after 30` in B");
  EXPECT_EQ(numbers[1]["low"], 15);
  EXPECT_EQ(numbers[1]["high"], 60);
  EXPECT_THAT(numbers[0]["after"].get<double>(), testing::AllOf(testing::Ge(4), testing::Lt(8)));
  EXPECT_THAT(read("run/best.chart"), testing::ContainsRegex("< [4-7] >> B # near\n"));
  EXPECT_THAT(read("run/best.chart"), testing::ContainsRegex("after [0-9]+ >> A # back\n"));
}

TEST_F(Tune, SparesLocksAndTimersAndKeepsWindowsLineEnds) {
  write("two.chart",
        "R:\r\n A:\r\n - when ann_steps < 8 >> B\r\n - after 9 >> B\r\n B:\r\n"
        " - when ann_steps > 9 >> A\r\n");
  const Words rules = {"--set", "evolution.locked=B", "--set", "palette.timers=false"};
  const nlohmann::json numbers = json_of(tune_words("two.chart", "run", rules))["numbers"];
  ASSERT_EQ(numbers.size(), 1U);
  EXPECT_EQ(numbers[0]["before"], 8);
  EXPECT_THAT(read("run/best.chart"), testing::HasSubstr(" - after 9 >> B\r\n B:\r\n"));
}

TEST_F(Tune, StartsAProgramAsRunDoes) {
  std::filesystem::copy("examples/forager", root() / "forager");
  write("walker.chart", "R:\n - do forage(speed = 0.8)\n");
  const nlohmann::json numbers =
      json_of({"tune", "walker.chart", "--config", "forager/forager.toml", "--generations", "2",
               "--set", "evolution.population=6", "--set", "scoring.episodes=2", "--set",
               "scoring.validation_episodes=2", "--set", "scoring.test_episodes=2"})["numbers"];
  ASSERT_EQ(numbers.size(), 1U);
  EXPECT_EQ(numbers[0]["low"], 0.4);
  EXPECT_EQ(numbers[0]["high"], 1.5);
}

TEST_F(Tune, ATargetMakesAnEasierChart) {
  write("lurker.chart", lurker);
  const auto rate = [&](const std::string& folder, const std::string& target) {
    const Words aim = {"--set", "objective.targets.catch_rate=" + target};
    return json_of(tune_words("lurker.chart", folder, aim))["champion"]["metrics"]["catch_rate"]
        .get<double>();
  };
  EXPECT_LT(rate("easy", "0") + 0.1, rate("hard", "1"));
}

TEST_F(Tune, RefusesWhatItCannotTune) {
  write("still.chart", "R:\n - do hunt\n");
  expect_refusal(tune_words("still.chart", "run"), {"still.chart", "no number that can be tuned"});
  expect_refusal({"tune", "still.chart"}, {"--config"});
  expect_refusal({"run", "small.toml", "--set", "evolution.only_numbers=true"}, {"one chart"});
  EXPECT_FALSE(exists("run"));
}

TEST_F(Senses, AChartMayLeaveThemToItsWorldButNotMisspellThem) {
  write("bare.chart", "R:\n A:\n - when ann_steps < 4 >> B\n B:\n - do hunt\n");
  EXPECT_THAT(evochart({"score", "bare.chart", "--config", "small.toml"}).err,
              testing::Not(testing::HasSubstr("guard")));
  for (const char* command : {"show", "simplify"}) {
    EXPECT_THAT(evochart({command, "bare.chart", "--config", "small.toml"}).out,
                testing::HasSubstr("- sense ann_steps\n"));
  }
  for (const char* command : {"show", "simplify", "check", "trace"}) {
    expect_refusal({command, "bare.chart"}, {"bare.chart:3", "unknown sense 'ann_steps'"});
  }
  write("typo.chart", "R:\n - when ann_step < 4 >> R\n");
  expect_refusal({"score", "typo.chart", "--config", "small.toml"},
                 {"typo.chart:2", "unknown sense 'ann_step'; did you mean 'ann_steps'?"});
  write("slow.chart", "R:\n - after 2s >> R\n");
  expect_refusal({"score", "slow.chart", "--config", "small.toml"},
                 {"slow.chart:2", "needs a tick length"});
}

TEST_F(Senses, EditionTwoUsesThoseOfThePaletteWithOneResultEverywhere) {
  const auto run = [&](const std::string& folder, Words more) {
    more.insert(more.end(), {"--set", "edition=2", "--set", "palette.senses=[ann_steps]"});
    run_small(folder, more);
    return fingerprints(folder);
  };
  const Words whole = run("auto", {"--generations", "8", "--threads", "1"});
  EXPECT_EQ(run("table", {"--generations", "8", "--set", "scoring.engine=table"}), whole);
  EXPECT_EQ(run("walked", {"--generations", "8", "--set", "scoring.engine=reference"}), whole);
  run("resumed", {"--generations", "3", "--threads", "2"});
  json_of({"resume", "resumed", "--generations", "8"});
  EXPECT_EQ(fingerprints("resumed"), whole);

  std::set<std::string> senses;
  for (int generation = 0; generation < 8; ++generation) {
    const hsm::Chart best = hsm::read_notation(
        evochart({"show", "auto", "--generation", std::to_string(generation)}).out);
    for (const hsm::Sense& sense : best.senses()) senses.insert(sense.name);
  }
  EXPECT_EQ(senses, std::set<std::string>{"ann_steps"});
}

}  // namespace
}  // namespace evochart::app
