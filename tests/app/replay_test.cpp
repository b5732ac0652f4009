// Watching a run without a browser.
#include "app/terminal/scene.hpp"
#include "app/terminal/tree.hpp"
#include "hsm/formats/notation.hpp"
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using Watching = Workspace;

TEST(Tree, MarksChangesAndWhatRunsWithoutColour) {
  const hsm::Chart chart = hsm::read_notation("R:\n A:\n - do hunt\n - shot >> B\n B:");
  const hsm::Difference change =
      hsm::difference(hsm::read_notation("R:\n A:\n - do hunt\n - shot >> A"), chart);
  const std::vector<hsm::StateId> active = {1};
  EXPECT_THAT(draw_tree(chart, {.difference = &change, .active = active}, Paint(false)),
              testing::ElementsAre("* R  starts in A", "* ├─ A  do / hunt",
                                   "~ │    shot >> B  (redirected)", "+ └─ B  (added)"));
}

TEST(Tree, LetsNoEscapeFromANameThrough) {
  EXPECT_EQ(Paint(true)("\x1b[2J", "1"), "\x1b[1m\\x1b[2J\x1b[0m");
}

TEST(Scene, FollowsTheEntitiesOverAMapThatDoesNotFit) {
  const sim::Recording recording{
      .looks = {{"floor", '.'}, {"ann", 'A'}, {"bob", 'B'}, {"shot", '*'}},
      .width = 50,
      .height = 50,
      .grid = std::vector<std::uint32_t>(2500)};
  const sim::Frame frame{.entities = {{1, {45, 49}}, {2, {48, 49}}},
                         .lines = {{3, {45, 49}, {48, 49}}}};
  EXPECT_THAT(draw_map(recording, frame, {6, 2}, Paint(false)),
              testing::ElementsAre("......", ".A**B."));
}

TEST(Scene, ShowsTheSensesAndThoseThatFiredATransition) {
  const hsm::Chart chart = hsm::read_notation(
      "R:\n - sense gap, heat\n A:\n - when gap < 3 && gap > 1 >> B\n B:\n - do run");
  const std::vector<sim::Sense> senses = {{"heat"}, {"gap"}};
  sim::Recording recording{.looks = {{"floor", '.'}}, .width = 1, .height = 1, .grid = {0}};
  recording.frames.resize(2);
  recording.frames[1] = {.events = {"bang"},
                         .fired = {0},
                         .active = {2},
                         .senses = {40, 1.0 / 3},
                         .senses_when_fired = {{40, 2.5}}};
  const Replay replay{recording, chart, senses};
  EXPECT_EQ(log_line(replay, 1), "    1  when, bang; gap = 2.5 -> B");
  EXPECT_THAT(draw_scene(replay, 1, {80, 24}, Paint(false)).at(0),
              testing::EndsWith("heat = 40  gap = 0.333333"));
}

TEST_F(Watching, AReplayIsTheEpisodeThatScorePlays) {
  run_small("run");
  const nlohmann::json replay = json_of({"replay", "run", "--episode", "0", "--seed", "5"});
  const nlohmann::json score = json_of({"score", "run", "--episodes", "1", "--seed", "5"});
  EXPECT_EQ(replay["score"], score["score"]);
  EXPECT_EQ(replay["frames"].size(), score["metrics"]["ticks"].get<std::size_t>() + 1);
  EXPECT_EQ(replay["frames"][0]["senses"]["health"], 3);
  EXPECT_THAT(evochart({"replay", "run", "--episode", "0", "--seed", "5"}).out,
              testing::AllOf(testing::HasSubstr("0  start -> "),
                             testing::HasSubstr(replay["outcome"].get<std::string>())));
}

TEST_F(Watching, ShowDrawsATreeOnlyForPeople) {
  run_small("run");
  EXPECT_THAT(evochart({"show", "run", "--generation", "1", "--tree"}).out,
              testing::StartsWith("The best of generation 1, which scored"));
  expect_refusal({"show", "run", "--tree", "--format", "json"}, {"--tree"});
}

}  // namespace
}  // namespace evochart::app
