// Reading a run's roster: the summary, and `--cell`.
#include "app/runs/roster.hpp"

#include "hsm/formats/notation.hpp"
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using Rosters = Workspace;

Words roster_options(const std::string& generations) {
  return {"--generations", generations,        "--set", "roster.x.metric=seen_share",
          "--set",         "roster.x.cells=4", "--set", "roster.y.metric=death_rate",
          "--set",         "roster.y.cells=3"};
}

std::string typed_cell(const nlohmann::json& holder) {
  return holder["cell"][0].dump() + "," + holder["cell"][1].dump();
}

TEST(RosterGrid, HasXAcrossAndYRising) {
  const hsm::Chart chart = hsm::read_notation("R:\n A:\n B:");
  const evolve::Roster roster = {
      {{{"catch_rate", 0, 0.6, 3}, {"states", 1, 9, 2}}},
      {{{0, 1}, {}, chart, {.score = -0.25}}, {{2, 0}, {}, chart, {.score = 0.5}}}};
  EXPECT_EQ(roster_text(roster),
            "The roster fills 2 of 6 cells. Each shows its test score (and states):\n"
            "  y: states\n"
            "  1: 5 to 9      -0.250 (3)           .           .\n"
            "  0: 1 to 5               .           .   0.500 (3)\n"
            "  x: catch_rate           0           1           2\n"
            "                   0 to 0.2  0.2 to 0.4  0.4 to 0.6\n");
}

TEST_F(Rosters, EveryCommandGivesTheChartThatTheSummaryListsForACell) {
  const nlohmann::json holders = run_small("r", roster_options("12"))["roster"]["holders"];
  ASSERT_GE(holders.size(), 2U);
  std::string filled;
  for (const nlohmann::json& holder : holders) {
    const std::string cell = typed_cell(holder);
    filled += " " + cell;
    EXPECT_EQ(holder["cell"][0],
              std::min(3, static_cast<int>(holder["place"][0].get<double>() * 4)));
    EXPECT_EQ(evochart({"show", "r", "--cell", cell}).out, holder["chart"].get<std::string>());
    EXPECT_THAT(holder["chart"].get<std::string>(),
                testing::Not(testing::ContainsRegex(" S[0-9]+:")));
    EXPECT_EQ(json_of({"score", "r", "--cell", cell})["score"], holder["score"]);
  }
  const std::string last = typed_cell(holders.back());
  write("cell.chart", holders.back()["chart"]);
  EXPECT_EQ(json_of({"replay", "r", "--cell", last}),
            json_of({"replay", "cell.chart", "--config", "small.toml"}));
  EXPECT_THAT(evochart({"resume", "r"}).out, testing::HasSubstr("show r --cell " + last + "\n"));
  expect_refusal({"show", "r", "--cell", "4, 0"}, {"cell 4,0", "filled cells are" + filled});
}

TEST_F(Rosters, ACellThatCannotBeHadIsRefusedWithTheReason) {
  EXPECT_TRUE(run_small("plain")["roster"].is_null());
  expect_refusal({"score", "plain", "--cell", "0,0"}, {"no roster", "roster.x.metric"});
  expect_refusal({"show", "plain", "--cell", "0,0", "--generation", "1"}, {"drop one"});
  expect_refusal({"show", "plain/best.chart", "--cell", "0,0"}, {"a run's folder"});
  for (const char* typed : {"1", "1,", "1,2,3", "1,-2", "0.5,1", "1,99999999999"}) {
    expect_refusal({"show", "plain", "--cell", typed}, {"X,Y", typed});
  }
  EXPECT_TRUE(run_small("young", roster_options("2"))["roster"]["holders"].empty());
  expect_refusal({"replay", "young", "--cell", "0,0"}, {"no cell is filled yet"});
}

}  // namespace
}  // namespace evochart::app
