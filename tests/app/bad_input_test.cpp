// Bad input gets status 2 and a message that says where, and costs the user nothing.
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

class BadInput : public Workspace {
 protected:
  void expect_config_refused(const std::string& config, const Words& parts) const {
    SCOPED_TRACE(config);
    write("bad.toml", config);
    expect_refusal({"run", "bad.toml", "--out", "new/run"}, parts);
    expect_refusal({"run", "bad.toml"}, parts);
    expect_refusal({"check", "bad.toml"}, parts);
    EXPECT_FALSE(exists("new"));
    EXPECT_FALSE(exists("runs"));
  }
};

TEST_F(BadInput, AMisspeltKeyIsLocatedAndMended) {
  expect_config_refused("[evolution]\npopulaton = 8\n", {"bad.toml:2:", "'evolution.population'"});
  expect_config_refused("\n\n[evoluton]\n", {"bad.toml:3:", "'evolution'"});
  expect_config_refused("[world]\nkind = \"chace\"\n", {"bad.toml:2:", "'chase'"});
}

TEST_F(BadInput, AValueOfTheWrongTypeOrSizeIsLocated) {
  for (const std::string value : {"\"8\"", "8.5", "true", "[8]", "{}", "2026-01-01", "-1", "8 8"}) {
    expect_config_refused("[evolution]\npopulation = " + value + "\n", {"bad.toml:2:"});
  }
  expect_config_refused("world = \"chase\"\n", {"bad.toml:1:", "[world]"});
}

TEST_F(BadInput, AKeyOfEndlessPartsIsRefused) {
  for (const int parts : {9'000, 200'000}) {
    std::string key;
    for (int part = 0; part < parts; ++part) key += "a.";
    write("deep.toml", key + "a = 1\n");
    expect_refusal({"check", "deep.toml"}, {"deep.toml:"});
  }
}

TEST_F(BadInput, AnEmptyConfigIsPointedOut) {
  write("empty.toml", "");
  EXPECT_THAT(evochart({"check", "empty.toml"}).err, testing::HasSubstr("sets no key"));
}

TEST_F(BadInput, AMissingMapIsLocatedAtItsEntry) {
  expect_config_refused("[world]\nmaps = [\n\"yard.txt\",\n\"gone.txt\"]\n",
                        {"bad.toml:4:", "gone.txt"});
}

TEST_F(BadInput, ARaggedOrCrampedMapIsLocated) {
  write("ragged.txt", "########\n#......#\n#....#\n#......#\n########\n");
  expect_config_refused("world.maps = [\"ragged.txt\"]\n", {"ragged.txt:3"});
  expect_refusal({"check", "ragged.txt"}, {"ragged.txt:3"});
  write("cramped.txt", "###\n#.#\n###\n");
  expect_config_refused("world.maps = [\"cramped.txt\"]\n", {"cramped.txt:"});
  expect_refusal({"check", "cramped.txt"}, {"cramped.txt:"});
}

TEST_F(BadInput, AChartWithAnUnknownNameIsLocated) {
  for (const std::string line : {"shot >> Nowhere", "shoot >> Bob", "do hnut"}) {
    write("start.chart", "Bob:\n  - " + line + "\n");
    expect_config_refused("world.maps = \"yard.txt\"\nevolution.start = \"start.chart\"\n",
                          {"start.chart:2"});
    expect_refusal({"score", "start.chart", "--config", "small.toml"}, {"start.chart:2"});
  }
}

TEST_F(BadInput, CheckListsEveryNameThatTheWorldLacks) {
  write("two.chart", "Bob:\n  - do hnut\n  - shoot >> Bob\n");
  EXPECT_EQ(evochart({"check", "two.chart"}).status, 0);
  expect_refusal({"check", "two.chart", "--config", "small.toml"}, {"two.chart:2", "two.chart:3"});
}

TEST_F(BadInput, BadUsageNamesTheMend) {
  expect_refusal({}, {"resume"});
  expect_refusal({"rnu"}, {"'run'"});
  expect_refusal({"run"}, {"CONFIG"});
  expect_refusal({"run", "gone.toml"}, {"gone.toml"});
  expect_refusal({"run", "small.toml", "extra"}, {"'extra'"});
  expect_refusal({"run", "small.toml", "--thread", "2"}, {"'--threads'"});
  expect_refusal({"run", "small.toml", "--out", ""}, {"--out"});
  expect_refusal({"run", "small.toml", "--out", "--json"}, {"--out needs a value"});
  expect_refusal({"run", "small.toml", "--set", "seed"}, {"key=value"});
  expect_refusal({"run", "small.toml", "--set", "population=8"}, {"'evolution.population'"});
  for (const std::string flag : {"--seed", "--generations", "--threads"}) {
    for (const std::string number : {"-1", "1.5", "2x", "99999999999999999999"}) {
      expect_refusal({"run", "small.toml", flag, number}, {flag});
    }
  }
  EXPECT_FALSE(exists("runs"));
}

TEST_F(BadInput, OnlyAForkMayChangeAKeyThatAltersAGeneration) {
  run_small("run");
  const std::string config = read("run/config.toml");
  expect_refusal({"resume", "run", "--set", "scoring.episodes=4"}, {"--from 3"});
  expect_refusal({"resume", "run", "--from", "1"}, {"--out"});
  expect_refusal({"resume", "run", "--from", "4", "--out", "fork"}, {"4"});
  expect_refusal({"resume", "run", "--from", "1", "--out", "fork", "--set", "world.maps=gone.txt"},
                 {"gone.txt"});
  EXPECT_FALSE(exists("fork"));
  EXPECT_EQ(read("run/config.toml"), config);
  EXPECT_EQ(json_of({"resume", "run", "--set", "evolution.generations=5"}).at("generations"), 5);
}

TEST_F(BadInput, NothingOverwritesARunOrAUsersFiles) {
  run_small("run");
  const std::string stored = read("run/run.db");
  expect_refusal({"run", "small.toml", "--out", "run", "--seed", "9"}, {"run"});
  expect_refusal({"resume", "run", "--from", "1", "--out", "run"}, {"run"});
  EXPECT_EQ(read("run/run.db"), stored);

  write("mine/config.toml", "# mine\n");
  expect_refusal({"run", "small.toml", "--out", "mine"}, {"mine"});
  expect_refusal({"resume", "mine"}, {"mine"});
  EXPECT_EQ(read("mine/config.toml"), "# mine\n");
  EXPECT_FALSE(exists("mine/run.db"));
}

TEST_F(BadInput, ASecondWriterIsRefusedWhileReadersAreNot) {
  const Child first(root(), {"run", "small.toml", "--out", "busy", "--generations", "1000000"});
  await_generations("busy", 1);
  expect_refusal({"resume", "busy", "--generations", "2"}, {"busy"});
  EXPECT_EQ(evochart({"show", "busy"}).status, 0);
}

TEST_F(BadInput, ControlCharactersInAMessageAreEscaped) {
  write("bad.toml", "\"\\u001b[2J\" = 1\n");
  expect_refusal({"check", "bad.toml"}, {"'\\x1b[2J'"});
}

}  // namespace
}  // namespace evochart::app
