// Runs on Windows: the same as on Linux, wherever they lie and however they are stopped.
#include <csignal>

#include "tests/windows/wine.hpp"

namespace evochart::app {
namespace {

using testing::HasSubstr;
using WindowsRuns = Wine;

// The walls are a turned ellipse and a turned box, and the tileset lies in another folder.
constexpr const char* tiled_map =
    R"(<map orientation="orthogonal" width="14" height="12" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../art/ground.tsx"/>
 <objectgroup name="walls">
  <object x="60" y="30" width="70" height="30" rotation="33"><ellipse/></object>
  <object x="150" y="100" width="50" height="20" rotation="-61.5"/>
 </objectgroup>
</map>)";

TEST_F(WindowsRuns, OfEachShippedConfigAreLinuxs) {
  json_of({"init", "--examples", "all"});
  for (const std::string name : {"chase", "squad", "santa-fe"}) {
    const auto words = [&](const std::string& out) {
      return Words{"run", "all/" + name + ".toml", "--generations", "3", "--out", out + name};
    };
    const nlohmann::json ours = json_of(words("windows-"));
    const nlohmann::json theirs = linux_json(words("linux-"));
    for (const char* key : {"fingerprint", "champion", "baselines"}) {
      EXPECT_EQ(ours.at(key), theirs.at(key)) << name << " " << key;
    }
  }
}

TEST_F(WindowsRuns, GoOnOnTheOtherSystemWithoutTheirInputs) {
  write("level/maps/cave.tmx", tiled_map);
  write("level/art/ground.tsx", R"(<tileset name="ground" tilewidth="16" tileheight="16"/>)");
  write("level/game.tiled-project", R"({"folders": ["."]})");
  write("level/cave.toml",
        "edition = 2\n[world]\nmaps = ['maps/cave.tmx']\n[evolution]\npopulation = 16\n"
        "[scoring]\nepisodes = 8\nvalidation_episodes = 16\ntest_episodes = 16\n");
  expect_to_cross("level/cave.toml", {"level"});
}

TEST_F(WindowsRuns, TakePathsWithAccentsSpacesAndBackslashes) {
  write("Zoë's 游戏/été 1.toml", "[world]\nmaps = ['niveaux 100%\\cour é.txt']\n");
  write("Zoë's 游戏/niveaux 100%/cour é.txt", read("yard.txt"));
  const std::string out = windows_path("Zoë's 游戏/résultats #1");
  const Finished run =
      evochart({"run", "Zoë's 游戏\\été 1.toml", "--generations", "2", "--out", out + "\\"});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr(" view \"" + out));
  EXPECT_THAT(run.out, testing::Not(HasSubstr("\r")));
  EXPECT_EQ(json_of({"resume", out, "--generations", "3"})["generations"], 3);
  EXPECT_EQ(evochart({"show", out + "\\best.chart"}).out,
            read("Zoë's 游戏/résultats #1/best.chart"));
  expect_refusal({"check", "Zoë's 游戏\\été 2.toml"}, {"did you mean 'été 1.toml'"});
}

class StoppedOnWindows : public Wine, public testing::WithParamInterface<int> {};

// Wine turns SIGINT into Ctrl-C.
TEST_P(StoppedOnWindows, RunKeepsOtherWritersOutAndThenResumes) {
  const Words size = {"--set", "scoring.episodes=512"};
  Child child(root(), {"run", "small.toml", "--out", "a run", "--generations", "1000000", size[0],
                       size[1]});
  await_generations("a run", 1);
  expect_refusal({"resume", "a run"}, {"another evochart is writing here"});
  child.send(GetParam());
  const Finished stopped = child.wait();
  EXPECT_EQ(stopped.status, GetParam() == SIGINT ? 130 : -SIGKILL);
  if (GetParam() == SIGINT) {
    EXPECT_THAT(stopped.err, HasSubstr("resume \"a run\"\n"));
  }
  const std::string total = std::to_string(fingerprints("a run").size() + 2);
  json_of({"resume", "a run", "--generations", total});
  linux_json({"run", "small.toml", "--out", "whole", "--generations", total, size[0], size[1]});
  EXPECT_EQ(read("a run/history.csv"), read("whole/history.csv"));
}

INSTANTIATE_TEST_SUITE_P(WindowsRuns, StoppedOnWindows, testing::Values(SIGINT, SIGKILL));

TEST_F(WindowsRuns, AreServedToTheViewer) {
  run_small("été");
  serve({"view", "été"});
  EXPECT_THAT(exchange("GET " + base() + " HTTP/1.1\r\n" + own_host() + "\r\n"),
              HasSubstr("<div id=\"page\">"));
  expect_refusal({"view", "été", "--port", port()}, {"cannot listen on port"});
  server().send(SIGINT);
  EXPECT_EQ(server().wait().status, 130);
}

}  // namespace
}  // namespace evochart::app
